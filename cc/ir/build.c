#include "cc/ir/build.h"

static Inst *place(Builder *b, Inst *inst) {
    inst->loc = b->loc;
    inst_place(inst, b->block, b->before);
    return inst;
}

Inst *build_inst(Builder *b, Op op, Value *const *args, uint32_t arg_count, const Type *types,
                 uint32_t result_count) {
    Inst *inst = inst_new(b->func, op, arg_count, result_count);
    for (uint32_t i = 0; i < arg_count; i++)
        inst_set_arg(inst, i, args[i]);
    for (uint32_t i = 0; i < result_count; i++)
        inst->results[i].type = types[i];
    return place(b, inst);
}

Inst *build_op(Builder *b, Op op, Type type, Value *const *args, uint32_t arg_count) {
    return build_inst(b, op, args, arg_count, &type, type != TYPE_VOID);
}

Inst *build_like(Builder *b, const Inst *model, Value *const *args) {
    Inst *inst = inst_new(b->func, model->op, model->arg_count, model->result_count);
    Inst fresh = *inst;
    *inst = *model;
    inst->id = fresh.id;
    inst->block = NULL;
    inst->args = fresh.args;
    inst->results = fresh.results;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        inst_set_arg(inst, i, args[i]);
    for (uint32_t i = 0; i < inst->result_count; i++)
        inst->results[i].type = model->results[i].type;
    inst_place(inst, b->block, b->before);
    return inst;
}

Value *build_unary(Builder *b, Op op, Value *x) {
    return build_convert(b, op, x->type, x);
}

Value *build_binary(Builder *b, Op op, Value *x, Value *y) {
    return build_flagged(b, op, 0, x, y);
}

Value *build_flagged(Builder *b, Op op, unsigned flags, Value *x, Value *y) {
    Inst *inst = BUILD(b, op, x->type, x, y);
    inst->flags = (uint16_t)flags;
    return inst_result(inst);
}

Value *build_with_int(Builder *b, Op op, Value *x, int64_t y) {
    return build_binary(b, op, x, const_int(b->func, x->type, y));
}

Value *build_convert(Builder *b, Op op, Type type, Value *x) {
    return inst_result(BUILD(b, op, type, x));
}

Value *build_resize(Builder *b, Type type, Value *x, bool is_signed) {
    if (x->type == type)
        return x;
    Op widen = is_signed ? OP_SEXT : OP_ZEXT;
    return build_convert(b, type_bits(type) < type_bits(x->type) ? OP_TRUNC : widen, type, x);
}

Value *build_compare(Builder *b, Cond cond, Value *x, Value *y) {
    Op op = cond & COND_IS_FLOAT ? OP_FCMP : OP_ICMP;
    Inst *inst = BUILD(b, op, type_like(x->type, TYPE_I1), x, y);
    inst->cond = cond;
    return inst_result(inst);
}

Value *build_select(Builder *b, Value *condition, Value *if_true, Value *if_false) {
    return inst_result(BUILD(b, OP_SELECT, if_true->type, condition, if_true, if_false));
}

Value *build_offset(Builder *b, Value *pointer, int32_t bytes) {
    if (bytes == 0)
        return pointer;
    Value *offset = const_int(b->func, TYPE_I32, bytes);
    return build_flagged(b, OP_PTR_ADD, FLAG_INBOUNDS, pointer, offset);
}

Value *build_load(Builder *b, Type type, Value *address, MemAccess access) {
    Inst *inst = BUILD(b, OP_LOAD, type, address);
    inst->access = access;
    return inst_result(inst);
}

Inst *build_store(Builder *b, Value *address, Value *data, MemAccess access) {
    Inst *inst = BUILD(b, OP_STORE, TYPE_VOID, address, data);
    inst->access = access;
    return inst;
}

Inst *build_call(Builder *b, const Signature *signature, Value *callee, Value *const *args) {
    Inst *inst = inst_new(b->func, OP_CALL, signature->param_count + 1, signature->result_count);
    inst->signature = signature;
    inst_set_arg(inst, 0, callee);
    for (uint32_t i = 0; i < signature->param_count; i++)
        inst_set_arg(inst, i + 1, args[i]);
    for (uint32_t i = 0; i < signature->result_count; i++)
        inst->results[i].type = signature->results[i].type;
    return place(b, inst);
}

Edge *build_jump(Builder *b, Block *to) {
    build_op(b, OP_JUMP, TYPE_VOID, NULL, 0);
    return edge_new(b->block, to);
}

Inst *build_branch(Builder *b, Value *condition, Block *if_true, Block *if_false) {
    Inst *inst = BUILD(b, OP_BRANCH, TYPE_VOID, condition);
    edge_new(b->block, if_true);
    edge_new(b->block, if_false);
    return inst;
}

Inst *build_switch(Builder *b, Value *selector, Block *otherwise) {
    Inst *inst = BUILD(b, OP_SWITCH, TYPE_VOID, selector);
    edge_new(b->block, otherwise);
    return inst;
}
