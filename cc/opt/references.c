#include "cc/opt/references.h"

#include "cc/opt/passes.h"
#include "cc/support/bitset.h"

bool symbol_is_root(const Symbol *symbol) {
    if (symbol->flags & (SYMBOL_USED | SYMBOL_CONSTRUCTOR | SYMBOL_DESTRUCTOR))
        return true;
    return !symbol_is_local(symbol) && symbol->linkage != LINKAGE_INLINE;
}

static void list_symbol_uses(const Func *func, UseVec *uses, Arena *arena) {
    for (const Block *block = func->entry; block; block = block->next) {
        for (const Inst *inst = block->first; inst; inst = inst->next)
            for (uint32_t i = 0; i < inst->arg_count; i++)
                if (inst_arg(inst, i)->kind == VALUE_SYMBOL)
                    vec_push(arena, uses, &inst->args[i]);
        for (uint32_t s = 0; s < block->succs.count; s++)
            for (uint32_t i = 0; i < block->succs.items[s]->args.count; i++)
                if (edge_arg(block->succs.items[s], i)->kind == VALUE_SYMBOL)
                    vec_push(arena, uses, &block->succs.items[s]->args.items[i]);
    }
}

void symbol_list_references(const Symbol *symbol, SymbolVec *list, Arena *arena) {
    UseVec uses = {0};
    if (symbol->body)
        list_symbol_uses(symbol->body, &uses, arena);
    for (uint32_t i = 0; i < uses.count; i++)
        vec_push(arena, list, uses.items[i]->value->symbol);
    for (uint32_t i = 0; i < symbol->addresses.count; i++)
        if (symbol->addresses.items[i].symbol)
            vec_push(arena, list, symbol->addresses.items[i].symbol);
    if (symbol->alias_of)
        vec_push(arena, list, symbol->alias_of);
}

void unit_list_uses(const Unit *unit, UseVec *in_code, SymbolVec *in_data, Arena *arena) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        if (symbol->body)
            list_symbol_uses(symbol->body, in_code, arena);
        else
            symbol_list_references(symbol, in_data, arena);
    }
}

void remove_unused_symbols(Context *ctx, Unit *unit, bool only_inline) {
    BitSet needed = bitset_new(ctx->scratch, unit->symbol_id_count);
    SymbolVec pending = {0};
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        Symbol *symbol = unit->symbols.items[i];
        if (symbol->linkage == LINKAGE_INLINE) {
            if (symbol->body)
                func_free(symbol->body);
            symbol->linkage = LINKAGE_EXTERNAL;
            symbol->flags &= ~(uint32_t)SYMBOL_DEFINED;
        }
        if (symbol_is_root(symbol) || (only_inline && !(symbol->flags & SYMBOL_ALWAYS_INLINE)))
            vec_push(ctx->scratch, &pending, symbol);
    }
    while (pending.count > 0) {
        const Symbol *symbol = vec_pop(&pending);
        if (!bitset_has(needed, symbol->id)) {
            bitset_add(needed, symbol->id);
            symbol_list_references(symbol, &pending, ctx->scratch);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        Symbol *symbol = unit->symbols.items[i];
        if (bitset_has(needed, symbol->id))
            unit->symbols.items[kept++] = symbol;
        else if (symbol->body)
            func_free(symbol->body);
    }
    unit->symbols.count = kept;
}

static void unused_run(Context *ctx, Unit *unit) {
    remove_unused_symbols(ctx, unit, false);
}

const Pass unused_pass = {"unused", .run_on_unit = unused_run};
