// Makes instructions at a cursor. Nothing is folded or checked here.
#pragma once

#include "cc/ir/edit.h"

typedef struct {
    Func *func;
    Block *block;
    Inst *before; // NULL appends to the block
    SourceLoc loc;
} Builder;

static inline Builder builder_before(Inst *inst) {
    return (Builder){inst->block->func, inst->block, inst, inst->loc};
}

// Before the block's terminator, if it has one.
static inline Builder builder_at_end(Block *block) {
    return block_is_terminated(block) ? builder_before(block->last)
                                      : (Builder){block->func, block, NULL, 0};
}

// The general form. Set `flags`, `cond`, `access` and the like on the result.
Inst *build_inst(Builder *b, Op op, Value *const *args, uint32_t arg_count, const Type *types,
                 uint32_t result_count);
// The same with one result of `type`, or none for TYPE_VOID.
Inst *build_op(Builder *b, Op op, Type type, Value *const *args, uint32_t arg_count);
// BUILD(b, OP_FMA, type, x, y, z) gives the instruction.
#define BUILD(b, op, type, ...)                                                                    \
    build_op(b, op, type, (Value *[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((Value *[]){__VA_ARGS__})))
// A copy of `model`, which may be in another function, with other arguments and without edges.
Inst *build_like(Builder *b, const Inst *model, Value *const *args);

// The result has the type of `x`.
Value *build_unary(Builder *b, Op op, Value *x);
Value *build_binary(Builder *b, Op op, Value *x, Value *y);
Value *build_flagged(Builder *b, Op op, unsigned flags, Value *x, Value *y);
Value *build_with_int(Builder *b, Op op, Value *x, int64_t y);
// For conversions, and any other operation on one argument whose result has its own type.
Value *build_convert(Builder *b, Op op, Type type, Value *x);
// Extends or truncates an integer, if it is not yet of `type`.
Value *build_resize(Builder *b, Type type, Value *x, bool is_signed);
// An `icmp` or `fcmp`, as the condition says.
Value *build_compare(Builder *b, Cond cond, Value *x, Value *y);
Value *build_select(Builder *b, Value *condition, Value *if_true, Value *if_false);
// A pointer `bytes` further on within the same object, which for 0 is `pointer` itself.
Value *build_offset(Builder *b, Value *pointer, int32_t bytes);
Value *build_load(Builder *b, Type type, Value *address, MemAccess access);
Inst *build_store(Builder *b, Value *address, Value *data, MemAccess access);
Inst *build_call(Builder *b, const Signature *signature, Value *callee, Value *const *args);

// Terminators. Give their edges arguments with `edge_add_arg`.
Edge *build_jump(Builder *b, Block *to);
Inst *build_branch(Builder *b, Value *condition, Block *if_true, Block *if_false);
// Add cases with `edge_new`, and set each one's `case_value`.
Inst *build_switch(Builder *b, Value *selector, Block *otherwise);
