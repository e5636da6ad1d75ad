// What a single instruction does, beyond the questions that ir.h answers.
#pragma once

#include "cc/ir/ir.h"

// Neither volatile nor atomic, and so free to be merged, moved or dropped.
static inline bool access_is_plain(MemAccess access) {
    return !access.is_volatile && access.ordering == ORDER_NONE;
}

static inline bool inst_is_plain_load_or_store(const Inst *inst) {
    return (inst->op == OP_LOAD || inst->op == OP_STORE) && access_is_plain(inst->access);
}

static inline bool inst_is_volatile_access(const Inst *inst) {
    return op_has(inst->op, OP_HAS_ACCESS) && inst->access.is_volatile;
}

static inline bool inst_is_block_copy(const Inst *inst) {
    return inst->op == OP_MEMCPY || inst->op == OP_MEMMOVE;
}

static inline bool inst_is_block_operation(const Inst *inst) {
    return inst_is_block_copy(inst) || inst->op == OP_MEMSET;
}

// What a load gives, or a store or `memset` is given. Not for copies or exclusive accesses.
static inline Value *inst_accessed_value(const Inst *inst) {
    return op_has(inst->op, OP_MAY_READ) ? inst_result(inst) : inst_arg(inst, 1);
}

static inline Type inst_accessed_type(const Inst *inst) {
    return inst_accessed_value(inst)->type;
}

// Whether it may end the program, jump out with `longjmp`, or wait for ever.
static inline bool inst_may_not_return(const Inst *inst) {
    return (inst->op == OP_CALL || inst->op == OP_ASM || inst->op == OP_TRAP) &&
           inst_has_effect(inst);
}
