// The attributes, as a table: each is obeyed, accepted because ignoring it is harmless, or refused.
#include "cc/front/sema/attribute.h"

#include <string.h>

#include "cc/front/sema/vector.h"

enum { MAX_PRIORITY = 65535 };

typedef struct AttributeRow AttributeRow;

typedef struct {
    Sema *sema;
    Attributes *into;
    const AttributeRow *row;
    const AttributeArguments *arguments;
    SourceLoc loc;
} Reading;

struct AttributeRow {
    const char *name;
    void (*read)(const Reading *reading); // may be NULL
    uint32_t flags;                       // AttrFlag
    uint8_t least, most;                  // arguments
    bool takes_word;
    uint32_t standard_version; // if C23 has it
};

DeclExtras *attribute_own_extras(Sema *sema, const DeclExtras **extras) {
    DeclExtras *copy = NEW(sema->arena, DeclExtras);
    copy->constructor_priority = copy->destructor_priority = DEFAULT_INIT_PRIORITY;
    if (*extras)
        *copy = **extras;
    *extras = copy;
    return copy;
}

const char *attribute_string(Sema *sema, const Expr *expr, const char *what) {
    while (expr->kind == EXPR_ADDRESS || expr->kind == EXPR_CONVERT)
        expr = expr->a;
    if (expr->kind == EXPR_STRING && expr->string->align == 1)
        return (const char *)expr->string->bytes;
    if (!expr_is_invalid(expr))
        expr_error(sema, expr, "%s must be a plain string literal", what);
    return NULL;
}

// Whether `written` is `name`, perhaps between double underscores.
static bool is_spelling(const char *written, const char *name) {
    if (written[0] != '_')
        return written[0] == name[0] && strcmp(written, name) == 0;
    if (written[1] != '_' || written[2] != name[0])
        return written[1] == name[1] && strcmp(written, name) == 0;
    size_t length = strlen(name);
    return strncmp(written + 2, name, length) == 0 && strcmp(written + 2 + length, "__") == 0;
}

static DeclExtras *extras_of(const Reading *reading) {
    return attribute_own_extras(reading->sema, &reading->into->extras);
}

static const char *text_argument(const Reading *reading, uint32_t index) {
    const char *text = NULL;
    if (index < reading->arguments->count)
        text = attribute_string(reading->sema, reading->arguments->args[index],
                                "this attribute's argument");
    return text ? text : "";
}

static const Name *name_argument(const Reading *reading) {
    const char *text = text_argument(reading, 0);
    return *text ? name_of(reading->sema->ctx->names, text) : NULL;
}

static uint32_t number_argument(const Reading *reading, uint32_t index, uint32_t absent,
                                uint32_t most) {
    uint64_t value;
    if (index >= reading->arguments->count)
        return absent;
    Expr *expr = reading->arguments->args[index];
    if (!expr_require_integer(reading->sema, expr, "this attribute's argument", &value))
        return absent;
    if (value <= most)
        return (uint32_t)value;
    expr_error(reading->sema, expr, "the argument of '%s' must be from 0 to %u", reading->row->name,
               (unsigned)most);
    return absent;
}

static void refuse_argument(const Reading *reading, const char *argument) {
    sema_error(reading->sema, reading->loc, "'%s(%s)' is not supported", reading->row->name,
               argument);
}

static void refuse(const Reading *reading) {
    sema_error(reading->sema, reading->loc, "the '%s' attribute is not supported",
               reading->row->name);
}

static void read_vector_size(const Reading *reading) {
    uint32_t size = number_argument(reading, 0, UINT32_MAX, MAX_OBJECT_SIZE);
    if (size == 0)
        expr_error(reading->sema, reading->arguments->args[0], "a vector cannot be empty");
    reading->into->has_refused_type |= size == 0 || size == UINT32_MAX;
    reading->into->vector_size = size == UINT32_MAX ? 0 : size;
}

static void read_aligned(const Reading *reading) {
    uint32_t largest = reading->sema->types->layout->max_align;
    uint32_t align = number_argument(reading, 0, largest, MAX_ALIGNMENT);
    if (align && !is_power_of_two(align))
        expr_error(reading->sema, reading->arguments->args[0], "alignment must be a power of two");
    else
        reading->into->align = MAX(reading->into->align, align);
}

