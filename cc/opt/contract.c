// Fuses a float product into the sums that use it, if they are all its uses and all allow it. As in
// GCC, that is done only within a block, so that no multiplication moves into a loop.
#include "cc/ir/build.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

static const Value *without_sign(const Value *value) {
    return value_match(value, OP_FNEG) ? inst_arg(value->inst, 0) : value;
}

// A sum of the product and itself would still need the product.
static bool can_absorb(const Inst *sum) {
    return (sum->op == OP_FADD || sum->op == OP_FSUB) && (sum->flags & FLAG_CONTRACT) &&
           without_sign(inst_arg(sum, 0)) != without_sign(inst_arg(sum, 1));
}

static bool all_uses_fuse(const Value *product) {
    for (const Use *use = product->uses; use; use = use->next) {
        const Inst *user = use->user;
        if (user->block != product->inst->block)
            return false;
        if (user->op == OP_FNEG ? product->inst->op == OP_FNEG || !all_uses_fuse(inst_result(user))
                                : !can_absorb(user))
            return false;
    }
    return product->uses != NULL;
}

static Value *negated(Context *ctx, Builder *b, Value *x) {
    return simplified(ctx, build_unary(b, OP_FNEG, x));
}

static void fuse_uses(Context *ctx, const Inst *product, Value *term, bool is_negated) {
    while (term->uses) {
        Inst *user = term->uses->user;
        if (user->op == OP_FNEG) {
            fuse_uses(ctx, product, inst_result(user), !is_negated);
            inst_remove(user);
            continue;
        }
        Builder b = builder_before(user);
        bool is_second = inst_arg(user, 1) == term;
        Value *x = inst_arg(product, 0), *y = inst_arg(product, 1),
              *addend = inst_arg(user, !is_second);
        if (is_negated != (user->op == OP_FSUB && is_second))
            *(value_is_number(y) ? &y : &x) = negated(ctx, &b, value_is_number(y) ? y : x);
        if (user->op == OP_FSUB && !is_second)
            addend = negated(ctx, &b, addend);
        Inst *fused = BUILD(&b, OP_FMA, term->type, x, y, addend);
        fused->flags = user->flags & product->flags;
        inst_replace(user, inst_result(fused));
    }
}

static void contract_run(Context *ctx, Func *func) {
    FOR_BLOCKS(block, func) {
        // Of two products in one sum the later is fused, since it is likelier to be waited for.
        for (Inst *inst = block->last, *next; inst; inst = next) {
            bool fuses = inst->op == OP_FMUL && (inst->flags & FLAG_CONTRACT) &&
                         type_bits(inst_result(inst)->type) <= ctx->target->float_bits &&
                         all_uses_fuse(inst_result(inst));
            if (fuses)
                fuse_uses(ctx, inst, inst_result(inst), false);
            next = inst->prev;
            if (fuses)
                inst_remove(inst);
        }
    }
}

const Pass contract_pass = {"contract", .run = contract_run};
