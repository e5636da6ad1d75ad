// Gives functions and static variables their symbols and data. A definition joins a work list when
// it first gets a symbol, so what the roots don't lead to is never looked at.
#include <string.h>

#include "cc/front/lower/abi.h"
#include "cc/front/lower/describe.h"
#include "cc/front/lower/lowering.h"
#include "cc/support/diag.h"

static const struct {
    uint32_t attr, flag;
} attribute_flags[] = {
    {ATTR_ALWAYS_INLINE, SYMBOL_ALWAYS_INLINE},
    {ATTR_NOINLINE, SYMBOL_NO_INLINE},
    {ATTR_NOIPA, SYMBOL_OPAQUE},
    {ATTR_NORETURN, SYMBOL_NO_RETURN},
    {ATTR_RETURNS_TWICE, SYMBOL_RETURNS_TWICE},
    {ATTR_MALLOC, SYMBOL_MALLOC},
    {ATTR_RETAIN, SYMBOL_RETAIN},
    {ATTR_COLD, SYMBOL_COLD},
    {ATTR_LONG_CALL, SYMBOL_LONG_CALL},
    {ATTR_GENERAL_REGS_ONLY, SYMBOL_GENERAL_REGS_ONLY},
    {ATTR_NAKED, SYMBOL_NAKED},
    {ATTR_SECURE_ENTRY, SYMBOL_SECURE_ENTRY},
    {ATTR_CONSTRUCTOR, SYMBOL_CONSTRUCTOR},
    {ATTR_DESTRUCTOR, SYMBOL_DESTRUCTOR},
    {ATTR_USED | ATTR_CONSTRUCTOR | ATTR_DESTRUCTOR, SYMBOL_USED},
};

// C's `const` and `pure` overlook the memory that carries large arguments and results; the IR's
// don't.
static uint32_t purity_flags(const UnitLowering *u, const Decl *decl) {
    const CType *type = decl->type;
    if (!(decl->attrs & (ATTR_CONST | ATTR_PURE)) || !ctype_is_complete(type->base))
        return 0;
    if (abi_result(u->ctx->target, type).count == 0)
        return 0;
    bool fp_registers = abi_uses_fp_registers(u->ctx->target, type);
    bool reads = !(decl->attrs & ATTR_CONST) || !type->has_prototype || type->is_variadic;
    for (uint32_t i = 0; !reads && i < type->count; i++)
        reads = stays_in_memory(type->params[i]) &&
                abi_argument(type->params[i], fp_registers).kind == PASS_MEMORY;
    return reads ? SYMBOL_PURE : SYMBOL_PURE | SYMBOL_CONST;
}

static uint32_t symbol_flags(const UnitLowering *u, const Decl *decl) {
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(attribute_flags); i++)
        if (decl->attrs & attribute_flags[i].attr)
            flags |= attribute_flags[i].flag;
    if (decl->kind == DECL_FUNCTION && u->ctx->options.no_inlining &&
        !(flags & SYMBOL_ALWAYS_INLINE))
        flags |= SYMBOL_NO_INLINE;
    if (u->ctx->options.null_is_valid)
        flags |= SYMBOL_MAY_BE_NULL;
    if (decl->extras->stack_guard)
        flags |= decl->extras->stack_guard == STACK_GUARD_WANTED ? SYMBOL_STACK_GUARD
                                                                 : SYMBOL_NO_STACK_GUARD;
    if (decl->kind == DECL_FUNCTION)
        return flags | purity_flags(u, decl) | (decl->is_inline ? SYMBOL_INLINE_HINT : 0);
    if (decl->storage == STORAGE_THREAD)
        return flags | SYMBOL_THREAD_LOCAL;
    if (u->ctx->options.zeros_in_data && decl->has_initialiser)
        flags |= SYMBOL_NOT_IN_BSS;
    bool is_constant = (ctype_quals(decl->type) & (QUAL_CONST | QUAL_VOLATILE)) == QUAL_CONST;
    return is_constant ? flags | SYMBOL_READ_ONLY : flags;
}