static void read_packed(const Reading *reading) {
    reading->into->is_packed = true;
}

static void read_may_alias(const Reading *reading) {
    reading->into->may_alias = true;
}

static void read_transparent_union(const Reading *reading) {
    reading->into->is_transparent = true;
}

static void read_value_in_regs(const Reading *reading) {
    reading->into->value_in_regs = true;
}

static void read_pcs(const Reading *reading) {
    const char *variant = text_argument(reading, 0);
    if (strcmp(variant, "aapcs") == 0)
        reading->into->base_pcs = true;
    else if (strcmp(variant, "aapcs-vfp") != 0 || !reading->sema->ctx->target->hard_float_abi)
        refuse_argument(reading, variant);
}

static bool is_for_secure_state(const Reading *reading) {
    if (!reading->sema->ctx->target->secure_state)
        sema_warning(reading->sema, WARN_ATTRIBUTES, reading->loc,
                     "'%s' is ignored without '-mcmse'", reading->row->name);
    return reading->sema->ctx->target->secure_state;
}

static void read_secure_entry(const Reading *reading) {
    if (is_for_secure_state(reading))
        reading->into->flags |= ATTR_SECURE_ENTRY | ATTR_NOINLINE | ATTR_NOIPA;
}

static void read_non_secure_call(const Reading *reading) {
    reading->into->is_non_secure = is_for_secure_state(reading);
}

static void read_mode(const Reading *reading) {
    static const struct {
        const char *name;
        uint8_t size;
        bool is_float;
    } modes[] = {{"QI", 1, false}, {"HI", 2, false},      {"SI", 4, false},
                 {"DI", 8, false}, {"byte", 1, false},    {"word", 4, false},
                 {"HF", 2, true},  {"pointer", 4, false}, {"unwind_word", 4, false},
                 {"SF", 4, true},  {"DF", 8, true}};
    const char *word = reading->arguments->word ? reading->arguments->word->text : "";
    for (unsigned i = 0; i < COUNT_OF(modes); i++) {
        if (is_spelling(word, modes[i].name)) {
            reading->into->mode_size = modes[i].size;
            reading->into->mode_is_float = modes[i].is_float;
            return;
        }
    }
    refuse_argument(reading, word);
    reading->into->has_refused_type = true;
}

static void read_section(const Reading *reading) {
    extras_of(reading)->section = name_argument(reading);
}

static void read_noinit(const Reading *reading) {
    const char *section = arena_printf(reading->sema->arena, ".%s", reading->row->name);
    extras_of(reading)->section = name_of(reading->sema->ctx->names, section);
}

static void read_alias(const Reading *reading) {
    if (reading->arguments->count > 0)
        extras_of(reading)->alias = name_argument(reading);
}

static void read_priority(const Reading *reading) {
    DeclExtras *extras = extras_of(reading);
    *(reading->row->flags & ATTR_CONSTRUCTOR ? &extras->constructor_priority
                                             : &extras->destructor_priority) =
        number_argument(reading, 0, DEFAULT_INIT_PRIORITY, MAX_PRIORITY);
}

static void want_stack_guard(const Reading *reading) {
    extras_of(reading)->stack_guard = STACK_GUARD_WANTED;
}

static void refuse_stack_guard(const Reading *reading) {
    extras_of(reading)->stack_guard = STACK_GUARD_REFUSED;
}

static void read_visibility(const Reading *reading) {
    static const char *const names[] = {"default", "internal", "hidden", "protected"};
    const char *text = text_argument(reading, 0);
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            extras_of(reading)->visibility = (CVisibility)i;
            return;
        }
    }
    refuse_argument(reading, text);
}

static void read_message(const Reading *reading) {
    if (reading->arguments->count > 0)
        extras_of(reading)->deprecation = text_argument(reading, 0);
}

static void read_call_error(const Reading *reading) {
    extras_of(reading)->call_error = text_argument(reading, 0);
}

static void read_call_warning(const Reading *reading) {
    extras_of(reading)->call_warning = text_argument(reading, 0);
}

static void read_cleanup(const Reading *reading) {
    const Name *name = reading->arguments->word;
    const Binding *binding = name ? scope_find(reading->sema, name) : NULL;
    if (!binding || binding->decl->kind != DECL_FUNCTION) {
        sema_error(reading->sema, reading->loc, "the argument of 'cleanup' must name a function");
        return;
    }
    binding->decl->is_referenced = true;
    reading->into->cleanup = binding->decl;
}

