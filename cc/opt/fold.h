// What one instruction can be simplified to, looking only at the definitions of its operands.
#pragma once

#include "cc/opt/rules.h"

extern const RuleSet simplify_rules;

// A value equal to the instruction's only result, or NULL. Any new instructions stand just before
// it. Its operands may be exchanged meanwhile. Vector instructions are left alone.
Value *fold_inst(Rewriter *r, Inst *inst);
// The part of that which deals with vectors. `is_late` is for after `legalise`.
Value *fold_vector(Inst *inst, bool is_late);

// What a load from a constant address must give, or NULL.
Value *fold_load(Func *func, Type type, const Value *address);
// A call of the C library or a block operation that needs less work. Says whether it replaced it.
bool fold_call(Context *ctx, Inst *call);
bool fold_block_operation(Inst *inst);
// The operations on pairs of words that `legalise` leaves. Says whether it replaced it.
bool fold_pair(const Target *target, Inst *inst);
