// The vector IR that the back end selects, which is all that the vectoriser makes. Each operation
// maps to about one instruction.
//
// Types. Data fills a register: 16 x i8, 8 x i16, 4 x i32, 8 x f16 or 4 x f32. A mask has 16, 8 or
// 4 lanes. A narrow vector (8 x i8, 4 x i8, 4 x i16, 4 x f16) lives in the low bits of wider lanes,
// with anything above. It comes from a load or gather, `trunc` (which is free), a saturating
// truncation to half the width, or `fptrunc`. It goes to a store or scatter, `sext`, `zext`,
// `fpext` or a widening multiply. An extension straight after a load is that load's widening form.
//
// Loops. A vector loop is one block, and all its vectors have one lane count:
//
//     preheader:  %count, %rounds = loop.elements %n, LANES   ; not 0, unless `may_be_empty`
//                 jump body(%count, ...)
//     body(%remaining, ...):
//                 %m = active_mask %remaining
//                 ...
//                 %next, %more = loop.end %remaining, LANES
//                 branch %more, body(%next, ...), exit
//
// Every access and reduction in it is masked by %m, or by `and %m, condition`. A vector that is
// used after the loop is updated by `select` on such a mask, with its old value last. Other vectors
// are computed in all lanes, and those past the end don't matter. The test for zero is an ordinary
// branch before the preheader. Outside such loops a mask may also be the constant true, as it is in
// a loop of whole vectors. That is an ordinary counted loop, and may have interleaved accesses.
//
// Operands. An invariant is a constant or a `splat` outside the loop; many instructions can take
// its scalar instead. Shifts are by a constant, a `splat` or a vector. Masks are combined by `and`,
// `or` and `xor`, and compared lanes have the mask's lane count. No `fcmp` tests `one`, `ueq`,
// `ord` or `uno`. The offsets of a gather or scatter are unsigned and fill a register.
//
// Alignment. A contiguous access to a whole register may have any alignment; the instruction is
// then the one for the element size that the alignment allows, under the same mask. All other
// accesses are aligned to their elements.
//
// Pairs of operations that should become one instruction, and are costed as such:
//     add(mul(x, splat), y), add(mul(x, y), splat)          multiply-accumulate
//     fma(fneg(x), y, z), fma with a splat as factor or addend
//     and(x, xor(y, -1)), or(x, xor(y, -1)), and(x, constant), or(x, constant)
//     sub(0, x), ssub_sat(0, x)                             negation
//     *trunc_sat(shift right by a constant, rounded or not) narrowing shift
//     fptosi(fmul(x, 2^k)), fmul(sitofp(x), 2^-k)           fixed-point conversion; unsigned too
//     shl_insert(x, a narrowing or a shift, half the width) narrowing into the top halves
//     select(mask, op(...), z)                              a predicated `op` into z
#pragma once

#include "cc/ir/ir.h"
#include "cc/ir/target.h"

// Whether a lane-wise operation has an instruction for operands of `type`, which fills a register.
bool vector_op_is_legal(const Target *target, Op op, Type type);

// Vector instructions in different pipes overlap by a cycle.
typedef enum { PIPE_SCALAR, PIPE_MEMORY, PIPE_INTEGER, PIPE_MULTIPLY, PIPE_COUNT } CostPipe;

// An estimate of the cycles that one run of `block` takes, whether scalar or vector.
unsigned block_cycles(const Block *block);
// The same for a loop of one block, whose counter, test and branch become the loop hardware's.
unsigned counted_block_cycles(const Block *block);
// The same for one instruction that overlaps with none; 0 if it folds into another.
unsigned inst_cycles(const Inst *inst, CostPipe *pipe);
// How many vectors must stay in registers throughout the block.
unsigned block_resident_vectors(const Block *block);