static void read_format(const Reading *reading) {
    const char *word = reading->arguments->word ? reading->arguments->word->text : "";
    bool is_printf = is_spelling(word, "printf") || is_spelling(word, "gnu_printf");
    if (!is_printf && !is_spelling(word, "scanf") && !is_spelling(word, "gnu_scanf"))
        return;
    DeclExtras *extras = extras_of(reading);
    extras->format_kind = is_printf ? FORMAT_PRINTF : FORMAT_SCANF;
    extras->format_index = (uint8_t)number_argument(reading, 0, 0, UINT8_MAX);
    extras->format_first = (uint8_t)number_argument(reading, 1, 0, UINT8_MAX);
}

static void read_target(const Reading *reading) {
    for (uint32_t i = 0; i < reading->arguments->count; i++) {
        const char *option = text_argument(reading, i);
        if (strcmp(option, "general-regs-only") == 0)
            reading->into->flags |= ATTR_GENERAL_REGS_ONLY;
        else if (strcmp(option, "thumb") != 0)
            refuse_argument(reading, option);
    }
}

static void read_optimize(const Reading *reading) {
    DeclExtras *extras = extras_of(reading);
    for (uint32_t i = 0; i < reading->arguments->count; i++) {
        const Expr *option = reading->arguments->args[i];
        const char *text = option->kind != EXPR_INT ? text_argument(reading, i)
                           : option->bits           ? "O1"
                                                    : "O0";
        extras->safeguards = safeguards_after(extras->safeguards, text);
        if (strstr(text, "no-stack-protector"))
            refuse_stack_guard(reading);
    }
}

enum { MANY = UINT8_MAX };
#define FLAG(name, flags)                                                                          \
    { name, NULL, flags, 0, 0, false, 0 }
#define READ(name, read, flags, least, most)                                                       \
    { name, read, flags, least, most, false, 0 }
#define IGNORED(name) READ(name, NULL, 0, 0, MANY)
#define REFUSED(name) READ(name, refuse, 0, 0, MANY)

