// Which warnings are on. As in GCC, a flag that names a warning beats one for its group, whatever
// their order. Each `#pragma GCC diagnostic` adds a copy of the state, which is found by location,
// so that a warning made late (by a pass, or at the end of the unit) still obeys it.
#include "cc/support/warnings.h"

#include <string.h>

enum {
    OFF = 0,
    ON = 1 << 0,
    ISO = 1 << 1,
    ALL = 1 << 2,
    EXTRA = 1 << 3,
    UNUSED = 1 << 4,
    UNUSED_TOO = 1 << 5,
    FORMAT = 1 << 6,
    CONVERSION = 1 << 7,
    IMPLICIT = 1 << 8,
    PEDANTIC = 1 << 9,
};

typedef enum { UNSAID, NO, YES } Setting;

typedef struct {
    const char *name;
    uint16_t groups;
} Row;

static const Row warnings[] = {
#define WARNING(id, name, groups) {name, groups},
#include "cc/support/warnings.def"
#undef WARNING
};

static const Row groups[] = {
    {"all", ALL},           {"extra", EXTRA},           {"unused", UNUSED},    {"format", FORMAT},
    {"implicit", IMPLICIT}, {"conversion", CONVERSION}, {"pedantic", PEDANTIC}};

// The warnings that GCC has for C. Builds name them freely, so those that mcc lacks are accepted.
static const char gcc_warnings[] =
    " absolute-value address address-of-packed-member aggregate-return"
    " aggressive-loop-optimizations alloc-size alloc-size-larger-than alloc-zero alloca"
    " alloca-larger-than arith-conversion array-bounds array-compare array-parameter"
    " attribute-alias bad-function-cast bidi-chars bool-compare bool-operation"
    " builtin-declaration-mismatch c++-compat c11-c23-compat c11-c2x-compat c90-c99-compat"
    " c99-c11-compat calloc-transposed-args cast-align cast-function-type cast-qual"
    " char-subscripts clobbered comments coverage-mismatch dangling-else dangling-pointer"
    " declaration-after-statement declaration-missing-parameter-type deprecated designated-init"
    " disabled-optimization discarded-array-qualifiers duplicate-decl-specifier"
    " duplicated-branches duplicated-cond empty-body enum-compare enum-conversion"
    " enum-int-mismatch expansion-to-defined float-conversion float-equal format-contains-nul"
    " format-nonliteral format-overflow format-security format-signedness format-truncation"
    " format-y2k format-zero-length frame-address frame-larger-than free-nonheap-object"
    " if-not-aligned ignored-attributes ignored-qualifiers implicit-fallthrough infinite-recursion"
    " init-self inline int-in-bool-context invalid-memory-model invalid-pch jump-misses-init"
    " larger-than logical-not-parentheses logical-op long-long lto-type-mismatch main"
    " memset-elt-size memset-transposed-args misleading-indentation mismatched-dealloc"
    " missing-attributes missing-braces missing-declarations missing-field-initializers"
    " missing-format-attribute missing-include-dirs missing-noreturn missing-parameter-type"
    " missing-profile missing-prototypes missing-variable-declarations multistatement-macros"
    " narrowing nested-externs nonnull nonnull-compare normalized null-dereference odr"
    " old-style-declaration old-style-definition overlength-strings override-init"
    " override-init-side-effects packed packed-bitfield-compat packed-not-aligned padded"
    " pointer-arith pointer-compare prio-ctor-dtor psabi redundant-decls restrict"
    " return-local-addr return-mismatch scalar-storage-order sequence-point"
    " shift-negative-value shift-overflow sign-conversion sizeof-array-argument sizeof-array-div"
    " sizeof-pointer-div sizeof-pointer-memaccess stack-protector stack-usage strict-aliasing"
    " strict-overflow strict-prototypes string-compare stringop-overflow stringop-overread"
    " stringop-truncation suggest-attribute switch-bool switch-default switch-enum"
    " switch-outside-range switch-unreachable sync-nand tautological-compare traditional"
    " traditional-conversion trampolines trigraphs type-limits unreachable-code"
    " unsafe-loop-optimizations unsuffixed-float-constants unused-but-set-parameter"
    " unused-const-variable unused-local-typedefs unused-macros use-after-free varargs"
    " variadic-macros vector-operation-performance vla vla-larger-than vla-parameter"
    " volatile-register-var write-strings zero-length-bounds ";

const char *warning_name(Warning warning) {
    return warnings[warning].name;
}

static const Row *find_row(const Row *rows, size_t count, const char *name, size_t length) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(rows[i].name, name, length) == 0 && rows[i].name[length] == '\0')
            return &rows[i];
    return NULL;
}

