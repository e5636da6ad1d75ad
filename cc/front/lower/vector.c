// Operators on GNU's vectors. One that fits a register is an IR vector, and gets a vector operation
// if the machine has it. All else is done lane by lane, and other vectors stay in memory as structs
// do, until the optimiser takes them apart.
#include "cc/front/lower/lowering.h"

static Place lane_place(Lowering *l, Operand vector, const CType *type, uint32_t lane) {
    return place_at(l, operand_place(l, vector, type), lane * ctype_size(type->base));
}

static Value *get_lane(Lowering *l, Operand vector, const CType *type, uint32_t lane) {
    if (type->in_register)
        return build_get_lane(&l->b, ir_type(type->base), vector.value, lane);
    return load_place(l, lane_place(l, vector, type, lane), type->base).value;
}

// One whose lanes are still to be set.
static Operand new_vector(Lowering *l, const CType *type) {
    if (type->in_register)
        return scalar_operand(const_undef(l->func, ir_type(type)));
    Place place = temporary_place(l, type);
    return (Operand){place.address, NULL, place.align};
}

static void set_lane(Lowering *l, Operand *vector, const CType *type, uint32_t lane, Value *value) {
    if (type->in_register)
        vector->value = build_set_lane(&l->b, vector->value, value, lane);
    else
        store_place(l, lane_place(l, *vector, type, lane), type->base, scalar_operand(value));
}

static bool has_instruction(const Lowering *l, ExprKind kind, const CType *type) {
    if (!type->in_register || kind == EXPR_DIV || kind == EXPR_REM)
        return false;
    if (ctype_size(type->base) > WORD_BYTES)
        return kind == EXPR_BIT_NOT || (kind >= EXPR_BIT_AND && kind <= EXPR_BIT_XOR);
    return !ctype_is_float(type->base) ||
           (l->ctx->target->float_vectors && !l->ctx->options.ieee_subnormals);
}

// On two scalars or two IR vectors. Signed lanes wrap.
static Value *operate(Lowering *l, const Expr *expr, Value *x, Value *y) {
    const CType *lane = expr->a->type->base;
    if (expr->kind == EXPR_BIT_NOT)
        return build_with_int(&l->b, OP_XOR, x, -1);
    if (expr->kind >= EXPR_EQ) {
        Type type = type_like(x->type, ir_type(expr->type->base));
        Value *holds = build_relation(l, expr->kind, lane, x, y);
        return build_select(&l->b, holds, const_int(l->func, type, -1),
                            const_int(l->func, type, 0));
    }
    Value *result = expr->kind == EXPR_NEG ? build_negation(l, lane, x)
                                           : build_arithmetic(l, expr->kind, lane, x, y);
    result->inst->flags &= (uint16_t)~FLAG_NSW;
    return result;
}

static Operand lower_lanewise(Lowering *l, const Expr *expr) {
    const CType *type = expr->a->type;
    Operand x = lower_expr(l, expr->a), y = expr->b ? lower_expr(l, expr->b) : x;
    l->b.loc = expr->loc;
    if (has_instruction(l, expr->kind, type))
        return scalar_operand(operate(l, expr, x.value, y.value));
    Operand result = new_vector(l, expr->type);
    for (uint32_t i = 0; i < type->count && has_room(l); i++) {
        Value *first = get_lane(l, x, type, i), *second = expr->b ? get_lane(l, y, type, i) : NULL;
        set_lane(l, &result, expr->type, i, operate(l, expr, first, second));
    }
    return result;
}

// From a scalar, or from a vector with as many lanes.
static Operand lower_vector_conversion(Lowering *l, const Expr *expr) {
    const CType *from = expr->a->type, *to = expr->type;
    Operand x = lower_expr(l, expr->a);
    l->b.loc = expr->loc;
    bool spreads = from->kind != CTYPE_VECTOR;
    if (spreads && to->in_register)
        return scalar_operand(build_splat(&l->b, x.value));
    if (!spreads && ir_type(from->base) == ir_type(to->base))
        return x;
    Operand result = new_vector(l, to);
    for (uint32_t i = 0; i < to->count && has_room(l); i++)
        set_lane(l, &result, to, i,
                 spreads ? x.value
                         : convert_scalar(l, get_lane(l, x, from, i), from->base, to->base));
    return result;
}