static const AttributeRow rows[] = {
    {"format", read_format, 0, 3, 3, true, 0},
    FLAG("always_inline", ATTR_ALWAYS_INLINE),
    IGNORED("nothrow"),
    IGNORED("nonnull"),
    FLAG("unused", ATTR_UNUSED),
    FLAG("const", ATTR_CONST),
    FLAG("pure", ATTR_PURE),
    READ("malloc", NULL, ATTR_MALLOC, 0, 2),
    FLAG("warn_unused_result", ATTR_WARN_UNUSED_RESULT),
    READ("aligned", read_aligned, 0, 0, 1),
    READ("packed", read_packed, 0, 0, 0),
    FLAG("noinline", ATTR_NOINLINE),
    FLAG("noipa", ATTR_NOINLINE | ATTR_NOIPA),
    FLAG("returns_twice", ATTR_RETURNS_TWICE),
    FLAG("cold", ATTR_COLD),
    FLAG("hot", ATTR_HOT),
    FLAG("flatten", ATTR_FLATTEN),
    FLAG("long_call", ATTR_LONG_CALL),
    FLAG("weak", ATTR_WEAK),
    FLAG("used", ATTR_USED),
    FLAG("retain", ATTR_RETAIN),
    FLAG("common", ATTR_COMMON),
    FLAG("nocommon", ATTR_NOCOMMON),
    FLAG("gnu_inline", ATTR_GNU_INLINE),
    FLAG("naked", ATTR_NAKED | ATTR_NOINLINE | ATTR_NOIPA),
    READ("cmse_nonsecure_entry", read_secure_entry, 0, 0, 0),
    READ("cmse_nonsecure_call", read_non_secure_call, 0, 0, 0),
    READ("interrupt", NULL, ATTR_INTERRUPT, 0, 1),
    READ("isr", NULL, ATTR_INTERRUPT, 0, 1),
    READ("may_alias", read_may_alias, 0, 0, 0),
    READ("transparent_union", read_transparent_union, 0, 0, 0),
    READ("value_in_regs", read_value_in_regs, 0, 0, 0),
    READ("vector_size", read_vector_size, 0, 1, 1),
    READ("error", read_call_error, 0, 1, 1),
    READ("warning", read_call_warning, 0, 1, 1),
    READ("pcs", read_pcs, 0, 1, 1),
    READ("section", read_section, 0, 1, 1),
    READ("noinit", read_noinit, 0, 0, 0),
    READ("persistent", read_noinit, 0, 0, 0),
    READ("alias", read_alias, 0, 1, 1),
    READ("weakref", read_alias, ATTR_WEAKREF, 0, 1),
    READ("constructor", read_priority, ATTR_CONSTRUCTOR, 0, 1),
    READ("destructor", read_priority, ATTR_DESTRUCTOR, 0, 1),
    READ("visibility", read_visibility, 0, 1, 1),
    READ("unavailable", read_message, ATTR_UNAVAILABLE, 0, 1),
    READ("target", read_target, 0, 1, MANY),
    READ("stack_protect", want_stack_guard, 0, 0, 0),
    READ("no_stack_protector", refuse_stack_guard, 0, 0, 0),
    READ("optimize", read_optimize, 0, 1, MANY),
    {"mode", read_mode, 0, 1, 1, true, 0},
    {"cleanup", read_cleanup, 0, 1, 1, true, 0},
    {"access", NULL, 0, 2, 3, true, 0},

    {"deprecated", read_message, ATTR_DEPRECATED, 0, 1, false, 201904},
    {"fallthrough", NULL, 0, 0, 0, false, 201904},
    {"maybe_unused", NULL, ATTR_UNUSED, 0, 0, false, 201904},
    {"nodiscard", NULL, ATTR_NODISCARD, 0, 1, false, 202003},
    {"noreturn", NULL, ATTR_NORETURN, 0, 0, false, 202202},
    {"_Noreturn", NULL, ATTR_NORETURN, 0, 0, false, 202202},
    {"reproducible", NULL, 0, 0, 0, false, 202207},
    {"unsequenced", NULL, 0, 0, 0, false, 202207},

    IGNORED("alloc_align"),
    IGNORED("alloc_size"),
    IGNORED("artificial"),
    IGNORED("assume_aligned"),
    IGNORED("designated_init"),
    IGNORED("externally_visible"),
    IGNORED("format_arg"),
    IGNORED("leaf"),
    IGNORED("no_icf"),
    IGNORED("no_instrument_function"),
    IGNORED("no_profile_instrument_function"),
    IGNORED("no_reorder"),
    IGNORED("no_sanitize"),
    IGNORED("no_sanitize_address"),
    IGNORED("no_sanitize_thread"),
    IGNORED("no_sanitize_undefined"),
    IGNORED("no_split_stack"),
    IGNORED("noclone"),
    IGNORED("nonstring"),
    IGNORED("noplt"),
    IGNORED("returns_nonnull"),
    IGNORED("sentinel"),
    IGNORED("short_call"),
    IGNORED("tls_model"),
    IGNORED("uninitialized"),
    IGNORED("warn_if_not_aligned"),

    REFUSED("copy"),
    REFUSED("ifunc"),
    REFUSED("scalar_storage_order"),
    REFUSED("zero_call_used_regs"),
};

