// Local simplification: constant folding and the rules in simplify.rules.
//
// It leaves these canonical forms, on which other passes rely:
// - a constant is the right operand of a commutative operation or a comparison;
// - `sub x, c` is `add x, -c`, and a multiplication by a power of two is `shl`;
// - a comparison with a constant is strict (`slt`, `ugt`) or an equality;
// - constant offsets are outermost in a chain of `ptr_add`, or folded into the symbol;
// - a choice of the smaller, larger or absolute value is `smin`, `umax`, `abs` and so on;
// - no-wrap flags are kept wherever they stay true.
#pragma once

#include "cc/ir/build.h"
#include "cc/ir/context.h"

// Builds with folding: `simplified(ctx, build_binary(&b, OP_ADD, x, y))`. If `fresh` is the result
// of an instruction and has no use yet, gives the simplest equal value, and removes the instruction
// if that is another. No other instruction is removed.
Value *simplified(Context *ctx, Value *fresh);
// The whole of the `simplify` pass, control flow and dead code included.
void simplify_function(Context *ctx, Func *func);
// Removes the instruction if it is unused and has no effect, then its operands likewise.
void remove_if_dead(Inst *inst);
// The same, whatever its effect. Its results must be unused.
void remove_with_operands(Inst *inst);