// An inline definition is of use only if it may be inlined.
static bool wants_definition(const UnitLowering *u, const Decl *decl) {
    if (decl->is_inline_only && u->ctx->options.level == LEVEL_O0)
        return decl->is_defined && (decl->attrs & ATTR_ALWAYS_INLINE);
    return decl->is_defined;
}

static bool is_common(const UnitLowering *u, const Decl *decl) {
    if (decl->kind != DECL_VARIABLE || !decl->is_tentative || decl->storage == STORAGE_THREAD ||
        decl->extras->section || decl->extras->alias)
        return false;
    return (decl->attrs & ATTR_COMMON) || (u->language->common && !(decl->attrs & ATTR_NOCOMMON));
}

static Linkage symbol_linkage(const UnitLowering *u, const Decl *decl, bool is_defined) {
    if (is_defined && decl->linkage != C_LINKAGE_EXTERNAL)
        return decl->name ? LINKAGE_INTERNAL : LINKAGE_PRIVATE;
    if (is_defined && decl->is_inline_only)
        return LINKAGE_INLINE;
    if (decl->attrs & ATTR_WEAK)
        return LINKAGE_WEAK;
    return is_defined && is_common(u, decl) ? LINKAGE_COMMON : LINKAGE_EXTERNAL;
}

// Like GCC, puts aggregates on a word so that they can be copied faster. A named section may hold
// a table that is made of its variables, and so gets no padding.
static uint32_t data_alignment(const UnitLowering *u, const Decl *decl, const Symbol *symbol) {
    uint32_t align = MAX(decl_align(decl), 1);
    bool is_aggregate = ctype_is_record(decl->type) || decl->type->kind == CTYPE_ARRAY;
    if (is_aggregate && symbol_is_final(symbol) && decl->size >= WORD_BYTES && !decl->align &&
        !symbol->section && !decl->extras->alias && !optimising_for_size(u->ctx))
        return MAX(align, WORD_BYTES);
    return align;
}

static SymbolKind symbol_kind(const Decl *decl) {
    return decl->kind == DECL_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_DATA;
}

static void describe_symbol(UnitLowering *u, Symbol *symbol, const Decl *decl, bool is_defined) {
    const DeclExtras *extras = decl->extras;
    symbol->kind = symbol_kind(decl);
    symbol->loc = decl->loc;
    symbol->linkage = symbol_linkage(u, decl, is_defined);
    symbol->visibility = (Visibility)extras->visibility;
    symbol->flags = symbol_flags(u, decl) | (is_defined ? SYMBOL_DEFINED : 0);
    symbol->section = extras->section ? extras->section->text : NULL;
    if (decl->attrs & ATTR_CONSTRUCTOR)
        symbol->constructor_priority = extras->constructor_priority;
    if (decl->attrs & ATTR_DESTRUCTOR)
        symbol->destructor_priority = extras->destructor_priority;
    if (decl->kind == DECL_FUNCTION) {
        symbol->align = is_defined ? MAX(decl->align, u->ctx->options.function_align) : decl->align;
    } else {
        symbol->align = data_alignment(u, decl, symbol);
        symbol->size = is_defined ? decl->size : 0;
        symbol->extent = is_defined || decl->type->kind == CTYPE_VOID ? 0 : ctype_size(decl->type);
    }
}

// The symbol is weak unless something else names it too.
static Symbol *weak_reference(UnitLowering *u, const Decl *decl) {
    const DeclExtras *extras = decl->extras;
    const Decl *target = extras->alias_target;
    if (target && target->is_defined && !(target->attrs & ATTR_WEAKREF))
        return global_symbol(u, target);
    Symbol *symbol = unit_find_symbol(u->unit, extras->alias);
    if (!symbol) {
        symbol = unit_symbol(u->unit, extras->alias, symbol_kind(decl));
        describe_symbol(u, symbol, decl, false);
        symbol->linkage = LINKAGE_WEAK;
    }
    return symbol;
}