static const AttributeRow *find_row(const char *scope, const char *name, bool is_standard_syntax) {
    if (scope && !is_spelling(scope, "gnu"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (is_spelling(name, rows[i].name))
            return is_standard_syntax && !scope && !rows[i].standard_version ? NULL : &rows[i];
    return NULL;
}

uint32_t attribute_version(const char *scope, const char *name, bool is_standard_syntax) {
    const AttributeRow *row = find_row(scope, name, is_standard_syntax);
    if (!row || row->read == refuse)
        return 0;
    return !scope && row->standard_version ? row->standard_version : 1;
}

const AttributeRow *attribute_find(Sema *sema, const Name *scope, const Token *name,
                                   bool is_standard_syntax, bool *takes_word) {
    const AttributeRow *row =
        find_row(scope ? scope->text : NULL, name->name->text, is_standard_syntax);
    if (row) {
        *takes_word = row->takes_word;
        return row;
    }
    Suggestion suggestion = {.typed = name->name->text};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        suggestion_offer(&suggestion, rows[i].name);
    sema_warning(sema, WARN_ATTRIBUTES, name->loc, "unknown attribute '%s' is ignored%s",
                 name->name->text, sema_suggestion_text(sema, &suggestion));
    return NULL;
}

void attribute_add(Sema *sema, Attributes *attributes, const AttributeRow *row, SourceLoc loc,
                   const AttributeArguments *arguments) {
    uint32_t count = arguments->count + (arguments->word != NULL);
    if (count < row->least || count > row->most) {
        sema_error(sema, loc, "too %s arguments to the '%s' attribute",
                   count < row->least ? "few" : "many", row->name);
        return;
    }
    attributes->loc = loc;
    attributes->flags |= row->flags;
    if (row->read)
        row->read(&(Reading){sema, attributes, row, arguments, loc});
}

void attribute_set_asm_label(Sema *sema, Attributes *attributes, const Expr *string) {
    const char *text = attribute_string(sema, string, "an 'asm' label");
    if (text && *text)
        attribute_own_extras(sema, &attributes->extras)->asm_label =
            name_of(sema->ctx->names, text);
}

// ---- Applying them ----

static const CType *apply_mode(Sema *sema, const Attributes *attributes, const CType *type) {
    uint32_t size = attributes->mode_size;
    const CType *sized = NULL;
    if (attributes->mode_is_float && ctype_is_float(type))
        sized = sema_basic(sema, size == 2   ? CTYPE_FLOAT16
                                 : size == 4 ? CTYPE_FLOAT
                                             : CTYPE_DOUBLE);
    else if (!attributes->mode_is_float && ctype_is_integer(type))
        sized = ctype_integer_of_size(sema->types, size, ctype_is_signed(type));
    else if (type->kind == CTYPE_ERROR || (type->kind == CTYPE_POINTER && type->size == size))
        return type;
    if (sized)
        return ctype_qualified(sema->types, sized, type->quals);
    sema_error(sema, attributes->loc, "this 'mode' does not suit %s", sema_type_text(sema, type));
    return type;
}

// These belong to the function, even if a pointer to it is what is declared.
static const CType *apply_to_function(Sema *sema, const Attributes *attributes, const CType *type,
                                      bool is_noreturn) {
    const CType *innermost = type;
    while (innermost->kind == CTYPE_POINTER || innermost->kind == CTYPE_ARRAY)
        innermost = innermost->base;
    if (innermost->kind != CTYPE_FUNCTION)
        return type;
    CType *copy = ctype_variant(sema->types, type);
    if (type->kind == CTYPE_FUNCTION) {
        copy->base_pcs |= attributes->base_pcs;
        copy->is_non_secure |= attributes->is_non_secure;
        copy->value_in_regs |= attributes->value_in_regs;
        copy->is_noreturn |= is_noreturn;
    } else {
        copy->base = apply_to_function(sema, attributes, type->base, is_noreturn);
    }
    return ctype_qualified(sema->types, copy, type->quals);
}

const CType *attribute_apply_to_type(Sema *sema, const Attributes *attributes, const CType *type,
                                     bool names_type) {
    if (attributes->has_refused_type && type->kind != CTYPE_FUNCTION)
        return sema_basic(sema, CTYPE_ERROR);
    if (attributes->mode_size)
        type = apply_mode(sema, attributes, type);
    if (attributes->vector_size)
        type = vector_derive(sema, type, attributes->vector_size, attributes->loc);
    // That one function never returns says nothing of others that borrow its type.
    bool is_noreturn =
        (attributes->flags & ATTR_NORETURN) && (names_type || type->kind != CTYPE_FUNCTION);
    if (attributes->base_pcs || attributes->value_in_regs || attributes->is_non_secure ||
        is_noreturn)
        type = apply_to_function(sema, attributes, type, is_noreturn);
    if (!names_type || type->kind == CTYPE_ERROR)
        return type;
    if (attributes->is_transparent && type->kind == CTYPE_UNION)
        type->tag->is_transparent = true;
    if (!attributes->align && !attributes->may_alias)
        return type;
    CType *variant = ctype_variant(sema->types, type);
    variant->may_alias |= attributes->may_alias;
    if (attributes->align)
        variant->align = attributes->align;
    return ctype_qualified(sema->types, variant, type->quals);
}

static const Name *merge_name(Sema *sema, const Decl *decl, SourceLoc loc, const char *what,
                              const Name *old, const Name *added) {
    if (old && added && old != added)
        sema_warning(sema, WARN_ATTRIBUTES, loc, "'%s' already has the %s '%s', which it keeps",
                     decl->name->text, what, old->text);
    return old ? old : added;
}

static void merge_extras(Sema *sema, const Attributes *attributes, Decl *decl) {
    const DeclExtras *added = attributes->extras;
    DeclExtras *extras = attribute_own_extras(sema, &decl->extras);
    SourceLoc loc = attributes->loc ? attributes->loc : decl->loc;
    extras->asm_label = merge_name(sema, decl, loc, "symbol", extras->asm_label, added->asm_label);
    extras->section = merge_name(sema, decl, loc, "section", extras->section, added->section);
    extras->alias = merge_name(sema, decl, loc, "target", extras->alias, added->alias);
    extras->constructor_priority = MIN(extras->constructor_priority, added->constructor_priority);
    extras->destructor_priority = MIN(extras->destructor_priority, added->destructor_priority);
    extras->safeguards |= added->safeguards;
    if (added->visibility)
        extras->visibility = added->visibility;
    if (added->stack_guard)
        extras->stack_guard = added->stack_guard;
    if (added->call_error)
        extras->call_error = added->call_error;
    if (added->call_warning)
        extras->call_warning = added->call_warning;
    if (added->deprecation)
        extras->deprecation = added->deprecation;
    if (added->format_kind) {
        extras->format_kind = added->format_kind;
        extras->format_index = added->format_index;
        extras->format_first = added->format_first;
    }
}

static void check_placement(Sema *sema, const Attributes *attributes, const Decl *decl) {
    bool is_automatic = decl->kind == DECL_VARIABLE && decl->storage == STORAGE_AUTO;
    SourceLoc loc = attributes->loc;
    if (attributes->cleanup && !is_automatic)
        sema_warning(sema, WARN_ATTRIBUTES, loc, "'cleanup' is only for automatic variables");
    if (attributes->is_packed)
        sema_warning(sema, WARN_ATTRIBUTES, loc,
                     "'packed' is ignored here; put it after 'struct' or its closing brace");
    if (attributes->extras && attributes->extras->section && is_automatic)
        sema_error(sema, loc, "an automatic variable cannot have a 'section'");
    if (attributes->extras && attributes->extras->alias && decl->linkage == C_LINKAGE_NONE)
        sema_error(sema, loc, "only a function or a global variable can be an 'alias'");
    if ((attributes->flags & ATTR_SECURE_ENTRY) &&
        (decl->kind != DECL_FUNCTION || decl->linkage != C_LINKAGE_EXTERNAL))
        sema_error(sema, loc, "only an external function can be a 'cmse_nonsecure_entry'");
    if (decl->kind == DECL_FUNCTION && decl->type->is_non_secure)
        sema_error(sema, decl->loc, "'cmse_nonsecure_call' is for pointers to functions, not '%s'",
                   decl->name->text);
    if ((attributes->flags & ATTR_WEAK) && decl->kind > DECL_FUNCTION)
        sema_warning(sema, WARN_ATTRIBUTES, loc, "'weak' is only for functions and variables");
    else if ((attributes->flags & ATTR_WEAK) && decl->linkage != C_LINKAGE_EXTERNAL)
        sema_error(sema, loc, "'%s' cannot be weak, since it is not external", decl->name->text);
    if (attributes->alignas_bytes && decl->kind != DECL_VARIABLE)
        sema_error(sema, decl->loc, "'_Alignas' is only for variables and members");
    else if (attributes->alignas_bytes && attributes->alignas_bytes < ctype_align(decl->type))
        sema_error(sema, decl->loc, "'_Alignas' cannot lower the alignment of '%s'",
                   decl->name->text);
}

void attribute_apply_to_decl(Sema *sema, const Attributes *attributes, Decl *decl) {
    check_placement(sema, attributes, decl);
    decl->attrs |= attributes->flags;
    if (decl->kind != DECL_FUNCTION)
        decl->attrs &= ~(uint32_t)(ATTR_CONSTRUCTOR | ATTR_DESTRUCTOR | ATTR_NORETURN);
    else if (decl->type->is_noreturn)
        decl->attrs |= ATTR_NORETURN;
    decl->align = MAX(decl->align, MAX(attributes->align, attributes->alignas_bytes));
    if (attributes->extras)
        merge_extras(sema, attributes, decl);
}
