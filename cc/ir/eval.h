// The meaning of the pure operations, on bit patterns. Constant folding and the interpreter both
// come here, so they can't disagree. Floats follow the target on any host: a new NaN is positive
// and quiet, and otherwise the first signalling NaN among the operands wins, then the first quiet
// one.
#pragma once

#include "cc/ir/ir.h"

typedef enum {
    EVAL_OK,
    EVAL_POISON,    // a flag's promise is broken, or a shift or conversion is out of range
    EVAL_UNDEFINED, // division by zero, or of the least signed number by -1
} EvalStatus;

// An instruction without its arguments. Only the elements of the types matter.
typedef struct {
    Op op;
    unsigned flags;
    Cond cond;     // of a comparison
    Type type;     // of the result
    Type arg_type; // of the first argument
} EvalOp;

// `inst` has at least one argument and one result.
EvalOp eval_op_of(const Inst *inst);

// One lane of an operation that is OP_IS_LANEWISE. No argument is poison, and all bit patterns have
// zeros above their type's width. Poison comes with what the machine would give: a wrapped sum, a
// saturated conversion, or a value with all its bits shifted out.
EvalStatus eval_lane(EvalOp op, const uint64_t *args, uint64_t *result);

// Whether `eval_words` takes `op`: the pair operations, and those that start and end a loop.
bool eval_is_words_op(Op op);
// Gives the one or two results. Looks only at `op.op` and `op.cond`.
EvalStatus eval_words(EvalOp op, const uint64_t *args, uint64_t results[2]);

// Compares integers, pointers or floats, as `cond` says, that are `width` bits wide.
bool eval_compare(Cond cond, unsigned width, uint64_t a, uint64_t b);
