// Walks back from an address through arithmetic, as far as a query of its range could have looked.
#include "cc/opt/speculate.h"

#include "cc/analysis/range.h"

// A loop's step runs in any case, and its promise is what gives the loop a count.
static bool is_loop_step(const Value *value) {
    unsigned budget = RANGE_QUICK;
    for (const Use *use = value->uses; use && budget-- > 0; use = use->next)
        if (use->edge && use_param(use) == inst_arg(value->inst, 0))
            return true;
    return false;
}

static void drop_promises(const Value *value, unsigned *budget) {
    Inst *inst = value_inst(value);
    if (!inst || *budget == 0 || (!op_has(inst->op, OP_IS_LANEWISE) && inst->op != OP_PTR_ADD) ||
        is_loop_step(value))
        return;
    --*budget;
    inst->flags &= (uint16_t) ~(FLAG_NSW | FLAG_NUW | FLAG_EXACT);
    for (uint32_t i = 0; i < inst->arg_count; i++)
        drop_promises(inst_arg(inst, i), budget);
}

void address_drop_promises(const Value *address) {
    unsigned budget = 4 * RANGE_QUICK;
    drop_promises(address, &budget);
}