static Operand lower_vector_cast(Lowering *l, const Expr *expr) {
    Operand x = lower_expr(l, expr->a);
    if (expr->type->in_register)
        return scalar_operand(build_reinterpret(&l->b, ir_type(expr->type), x.value));
    return load_place(l, operand_place(l, x, expr->a->type), expr->type);
}

bool is_vector_operator(const Expr *expr) {
    if (expr->kind == EXPR_BIT_CAST && expr->a->type->kind == CTYPE_VECTOR)
        return true;
    return expr->type->kind == CTYPE_VECTOR && expr->kind >= EXPR_CONVERT && expr->kind <= EXPR_GE;
}

Operand lower_vector_operator(Lowering *l, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CONVERT: return lower_vector_conversion(l, expr);
    case EXPR_BIT_CAST: return lower_vector_cast(l, expr);
    default: return lower_lanewise(l, expr);
    }
}

// The sources are laid side by side in memory, and indexed there.
Operand lower_shuffle(Lowering *l, const Expr *expr) {
    const CType *type = expr->type;
    uint32_t sources = expr->call->count - 1, stride = ctype_size(type->base);
    Slot *slot = slot_new(l->func, sources * type->size, MAX_ACCESS_ALIGN, NULL);
    Place table = {slot->address, slot->align, .may_alias = true};
    for (uint32_t i = 0; i < sources; i++) {
        Operand source = lower_expr(l, expr->call->args[i]);
        store_place(l, place_at(l, table, i * type->size), type, source);
    }
    const Expr *chooser = expr->call->args[sources];
    Operand indices = lower_expr(l, chooser), result = new_vector(l, type);
    for (uint32_t i = 0; i < type->count && has_room(l); i++) {
        Value *index = resize_integer(l, get_lane(l, indices, chooser->type, i), TYPE_I32, false);
        index = build_with_int(&l->b, OP_AND, index, sources * type->count - 1);
        Value *offset = build_with_int(&l->b, OP_MUL, index, stride);
        Place lane = {build_binary(&l->b, OP_PTR_ADD, table.address, offset), stride,
                      .may_alias = true};
        set_lane(l, &result, type, i, load_place(l, lane, type->base).value);
    }
    return result;
}

Operand lower_picked_lanes(Lowering *l, const Expr *expr) {
    Expr *const *args = expr->call->args;
    Operand first = lower_expr(l, args[0]), second = lower_expr(l, args[1]);
    Operand result = new_vector(l, expr->type);
    for (uint32_t i = 0; i < expr->type->count && has_room(l); i++) {
        uint32_t index = (uint32_t)args[i + 2]->bits, split = args[0]->type->count;
        set_lane(l, &result, expr->type, i,
                 index < split ? get_lane(l, first, args[0]->type, index)
                               : get_lane(l, second, args[1]->type, index - split));
    }
    return result;
}

Value *lower_vector_initialiser(Lowering *l, const CType *type, const Initialiser *init) {
    const InitItem *items = init->items.items;
    if (init->items.count == 1 && items[0].size == type->size)
        return lower_scalar(l, items[0].value);
    Type vector = ir_type(type);
    uint32_t stride = type_bytes(type_element(vector));
    Value *lanes[FULL_VECTOR_BYTES] = {0};
    for (uint32_t i = 0; i < type_lanes(vector); i++)
        lanes[i] = const_bits(l->func, type_element(vector), 0);
    for (uint32_t i = 0; i < init->items.count; i++) {
        Value *value = lower_scalar(l, items[i].value), **into = &lanes[items[i].offset / stride];
        into[0] = value;
        for (unsigned word = 0; items[i].size > stride && word < 2; word++)
            into[word] = build_word_of(&l->b, value_to_bits(l, value), word);
    }
    bool is_uniform = true;
    for (uint32_t i = 1; i < type_lanes(vector); i++)
        is_uniform &= lanes[i] == lanes[0];
    return is_uniform ? build_splat(&l->b, lanes[0])
                      : inst_result(build_op(&l->b, OP_VECTOR, vector, lanes, type_lanes(vector)));
}