static Symbol *declare_symbol(UnitLowering *u, const Decl *decl) {
    const Name *label = decl->extras->asm_label;
    bool is_defined = wants_definition(u, decl);
    Symbol *symbol;
    if (decl->linkage == C_LINKAGE_NONE && !label) {
        const char *stem = decl->name ? decl->name->text : "literal";
        symbol = unit_fresh_symbol(u->unit, u->ctx->names, stem, SYMBOL_DATA, LINKAGE_INTERNAL);
    } else {
        // By way of asm labels, several declarations may name one symbol.
        symbol = unit_symbol(u->unit, label ? label : decl->name, symbol_kind(decl));
        if (symbol->flags & SYMBOL_DEFINED) {
            if (is_defined && !decl->is_inline_only) {
                diag_error(u->ctx->diag, decl->loc, "symbol '%s' is already defined",
                           symbol->name->text);
                diag_note(u->ctx->diag, symbol->loc, "the previous definition is here");
            }
            return symbol;
        }
    }
    describe_symbol(u, symbol, decl, is_defined);
    symbol->call_error = decl->extras->call_error;
    symbol->call_warning = decl->extras->call_warning;
    if (is_defined)
        vec_push(u->ctx->arena, &u->pending, decl);
    return symbol;
}

Symbol *global_symbol(UnitLowering *u, const Decl *decl) {
    Global *global = &u->globals[decl->id];
    if (!global->symbol)
        global->symbol = (decl->attrs & ATTR_WEAKREF) && decl->extras->alias
                             ? weak_reference(u, decl)
                             : declare_symbol(u, decl);
    return global->symbol;
}

static Symbol *new_read_only(UnitLowering *u, const char *stem, uint32_t size, uint32_t align) {
    Symbol *symbol = unit_fresh_symbol(u->unit, u->ctx->names, stem, SYMBOL_DATA, LINKAGE_PRIVATE);
    symbol->flags |= SYMBOL_READ_ONLY;
    symbol->size = size;
    symbol->align = align;
    return symbol;
}

// Strings whose keys collide take the keys that follow.
static Symbol *pooled_string(UnitLowering *u, const CString *string) {
    uint64_t key = string->align;
    for (uint32_t i = 0; i < string->size; i++)
        key = hash_mix(key, string->bytes[i] + 1U);
    for (;; key++) {
        MapValue *entry = map_slot(u->ctx->arena, &u->string_pool, key);
        Symbol *symbol = entry->pointer;
        if (!symbol) {
            entry->pointer = symbol = new_read_only(u, "str", string->size, string->align);
            symbol->flags |= SYMBOL_STRING;
            symbol->bytes = string->bytes;
            symbol->byte_count = string->size;
            return symbol;
        }
        if (symbol->size == string->size && symbol->align == string->align &&
            memcmp(symbol->bytes, string->bytes, string->size) == 0)
            return symbol;
    }
}

Symbol *string_symbol(UnitLowering *u, const CString *string) {
    if (!u->strings[string->id])
        u->strings[string->id] = pooled_string(u, string);
    return u->strings[string->id];
}

static void ensure_function_lowered(UnitLowering *u, const Decl *decl) {
    if (!global_symbol(u, decl)->body)
        lower_function(u, decl);
}

static DataAddress data_address(UnitLowering *u, const StaticAddress *address) {
    DataAddress result = {.offset = address->offset, .addend = address->addend};
    const CLabel *label = address->base.label;
    if (label) {
        ensure_function_lowered(u, label->function);
        result.symbol = global_symbol(u, label->function);
        result.block = u->globals[label->function->id].label_entries[label->id];
    } else if (address->base.decl) {
        result.symbol = global_symbol(u, address->base.decl);
    } else {
        result.symbol = string_symbol(u, address->base.string);
    }
    return result;
}

