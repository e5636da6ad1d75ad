// Makes the vector instructions of a plan, each once and as far out as its operands allow.
#include "cc/vector/widen.h"

#include "cc/ir/eval.h"
#include "cc/vector/legal.h"

Value *widen_fail(Widener *w, const char *obstacle) {
    if (!w->plan->obstacle)
        w->plan->obstacle = obstacle;
    return NULL;
}

Block *widen_new_block(Widener *w) {
    Block *block = block_new(w->func, NULL);
    vec_push(w->arena, &w->plan->blocks, block);
    return block;
}

unsigned widen_carry(Widener *w, Value *start) {
    vec_push(w->arena, &w->carried,
             (Carried){block_add_param(w->header, start->type), start, NULL});
    return w->carried.count - 1;
}

Value *widen_expand(Widener *w, const Poly *poly, Type type) {
    return scev_expand(w->kernel->scev, poly, type, w->kernel->loop->preheader);
}

static Value *make(Widener *w, Op op, Type type, Cond cond, Value *const args[3]) {
    uint32_t count = args[2] ? 3 : args[1] ? 2 : 1;
    uint64_t key = hash_mix(hash_mix(op, type), cond);
    for (uint32_t i = 0; i < count; i++)
        key = hash_mix(key, args[i]->id);
    Inst *inst = map_pointer(&w->made, key);
    bool is_same = inst && inst->op == op && inst_result(inst)->type == type && inst->cond == cond;
    for (uint32_t i = 0; is_same && i < count; i++)
        is_same = inst_arg(inst, i) == args[i];
    if (!is_same) {
        inst = build_op(widen_place_for(w, args, type_is_mask(type)), op, type, args, count);
        inst->cond = cond;
        map_slot(w->arena, &w->made, key)->pointer = inst;
    }
    return inst_result(inst);
}

Value *lanes_splat(Widener *w, Value *scalar) {
    if (!scalar)
        return NULL;
    Type type = type_vector(scalar->type, w->lanes);
    if (value_is_number(scalar))
        return const_bits(w->func, type, scalar->bits);
    return make(w, OP_SPLAT, type, 0, (Value *[]){scalar, NULL, NULL});
}

Value *splat_scalar(const Widener *w, Value *vector) {
    if (vector && value_is_number(vector))
        return const_bits(w->func, type_element(vector->type), vector->bits);
    const Inst *splat = vector ? value_match(vector, OP_SPLAT) : NULL;
    return splat ? inst_arg(splat, 0) : NULL;
}

static Value *lanes_on_scalars(Widener *w, Op op, Type type, Value *const args[3]) {
    Value *scalars[3] = {NULL};
    uint64_t numbers[3] = {0}, result;
    bool all_numbers = true;
    for (unsigned i = 0; i < 3 && args[i]; i++) {
        if (!(scalars[i] = splat_scalar(w, args[i])))
            return NULL;
        all_numbers = all_numbers && value_is_number(scalars[i]);
        numbers[i] = all_numbers ? scalars[i]->bits : 0;
    }
    if (all_numbers &&
        eval_lane((EvalOp){op, 0, 0, type, args[0]->type}, numbers, &result) == EVAL_OK)
        return const_bits(w->func, type, result);
    if (type_is_mask(type) || type_bytes(type) * 8 != w->lanes * w->width || type != args[0]->type)
        return NULL;
    return lanes_splat(w, make(w, op, type_element(type), 0, scalars));
}

Value *lanes_op(Widener *w, Op op, Type type, Value *a, Value *b, Value *c) {
    Value *args[] = {a, b, c};
    for (int i = 0; i < op_table[op].arg_count; i++)
        if (!args[i])
            return NULL;
    bool is_lanewise = op_has(op, OP_IS_LANEWISE);
    Value *folded = is_lanewise && op != OP_SELECT ? lanes_on_scalars(w, op, type, args) : NULL;
    if (folded)
        return folded;
    if (is_lanewise && op_table[op].shape != SHAPE_CONVERT &&
        !vector_op_is_legal(w->kernel->ctx->target, op, type))
        return widen_fail(w, arena_printf(w->arena, "'%s' has no vector form", op_table[op].text));
    if (op_has(op, OP_IS_COMMUTATIVE) && splat_scalar(w, a)) {
        args[0] = b;
        args[1] = a;
    }
    return make(w, op, type, 0, args);
}

Value *lanes_binary(Widener *w, Op op, Value *a, Value *b) {
    return a ? lanes_op(w, op, a->type, a, b, NULL) : NULL;
}

Value *lanes_with(Widener *w, Op op, Value *a, int64_t number) {
    bool is_shift = op == OP_SHL || op == OP_LSHR || op == OP_ASHR;
    if (!a || (number == 0 && (is_shift || op == OP_ADD)))
        return a;
    return lanes_binary(w, op, a, const_int(w->func, a->type, number));
}

Value *lanes_compare(Widener *w, Cond cond, Value *a, Value *b) {
    Op op = cond & COND_IS_FLOAT ? OP_FCMP : OP_ICMP;
    if (!a || !b)
        return NULL;
    if (!vector_op_is_legal(w->kernel->ctx->target, op, a->type))
        return widen_fail(w, "its floats can't be compared in vectors");
    return make(w, op, type_like(a->type, TYPE_I1), cond, (Value *[]){a, b, NULL});
}

Value *lanes_extension(Widener *w, Value *vector, unsigned bits, bool is_signed) {
    if (!vector || bits >= w->width)
        return vector;
    if (bits >= 8 && bits * 2 == w->width && !splat_scalar(w, vector)) {
        Value *half = lanes_op(w, OP_TRUNC, type_like(w->ints, type_int(bits)), vector, NULL, NULL);
        return lanes_op(w, is_signed ? OP_SEXT : OP_ZEXT, w->ints, half, NULL, NULL);
    }
    if (!is_signed)
        return lanes_with(w, OP_AND, vector, (int64_t)low_bits(bits));
    return lanes_with(w, OP_ASHR, lanes_with(w, OP_SHL, vector, w->width - bits), w->width - bits);
}

Value *widen_scalar(Widener *w, const Node *node, Type type) {
    if (node_is_number(node))
        return const_int(w->func, type, node->number);
    if (node->kind != NODE_INVARIANT)
        return NULL;
    Value *value = node->value;
    if (value->type == TYPE_PTR)
        value = make(w, OP_PTRTOINT, TYPE_I32, 0, (Value *[]){value, NULL, NULL});
    if (value->type == type)
        return value;
    Op op = type_bits(type) < node->bits ? OP_TRUNC : node->is_signed ? OP_SEXT : OP_ZEXT;
    return make(w, op, type, 0, (Value *[]){value, NULL, NULL});
}
