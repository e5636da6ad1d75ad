// Once inlining is over, answers each `is_constant` that is still open with no, and drops the code
// that this makes dead. Assembly that needs a constant is judged only after that, so even without
// optimisation a function is tidied if it has such an operand, or is naked and so has no frame.
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/opt/slots.h"

static bool awaits_constant(const Inst *inst) {
    const Assembly *assembly = inst->assembly;
    for (uint32_t i = 0, arg = 0; i < assembly->operand_count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand->role == ASM_IMMEDIATE && !value_is_constant(inst_arg(inst, arg)))
            return true;
        arg += operand->role != ASM_OUTPUT;
    }
    return false;
}

static void settle(Context *ctx, Func *func) {
    bool needs_tidying = (func->symbol->flags & SYMBOL_NAKED) != 0;
    FOR_BLOCKS(block, func) {
        FOR_INSTS(inst, block) {
            needs_tidying |= inst->op == OP_ASM && awaits_constant(inst);
            if (inst->op == OP_IS_CONSTANT) {
                inst_replace(inst, const_int(func, TYPE_I32, value_is_number(inst_arg(inst, 0))));
                needs_tidying = true;
            }
        }
    }
    if (needs_tidying) {
        promote_slots(ctx, func);
        simplify_function(ctx, func);
    }
}

const Pass settle_pass = {"settle", settle, .required = true};