static void set_data(UnitLowering *u, Symbol *symbol, const StaticData *data) {
    uint32_t count = data->size, addresses_end = 0;
    for (uint32_t i = 0; i < data->addresses.count; i++) {
        DataAddress address = data_address(u, &data->addresses.items[i]);
        vec_push(u->ctx->arena, &symbol->addresses, address);
        addresses_end = address.offset + WORD_BYTES;
    }
    while (count > addresses_end && data->bytes[count - 1] == 0)
        count--;
    symbol->bytes = data->bytes;
    symbol->byte_count = count;
}

Symbol *constant_symbol(UnitLowering *u, const StaticData *data, uint32_t size, uint32_t align) {
    Symbol *symbol = new_read_only(u, "init", size, align);
    set_data(u, symbol, data);
    return symbol;
}

static void define_alias(UnitLowering *u, const Decl *decl, Symbol *symbol) {
    const Decl *target = decl->extras->alias_target;
    if (target && target->is_defined && !target->is_inline_only)
        symbol->alias_of = global_symbol(u, target);
    else
        diag_error(u->ctx->diag, decl->loc, "'%s' is an alias of '%s', which is not defined here",
                   symbol->name->text, decl->extras->alias->text);
}

static void define(UnitLowering *u, const Decl *decl) {
    Symbol *symbol = global_symbol(u, decl);
    if (decl->extras->alias)
        define_alias(u, decl, symbol);
    else if (decl->body)
        ensure_function_lowered(u, decl);
    else if (decl->data)
        set_data(u, symbol, decl->data);
}

// Assembly at file scope is emitted ahead of every definition, so it must be written so.
static void check_assembly_is_first(const UnitLowering *u) {
    const TranslationUnit *tree = u->tree;
    if (u->unit->assemblies.count == 0)
        return;
    const FileAsm *last = &vec_last(&tree->file_asms);
    for (uint32_t i = 0; i < last->definitions_before; i++) {
        const Decl *decl = tree->definitions.items[i];
        if (!u->globals[decl->id].symbol || decl->is_inline)
            continue;
        diag_error(
            u->ctx->diag, last->loc,
            "under '-fno-toplevel-reorder', 'asm' at file scope must precede every definition");
        diag_note(u->ctx->diag, decl->loc, "'%s' is defined before it", decl->name->text);
        return;
    }
}

static void put_in_source_order(UnitLowering *u) {
    SymbolVec *symbols = &u->unit->symbols, ordered = {0};
    bool *is_placed = NEW_ARRAY(u->ctx->scratch, bool, u->unit->symbol_id_count + 1);
    uint32_t defined = u->tree->definitions.count;
    for (uint32_t i = 0; i < defined + symbols->count; i++) {
        Symbol *symbol = i < defined ? u->globals[u->tree->definitions.items[i]->id].symbol
                                     : symbols->items[i - defined];
        if (symbol && !is_placed[symbol->id]) {
            is_placed[symbol->id] = true;
            vec_push(u->unit->arena, &ordered, symbol);
        }
    }
    *symbols = ordered;
}

Unit *lower_unit(Context *ctx, const LanguageOptions *language, const TranslationUnit *tree) {
    Unit *unit = NEW(ctx->arena, Unit);
    unit->arena = ctx->arena;
    UnitLowering u = {.ctx = ctx, .language = language, .tree = tree, .unit = unit};
    u.globals = NEW_ARRAY(ctx->arena, Global, tree->globals.count);
    u.strings = NEW_ARRAY(ctx->arena, Symbol *, tree->string_count);
    if (ctx->options.debug.level != DEBUG_NONE)
        describe_begin_unit(&u);
    lower_file_assembly(&u);
    for (uint32_t i = 0; i < tree->globals.count; i++)
        if (tree->globals.items[i]->is_root)
            global_symbol(&u, tree->globals.items[i]);
    for (uint32_t i = 0; i < u.pending.count && !ctx->diag->stopped; i++)
        define(&u, u.pending.items[i]);
    asm_keep_named_symbols(&u);
    if (ctx->options.source_order) {
        check_assembly_is_first(&u);
        put_in_source_order(&u);
    }
    if (u.describer)
        describe_end_unit(&u);
    return unit;
}
