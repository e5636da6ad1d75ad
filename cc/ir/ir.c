#include "cc/ir/ir.h"

#include "cc/ir/edit.h"
#include "cc/support/floats.h"

// A function and the arena that it points to, which both outlast the contents.
typedef struct {
    Func func;
    Arena arena;
} OwnedFunc;

Func *func_new(Unit *unit, Symbol *symbol, const Signature *signature) {
    OwnedFunc *owned = NEW(unit->arena, OwnedFunc);
    Func *func = &owned->func;
    *func = (Func){.arena = &owned->arena, .unit = unit, .symbol = symbol, .signature = signature};
    symbol->body = func;
    symbol->flags |= SYMBOL_DEFINED;
    Block *entry = block_new(func, NULL);
    for (uint32_t i = 0; i < signature->param_count; i++)
        block_add_param(entry, signature->params[i].type);
    return func;
}

void func_free(Func *func) {
    if (func->symbol->body == func)
        func->symbol->body = NULL;
    arena_free(&func->analysis_arena);
    arena_free(&func->code_arena);
    arena_free(func->arena);
}

static Value *add_constant(Func *func, Value model) {
    Value *value = arena_copy(func->arena, &model, sizeof model);
    value->id = func->value_count++;
    return value;
}

Slot *slot_new(Func *func, uint32_t size, uint32_t align, const Name *name) {
    Slot *slot = NEW(func->arena, Slot);
    *slot = (Slot){.id = func->slots.count, .size = size, .align = align, .name = name};
    slot->address = add_constant(func, (Value){.type = TYPE_PTR, .kind = VALUE_SLOT, .slot = slot});
    vec_push(func->arena, &func->slots, slot);
    return slot;
}

static bool same_constant(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->type != b->type)
        return false;
    switch (a->kind) {
    case VALUE_NUMBER: return a->bits == b->bits;
    case VALUE_SYMBOL: return a->symbol == b->symbol && a->offset == b->offset;
    case VALUE_BLOCK: return a->block == b->block;
    default: return true;
    }
}

// Constants whose keys collide take the keys that follow.
static Value *intern(Func *func, Value model, uint64_t detail) {
    uint64_t key = hash_mix(hash_mix(model.kind, (uint64_t)model.type << 8), detail);
    for (;; key++) {
        MapValue *entry = map_slot(func->arena, &func->constants, key);
        if (!entry->pointer)
            entry->pointer = add_constant(func, model);
        if (same_constant(entry->pointer, &model))
            return entry->pointer;
    }
}

Value *const_bits(Func *func, Type type, uint64_t bits) {
    bits &= low_bits(type_bits(type));
    return intern(func, (Value){.type = type, .kind = VALUE_NUMBER, .bits = bits}, bits);
}

Value *const_int(Func *func, Type type, int64_t number) {
    return const_bits(func, type, (uint64_t)number);
}

Value *const_float(Func *func, Type type, double number) {
    return const_bits(func, type, float_to_bits(number, type_bits(type)));
}

Value *const_symbol(Func *func, Symbol *symbol, int32_t offset) {
    Value model = {.type = TYPE_PTR, .kind = VALUE_SYMBOL, .symbol = symbol, .offset = offset};
    return intern(func, model, (uint64_t)symbol->id << 32 | (uint32_t)offset);
}

Value *const_block(Block *block) {
    block->address_taken = true;
    Value model = {.type = TYPE_PTR, .kind = VALUE_BLOCK, .block = block};
    return intern(block->func, model, block->id);
}

Value *const_undef(Func *func, Type type) {
    return intern(func, (Value){.type = type, .kind = VALUE_UNDEF}, 0);
}

Symbol *inst_callee(const Inst *call) {
    const Value *callee = inst_arg(call, 0);
    bool is_direct = callee->kind == VALUE_SYMBOL && callee->offset == 0 &&
                     callee->symbol->kind == SYMBOL_FUNCTION;
    return is_direct ? callee->symbol : NULL;
}

static bool callee_has(const Inst *call, uint32_t flags) {
    const Symbol *callee = inst_callee(call);
    return callee && (callee->flags & flags);
}

static bool asm_touches_memory(const Assembly *assembly) {
    for (uint32_t i = 0; i < assembly->operand_count; i++)
        if (assembly->operands[i].role == ASM_MEMORY)
            return true;
    return assembly->clobbers_memory;
}

// An acquire or release orders other accesses, as if it read and wrote them all.
static bool orders_memory(const Inst *inst) {
    return op_has(inst->op, OP_HAS_ACCESS) && inst->access.ordering == ORDER_ACQUIRE_RELEASE;
}

bool inst_may_read(const Inst *inst) {
    if (inst->op == OP_CALL)
        return !callee_has(inst, SYMBOL_CONST);
    if (inst->op == OP_ASM)
        return asm_touches_memory(inst->assembly);
    return op_has(inst->op, OP_MAY_READ) || orders_memory(inst);
}

bool inst_may_write(const Inst *inst) {
    if (inst->op == OP_CALL)
        return !callee_has(inst, SYMBOL_CONST | SYMBOL_PURE);
    if (inst->op == OP_ASM)
        return asm_touches_memory(inst->assembly);
    return op_has(inst->op, OP_MAY_WRITE) || orders_memory(inst);
}

bool inst_has_effect(const Inst *inst) {
    if (inst->op == OP_CALL)
        return inst_may_write(inst) || callee_has(inst, SYMBOL_NO_RETURN);
    if (inst->op == OP_ASM)
        return inst->assembly->is_volatile || inst_may_write(inst);
    if (op_has(inst->op, OP_HAS_ACCESS) && (inst->access.is_volatile || inst->access.ordering))
        return true;
    return op_has(inst->op, OP_MAY_WRITE | OP_HAS_EFFECT | OP_IS_TERMINATOR);
}

bool inst_is_speculatable(const Inst *inst) {
    if (op_has(inst->op,
               OP_MAY_READ | OP_MAY_WRITE | OP_HAS_EFFECT | OP_IS_PINNED | OP_IS_TERMINATOR))
        return false;
    if (!op_has(inst->op, OP_MAY_TRAP))
        return true;
    const Value *divisor = inst_arg(inst, 1);
    return value_is_number(divisor) && divisor->bits != 0 && !value_equals(divisor, -1);
}

bool inst_is_unused(const Inst *inst) {
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (inst->results[i].uses)
            return false;
    return true;
}

bool inst_has_vectors(const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (type_is_vector(inst_arg(inst, i)->type))
            return true;
    return inst->result_count > 0 && type_is_vector(inst_result(inst)->type);
}
