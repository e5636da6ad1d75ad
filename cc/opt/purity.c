// Finds the functions that leave memory alone.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/opt/cfg.h"
#include "cc/opt/inline.h"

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
        if (ref.object->kind == VALUE_SLOT || (inst->op == OP_LOAD && mem_ref_is_constant(&ref)))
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
