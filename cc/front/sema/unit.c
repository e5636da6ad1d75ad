// What can be settled only when the whole unit has been read.
#include "cc/front/sema/decl.h"
#include "cc/front/sema/warn.h"

static const Name *symbol_name(const Decl *decl) {
    return decl->extras->asm_label ? decl->extras->asm_label : decl->name;
}

static void apply_pragma(Sema *sema, const SymbolPragma *pragma) {
    Decl *decl = scope_info(sema, pragma->name)->linked;
    if (!decl && pragma->is_weak && pragma->other) {
        const Decl *target = scope_info(sema, pragma->other)->linked;
        const CType *type = target ? target->type : sema_basic(sema, CTYPE_INT);
        Declaration declaration = {pragma->name, pragma->loc, type, .storage_class = CLASS_EXTERN};
        decl = decl_declare(sema, &declaration);
    }
    if (!decl || decl->linkage != C_LINKAGE_EXTERNAL)
        return;
    if (pragma->is_weak)
        decl->attrs |= ATTR_WEAK;
    if (pragma->other) {
        DeclExtras *extras = attribute_own_extras(sema, &decl->extras);
        *(pragma->is_weak ? &extras->alias : &extras->asm_label) = pragma->other;
    }
}

// C17 6.9.2p2.
static void complete_variable(Sema *sema, Decl *decl) {
    const CType *type = decl->type;
    if (type->kind == CTYPE_ARRAY && type->bound == ARRAY_UNBOUNDED) {
        sema_warning(sema, WARN_GENERAL, decl->loc, "array '%s' is assumed to have one element",
                     decl->name->text);
        decl->type = ctype_array(sema->types, type->base, ARRAY_FIXED, 1);
    } else if (!ctype_is_complete(type)) {
        sema_error(sema, decl->loc, "variable '%s' has the type %s, which is never completed",
                   decl->name->text, sema_type_text(sema, type));
    }
    decl->size = MAX(decl->size, ctype_size(decl->type));
}

// C17 6.7.4p7, or GNU's older rule.
static bool is_inline_only(const Sema *sema, const Decl *decl) {
    if (!decl->body || decl->linkage != C_LINKAGE_EXTERNAL || !decl->is_inline)
        return false;
    if (sema->options->gnu89_inline || (decl->attrs & ATTR_GNU_INLINE))
        return !decl->has_bare_inline;
    return !decl->has_plain_declaration && !decl->has_extern_inline;
}

static bool is_root(const Sema *sema, const Decl *decl) {
    if (!decl->is_defined || decl->is_inline_only)
        return false;
    if (decl->linkage == C_LINKAGE_EXTERNAL ||
        (decl->attrs & (ATTR_USED | ATTR_CONSTRUCTOR | ATTR_DESTRUCTOR)))
        return true;
    // Without optimisation GCC keeps these, and a debugger's user expects to find them.
    return sema->ctx->options.level == LEVEL_O0 && decl->linkage == C_LINKAGE_INTERNAL &&
           !decl->is_inline && !(decl->attrs & ATTR_ALWAYS_INLINE);
}

static void resolve_alias(Sema *sema, Decl *decl, const Map *by_symbol) {
    const Name *name = decl->extras->alias;
    Decl *target = map_pointer(by_symbol, name->id);
    attribute_own_extras(sema, &decl->extras)->alias_target = target;
    if (target)
        target->is_referenced = true;
    if (decl->attrs & ATTR_WEAKREF) {
        decl->is_defined = decl->is_tentative = false;
        return;
    }
    if (decl->body || decl->has_initialiser)
        sema_error(sema, decl->loc, "'%s' is both defined and an alias", decl->name->text);
    else if (!target || (!target->is_defined && !target->extras->alias))
        sema_error(sema, decl->loc, "'%s' is an alias of '%s', which this file does not define",
                   decl->name->text, name->text);
    else if (target->kind != decl->kind)
        sema_error(sema, decl->loc, "'%s' is an alias between a function and a variable",
                   decl->name->text);
    decl->is_defined = true;
    decl->is_tentative = false;
}

// The slow walker meets the fast one only in a cycle.
static bool is_circular_alias(const Decl *decl) {
    const Decl *slow = decl;
    for (bool moves = false; (decl = decl->extras->alias_target) != NULL; moves = !moves) {
        if (decl == slow)
            return true;
        if (moves)
            slow = slow->extras->alias_target;
    }
    return false;
}

static void resolve_aliases(Sema *sema) {
    Decl **globals = sema->unit->globals.items;
    uint32_t count = sema->unit->globals.count, first = 0;
    while (first < count && !globals[first]->extras->alias)
        first++;
    if (first == count)
        return;
    Map by_symbol = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (globals[i]->linkage == C_LINKAGE_NONE)
            continue;
        MapValue *slot = map_slot(sema->arena, &by_symbol, symbol_name(globals[i])->id);
        if (!slot->pointer || globals[i]->is_defined)
            slot->pointer = globals[i];
    }
    for (uint32_t i = first; i < count; i++) {
        if (!globals[i]->extras->alias)
            continue;
        resolve_alias(sema, globals[i], &by_symbol);
        if (is_circular_alias(globals[i]))
            sema_error(sema, globals[i]->loc, "'%s' is an alias of itself", globals[i]->name->text);
    }
}

void sema_finish_unit(Sema *sema) {
    for (uint32_t i = 0; i < sema->symbol_pragmas.count; i++)
        apply_pragma(sema, &sema->symbol_pragmas.items[i]);
    resolve_aliases(sema);
    sema->unit->names = scope_declared_names(sema);
    bool is_sound = sema->diag->error_count == 0;
    for (uint32_t i = 0; i < sema->unit->globals.count; i++) {
        Decl *decl = sema->unit->globals.items[i];
        if (decl->kind == DECL_VARIABLE && decl->is_defined && decl->linkage != C_LINKAGE_NONE &&
            !decl->extras->alias)
            complete_variable(sema, decl);
        decl->is_inline_only = is_inline_only(sema, decl);
        decl->is_root = is_root(sema, decl);
        if (decl->linkage != C_LINKAGE_INTERNAL)
            continue;
        if (is_sound)
            warn_unused_global(sema, decl);
        if (sema->ctx->options.source_order && decl->kind == DECL_VARIABLE && decl->is_defined) {
            decl->attrs |= ATTR_USED;
            decl->is_root = true;
        }
        if (!decl->is_defined && !(decl->attrs & ATTR_WEAKREF))
            decl->linkage = C_LINKAGE_EXTERNAL; // as in GCC, the linker may yet find it
    }
}