static bool gcc_has(const char *name, size_t length) {
    for (const char *at = gcc_warnings; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ')
            return true;
    return strncmp(name, "analyzer-", strlen("analyzer-")) == 0;
}

static bool in_group(uint16_t membership, uint16_t group) {
    return (membership & group) || (group == ALL && (membership & (UNUSED | FORMAT | IMPLICIT)));
}

// Sets a warning or a group, named as after -W and perhaps with `=LEVEL`. False if it is unknown.
static bool set_by_name(WarningState *state, const char *name, Setting enabled, Setting is_error) {
    size_t length = strcspn(name, "=");
    if (length == 0)
        return false;
    if (strcmp(name + length, "=0") == 0 && enabled == YES)
        enabled = NO;
    const Row *group = find_row(groups, COUNT_OF(groups), name, length);
    const Row *row = find_row(warnings, WARNING_COUNT, name, length);
    if (group && enabled != UNSAID) {
        *(enabled == YES ? &state->groups_on : &state->groups_off) |= group->groups;
        *(enabled == YES ? &state->groups_off : &state->groups_on) &= (uint16_t)~group->groups;
    }
    for (unsigned i = 0; i < WARNING_COUNT; i++) {
        bool is_member = group && in_group(warnings[i].groups, group->groups);
        if (row == &warnings[i] && enabled != UNSAID)
            state->enabled[i] = (uint8_t)enabled;
        if ((row == &warnings[i] || is_member) && is_error != UNSAID)
            state->is_error[i] = (uint8_t)is_error;
    }
    return group || row || gcc_has(name, length);
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// A flag that starts with -W or -Wno-, without that.
static bool named_option(Diagnostics *diag, const char *name, bool on) {
    const char *promoted = after(name, "error=");
    if (!promoted && on)
        promoted = after(name, "error-"); // the old -Werror-implicit-function-declaration
    if (promoted)
        return set_by_name(&diag->flags, promoted, on ? YES : UNSAID, on ? YES : NO) || !on;
    if (strcmp(name, "error") == 0)
        diag->warnings_are_errors = on;
    else if (strcmp(name, "fatal-errors") == 0)
        diag->error_limit = on;
    else if (strcmp(name, "system-headers") == 0)
        diag->warn_in_system_headers = on;
    else
        return set_by_name(&diag->flags, name, on ? YES : NO, UNSAID) || !on;
    return true;
}

bool diag_option(Diagnostics *diag, const char *flag) {
    if (after(flag, "--pedantic"))
        flag++;
    if (strcmp(flag, "-w") == 0) {
        diag->no_warnings = true;
        return true;
    }
    if (strcmp(flag, "-pedantic-errors") == 0)
        diag->pedantic_errors = true;
    if (strcmp(flag, "-pedantic-errors") == 0 || strcmp(flag, "-pedantic") == 0)
        return named_option(diag, "pedantic", true);
    if (strcmp(flag, "-W") == 0)
        return named_option(diag, "extra", true);
    if (after(flag, "-Wno-"))
        return named_option(diag, after(flag, "-Wno-"), false);
    return after(flag, "-W") && named_option(diag, after(flag, "-W"), true);
}

static const WarningState *latest_state(const Diagnostics *diag) {
    return diag->changes.count ? vec_last(&diag->changes).state : &diag->flags;
}

static const WarningState *state_at(const Diagnostics *diag, SourceLoc loc) {
    uint32_t low = 0, high = loc ? diag->changes.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source_precedes(diag->sources, loc, diag->changes.items[middle].from))
            high = middle;
        else
            low = middle + 1;
    }
    return low ? diag->changes.items[low - 1].state : &diag->flags;
}

static void change_state(Diagnostics *diag, SourceLoc loc, const WarningState *state) {
    if (diag->changes.count && source_precedes(diag->sources, loc, vec_last(&diag->changes).from))
        loc = vec_last(&diag->changes).from;
    vec_push(diag->sources->arena, &diag->changes, (WarningChange){loc, state});
}

void diag_pragma_push(Diagnostics *diag) {
    vec_push(diag->sources->arena, &diag->pushed, latest_state(diag));
}

void diag_pragma_pop(Diagnostics *diag, SourceLoc loc) {
    change_state(diag, loc, diag->pushed.count ? vec_pop(&diag->pushed) : &diag->flags);
}

bool diag_pragma_set(Diagnostics *diag, SourceLoc loc, const char *name, DiagAction action) {
    WarningState *state = arena_copy(diag->sources->arena, latest_state(diag), sizeof *state);
    change_state(diag, loc, state);
    if (action == DIAG_IGNORED)
        return set_by_name(state, name, NO, UNSAID);
    return set_by_name(state, name, YES, action == DIAG_ERROR ? YES : NO);
}

static bool is_enabled(const WarningState *state, Warning warning) {
    unsigned member = warnings[warning].groups;
    if (state->enabled[warning] != UNSAID)
        return state->enabled[warning] == YES;
    if (member & state->groups_off & (UNUSED | FORMAT | IMPLICIT | CONVERSION))
        return false;
    if ((member & UNUSED_TOO) &&
        (!(state->groups_on & (ALL | UNUSED)) || (state->groups_off & UNUSED)))
        return false;
    return member & (state->groups_on | ON);
}

// A system header's macro is trusted for style, but a wrong type is the fault of its user.
static bool is_silenced(const Diagnostics *diag, Warning warning, SourceLoc loc) {
    if (loc == 0 || diag->warn_in_system_headers || warning == WARN_CPP)
        return false;
    bool blames_user = (warnings[warning].groups & (ON | FORMAT)) && *warnings[warning].name;
    return source_in_system_header(diag->sources, source_call_site(diag->sources, loc)) ||
           (!blames_user && source_in_system_header(diag->sources, loc));
}

DiagAction warning_action(const Diagnostics *diag, Warning warning, SourceLoc loc) {
    const WarningState *state = state_at(diag, loc);
    if (diag->no_warnings || !is_enabled(state, warning) || is_silenced(diag, warning, loc))
        return DIAG_IGNORED;
    if (state->is_error[warning] != UNSAID)
        return state->is_error[warning] == YES ? DIAG_ERROR : DIAG_WARNING;
    bool breach = diag->pedantic_errors && (warnings[warning].groups & ISO);
    return breach || diag->warnings_are_errors ? DIAG_ERROR : DIAG_WARNING;
}

bool diag_enabled(const Diagnostics *diag, Warning warning, SourceLoc loc) {
    return warning_action(diag, warning, loc) != DIAG_IGNORED;
}
