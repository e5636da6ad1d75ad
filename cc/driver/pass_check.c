#include "cc/driver/pass_check.h"

#include <string.h>

#include "cc/ir/print.h"
#include "cc/ir/trial.h"
#include "cc/support/diag.h"

enum { PROGRAM_STEPS = 100000000, FUNCTION_STEPS = 200000 };
enum { MOST_TRIES = 60, TRIALS_OF_A_FUNCTION = 18 };
// A run that a pass has made this much longer is taken to be endless.
enum { SLOWDOWN = 50, SPARE_STEPS = 100000 };

typedef struct {
    Trial trial;
    Observation expected;
} Baseline;

struct PassCheck {
    Context *ctx;
    const Unit *unit;
    VEC(Baseline) baselines;
    VEC(const char *) passes; // those that have run
    uint64_t digest;          // of the IR as it was last interpreted
};

static void remark(const PassCheck *check, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(3, 4);

static void remark(const PassCheck *check, SourceLoc loc, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_report(check->ctx->diag, SEVERITY_REMARK, 0, loc, (SourceRange){0}, format, args);
    va_end(args);
}

static const char *subject(const Trial *trial) {
    return trial->function ? trial->function->name->text : "main";
}

static uint64_t digest_of(const Unit *unit) {
    Buffer text = {0};
    ir_print_unit(&text, unit);
    uint64_t digest = 0;
    for (size_t i = 0; i < text.size; i++)
        digest = hash_mix(digest, (uint8_t)text.data[i]);
    buffer_free(&text);
    return digest;
}

// Keeps up to `wanted` trials that end properly. If none does, says why the first did not.
static bool add_baselines(PassCheck *check, Trial trial, uint32_t wanted, uint32_t tries,
                          uint64_t step_limit) {
    Arena *arena = check->ctx->arena;
    Observation failure = {0};
    uint32_t kept = 0;
    for (trial.seed = 0; trial.seed < tries && kept < wanted; trial.seed++) {
        Observation seen = trial_run_first(arena, check->unit, &trial, step_limit);
        if (observation_is_complete(&seen)) {
            vec_push(arena, &check->baselines, ((Baseline){trial, seen}));
            kept++;
        } else if (!failure.text) {
            failure = seen;
        }
    }
    if (kept == 0)
        remark(check, failure.loc, "passes can't be checked on '%s'%s: %s", subject(&trial),
               trial.function ? " with generated arguments" : "", failure.text);
    return kept > 0;
}

PassCheck *pass_check_start(Context *ctx, const Unit *unit) {
    PassCheck *check = NEW(ctx->arena, PassCheck);
    *check = (PassCheck){.ctx = ctx, .unit = unit, .digest = digest_of(unit)};
    const Symbol *start = unit_find_symbol(unit, name_of(ctx->names, "main"));
    if (start && start->body && add_baselines(check, (Trial){0}, 1, 1, PROGRAM_STEPS))
        return check;
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        if (symbol->body && symbol != start && !symbol_is_local(symbol) &&
            symbol->linkage != LINKAGE_INLINE)
            add_baselines(check, (Trial){symbol, symbol->body->signature, 0}, TRIALS_OF_A_FUNCTION,
                          MOST_TRIES, FUNCTION_STEPS);
    }
    return check;
}

// Such as "pass 'forward' (its run 2)", for the latest pass.
static const char *culprit(const PassCheck *check) {
    const char *name = vec_last(&check->passes);
    unsigned runs = 0;
    for (uint32_t i = 0; i < check->passes.count; i++)
        runs += strcmp(check->passes.items[i], name) == 0;
    return runs == 1 ? arena_printf(check->ctx->scratch, "pass '%s'", name)
                     : arena_printf(check->ctx->scratch, "pass '%s' (its run %u)", name, runs);
}

static const char *line_at(Arena *arena, const char *text) {
    return *text ? arena_text(arena, text, strcspn(text, "\n")) : "does no more";
}

static void report_change(const PassCheck *check, const Baseline *before, const Observation *now) {
    Context *ctx = check->ctx;
    const char *old = before->expected.text;
    diag_error(ctx->diag, 0, "%s changed the result of '%s'", culprit(check),
               subject(&before->trial));
    if (!observation_is_complete(now)) {
        diag_note(ctx->diag, now->loc, "it ended properly before, and now stops: %s", now->text);
        return;
    }
    size_t line = 0;
    for (size_t i = 0; old[i] && old[i] == now->text[i]; i++)
        if (old[i] == '\n')
            line = i + 1;
    diag_note(ctx->diag, 0, "before the pass it %s", line_at(ctx->scratch, old + line));
    diag_note(ctx->diag, 0, "after the pass it %s", line_at(ctx->scratch, now->text + line));
}

// False if the baseline is of no more use. `*doubted` keeps a function to one remark for each pass.
static bool repeat(PassCheck *check, Baseline *before, const char **doubted) {
    Context *ctx = check->ctx;
    const char *name = subject(&before->trial);
    Observation now = trial_run_again(ctx->scratch, check->unit, &before->trial,
                                      before->expected.steps * SLOWDOWN + SPARE_STEPS);
    if (strcmp(now.text, before->expected.text) == 0)
        return true;
    if (now.status != RUN_UNSUPPORTED && !before->expected.has_latitude) {
        report_change(check, before, &now);
        return false;
    }
    if (*doubted != name && now.status == RUN_UNSUPPORTED)
        remark(check, now.loc, "passes can't be checked on '%s' from %s on: %s", name,
               culprit(check), now.text);
    else if (*doubted != name)
        remark(check, 0,
               "%s changed the result of '%s', but may: that depends on a NaN, on float "
               "operations that may be fused or reordered, or on '__builtin_constant_p'",
               culprit(check), name);
    *doubted = name;
    before->expected.text = arena_printf(ctx->arena, "%s", now.text);
    return observation_is_complete(&now);
}

void pass_check_after(PassCheck *check, const char *pass_name) {
    Context *ctx = check->ctx;
    vec_push(ctx->arena, &check->passes, pass_name);
    uint64_t digest = check->baselines.count ? digest_of(check->unit) : check->digest;
    if (digest == check->digest)
        return;
    check->digest = digest;
    uint32_t kept = 0;
    const char *doubted = NULL;
    for (uint32_t i = 0; i < check->baselines.count && !ctx->diag->error_count; i++)
        if (repeat(check, &check->baselines.items[i], &doubted))
            check->baselines.items[kept++] = check->baselines.items[i];
    check->baselines.count = kept;
    arena_reset(ctx->scratch);
}

void pass_check_finish(const PassCheck *check) {
    const Baseline *baselines = check->baselines.items;
    unsigned long runs = check->baselines.count, passes = check->passes.count, functions = 0;
    for (uint32_t i = 0; i < runs; i++)
        functions += i == 0 || baselines[i].trial.function != baselines[i - 1].trial.function;
    if (runs == 0)
        remark(check, 0, "nothing could be interpreted through all the IR passes");
    else if (!baselines[0].trial.function)
        remark(check, 0, "no fault in %lu IR passes, by running 'main'", passes);
    else
        remark(check, 0, "no fault in %lu IR passes, by %lu runs of %lu function%s", passes, runs,
               functions, functions == 1 ? "" : "s");
}
