// Compares each instruction's operation and types with the target's units. Scalar operations that
// `legalise` can rewrite need none.
#include "cc/ir/fits.h"

#include "cc/ir/ir.h"
#include "cc/ir/target.h"
#include "cc/support/diag.h"

static bool touches(const Inst *inst, bool (*has_property)(Type)) {
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (has_property(inst->results[i].type))
            return true;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (has_property(inst_arg(inst, i)->type))
            return true;
    return false;
}

static bool is_float_vector(Type type) {
    return type_is_vector(type) && type_is_float(type);
}

// Otherwise the instruction only moves its lanes about, whatever they hold.
static bool reads_lanes_as_numbers(Op op) {
    switch (op) {
    case OP_BITCAST: return false;
    case OP_FCMP:
    case OP_REDUCE_FADD:
    case OP_COMPLEX_ADD:
    case OP_COMPLEX_MUL:
    case OP_COMPLEX_FMA: return true;
    default: return op_table[op].shape != SHAPE_OWN;
    }
}

// NULL if the target has all that the instruction needs.
static const char *missing_unit(const Target *target, const Inst *inst) {
    if (!target->vector_bits && touches(inst, type_is_vector))
        return "a vector unit";
    if (!target->float_vectors && reads_lanes_as_numbers(inst->op) &&
        touches(inst, is_float_vector))
        return "floating-point vectors";
    bool shifts_pair =
        inst->op == OP_PAIR_SHL || inst->op == OP_PAIR_LSHR || inst->op == OP_PAIR_ASHR;
    return shifts_pair && !target->long_shifts ? "64-bit shifts" : NULL;
}

static void check_function(Diagnostics *diag, const Target *target, const Func *func) {
    FOR_BLOCKS(block, func) {
        FOR_INSTS(inst, block) {
            const char *missing = missing_unit(target, inst);
            if (!missing)
                continue;
            diag_error(diag, inst->loc, "'%s' in '%s' needs %s, which the selected hardware lacks",
                       op_table[inst->op].text, func->symbol->name->text, missing);
            return;
        }
    }
}

void ir_check_fits(Context *ctx, const Unit *unit) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        bool is_general = symbol->flags & SYMBOL_GENERAL_REGS_ONLY;
        if (symbol->body)
            check_function(ctx->diag, is_general ? ctx->target->general_regs_only : ctx->target,
                           symbol->body);
    }
}
