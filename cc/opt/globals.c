// What can be learnt from seeing the whole unit: which definitions are unused, how local data is
// accessed, and which functions leave memory alone.
#include "cc/opt/globals.h"

#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/opt/cfg.h"
#include "cc/opt/inline.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/support/bitset.h"

enum { SMALL_DATA_BYTES = 16 };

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

static bool is_private_data(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DATA && !symbol_is_root(symbol) && !symbol->section &&
           !symbol->alias_of && (symbol->flags & SYMBOL_DEFINED);
}

// Gives, by symbol id, what is done with each private object.
static uint8_t *survey_data(Context *ctx, const Unit *unit, UseVec *uses) {
    uint8_t *found = NEW_ARRAY(ctx->scratch, uint8_t, unit->symbol_id_count);
    SymbolVec in_data = {0};
    unit_list_uses(unit, uses, &in_data, ctx->scratch);
    for (uint32_t i = 0; i < in_data.count; i++)
        found[in_data.items[i]->id] = USE_ESCAPES;
    for (uint32_t i = 0; i < uses->count; i++) {
        Value *address = uses->items[i]->value;
        if (uses->items[i] == address->uses && is_private_data(address->symbol))
            found[address->symbol->id] |= (uint8_t)alias_pointer_uses(address, ctx->scratch);
    }
    return found;
}

// Zeros that nobody writes stay where they are, unless they are few: they would take up flash.
static void globals_run(Context *ctx, Unit *unit) {
    UseVec uses = {0};
    const uint8_t *found = survey_data(ctx, unit, &uses);
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        Symbol *symbol = unit->symbols.items[i];
        if (!is_private_data(symbol) || (found[symbol->id] & USE_ESCAPES))
            continue;
        symbol->flags |= SYMBOL_ADDRESS_HIDDEN;
        if (found[symbol->id] == USE_READS &&
            (symbol->byte_count > 0 || symbol->addresses.count > 0 ||
             symbol->size <= SMALL_DATA_BYTES))
            symbol->flags |= SYMBOL_READ_ONLY;
    }
    InstVec unread = {0};
    for (uint32_t i = 0; i < uses.count; i++) {
        const Use *use = uses.items[i];
        if (use->user->op == OP_LOAD)
            use->user->calm = 0;
        if (use->user->op == OP_STORE && is_private_data(use->value->symbol) &&
            found[use->value->symbol->id] == USE_WRITES)
            vec_push(ctx->scratch, &unread, use->user);
    }
    while (unread.count > 0)
        remove_with_operands(vec_pop(&unread));
}

static void unused_run(Context *ctx, Unit *unit) {
    remove_unused_symbols(ctx, unit, false);
}

static bool is_own_memory(Value *address) {
    return alias_object(address)->kind == VALUE_SLOT;
}

// The flags that the instruction leaves its function.
static uint32_t purity_of(const Inst *inst) {
    const uint32_t both = SYMBOL_PURE | SYMBOL_CONST;
    if (inst->op == OP_SLOT_END ||
        (op_has(inst->op, OP_IS_TERMINATOR) && inst->op != OP_UNREACHABLE))
        return both;
    if (inst->op == OP_RETURN_ADDRESS || inst->op == OP_FRAME_ADDRESS || inst->op == OP_VA_START)
        return 0;
    if (inst_is_plain_load_or_store(inst)) {
        MemRef ref = mem_ref_of(inst);
        if (is_own_memory(ref.object) || (inst->op == OP_LOAD && mem_ref_is_constant(&ref)))
            return both;
    }
    return inst_has_effect(inst) ? 0 : inst_may_read(inst) ? SYMBOL_PURE : both;
}

// A loop that can be left and has no effect is taken to end where C allows that. A function without
// a result is there for its loop, so that stays.
void infer_purity(Context *ctx, Func *func) {
    uint32_t flags = symbol_is_final(func->symbol) ? SYMBOL_PURE | SYMBOL_CONST : 0;
    if (func->symbol->flags & SYMBOL_OPAQUE)
        return;
    for (uint32_t i = 0; i < func->signature->param_count; i++)
        if (func->signature->params[i].copy_size)
            flags &= SYMBOL_PURE;
    for (const Block *block = func->entry; block && flags; block = block->next)
        for (const Inst *inst = block->first; inst && flags; inst = inst->next)
            flags &= purity_of(inst);
    if (!flags)
        return;
    analyses_prepare(ctx, func, LOOPS);
    const DomTree *tree = dom_tree(func);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Block *block = tree->order[i];
        const Loop *loop = loop_of(loop_forest(func), block);
        if (block_heads_cycle(tree, block) &&
            (!loop || loop->header != block || loop->exits.count == 0 || !loop_promises_end(loop) ||
             func->signature->result_count == 0))
            return;
    }
    func->symbol->flags |= flags;
}

const Pass globals_pass = {"globals", .run_on_unit = globals_run};
const Pass unused_pass = {"unused", .run_on_unit = unused_run};
