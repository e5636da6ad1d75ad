// Interns nodes, and keeps arithmetic in normal form. Every rewrite here is an identity on whole
// numbers, so none needs to know a width.
#include "cc/vector/graph.h"

static bool nodes_alike(const Node *a, const Node *b) {
    return a->kind == b->kind && a->type == b->type && a->bits == b->bits &&
           a->is_signed == b->is_signed && a->op == b->op && a->flags == b->flags &&
           a->must_fuse == b->must_fuse && a->cond == b->cond && a->number == b->number &&
           a->bounds.low == b->bounds.low && a->bounds.high == b->bounds.high &&
           a->args[0] == b->args[0] && a->args[1] == b->args[1] && a->args[2] == b->args[2] &&
           a->members == b->members && a->value == b->value && a->access == b->access &&
           a->recurrence.start == b->recurrence.start && a->recurrence.step == b->recurrence.step;
}

Node *node_intern(Graph *graph, Node model) {
    uint64_t key =
        hash_mix(hash_mix(model.kind, (uint64_t)model.number), (uint64_t)model.bounds.low);
    key = hash_mix(key, model.value ? model.value->id : 0);
    model.is_carried = model.kind == NODE_CARRIED;
    model.is_invariant =
        (model.kind < NODE_INDUCTION || model.kind > NODE_PREVIOUS) && !model.must_fuse;
    for (unsigned i = 0; i < 3 && model.args[i]; i++) {
        key = hash_mix(key, model.args[i]->id);
        model.is_carried = model.is_carried || model.args[i]->is_carried;
        model.is_assumed = model.is_assumed || model.args[i]->is_assumed;
        model.is_invariant = model.is_invariant && model.args[i]->is_invariant;
    }
    Node *node;
    for (; (node = map_pointer(&graph->nodes, key)) != NULL; key++)
        if (nodes_alike(node, &model))
            return node;
    model.id = graph->count++;
    node = arena_copy(graph->arena, &model, sizeof model);
    map_slot(graph->arena, &graph->nodes, key)->pointer = node;
    return node;
}

Node *node_number(Graph *graph, int64_t number) {
    return node_intern(graph,
                       (Node){.kind = NODE_NUMBER, .number = number, .bounds = {number, number}});
}

static Node *read_with_sign(Graph *graph, Node model, bool is_signed) {
    Range range = model.range;
    model.is_signed = is_signed && range.smin < 0;
    model.bounds = model.is_signed ? (Bounds){range.smin, range.smax}
                                   : (Bounds){(int64_t)MIN(range.umin, INT64_MAX),
                                              (int64_t)MIN(range.umax, INT64_MAX)};
    return node_intern(graph, model);
}

Node *node_of_bits(Graph *graph, Node model, Type type) {
    model.bits = (uint8_t)type_bits(type);
    if (!type_is_float(type))
        return read_with_sign(graph, model, type != TYPE_I1);
    model.type = type;
    return node_intern(graph, model);
}

Node *node_invariant(Graph *graph, Value *value, Range range) {
    if (value_is_number(value) && !type_is_float(value->type))
        return node_number(graph, value_signed(value));
    return node_of_bits(graph, (Node){.kind = NODE_INVARIANT, .value = value, .range = range},
                        value->type);
}

static bool reads_bits(const Node *node) {
    return node->kind >= NODE_INVARIANT && node->kind < NODE_WRAP;
}

Node *node_bounded(Graph *graph, Node *node, Bounds bounds) {
    Node model = *node;
    model.bounds = bounds_meet(node->bounds, bounds);
    // An empty range means undefined behaviour, in a round that may never run.
    if (node->kind <= NODE_WRAP || model.bounds.low > model.bounds.high)
        return node;
    model.is_assumed = true;
    return node_intern(graph, model);
}

Node *node_unwrapped(Node *node, unsigned bits) {
    while (node->kind == NODE_WRAP && node->bits >= bits)
        node = node->args[0];
    return node;
}

Node *node_wrap(Graph *graph, Node *node, unsigned bits, bool is_signed) {
    if (node_fits(node, bits, is_signed))
        return node;
    node = node_unwrapped(node, bits);
    if (node_fits(node, bits, is_signed))
        return node;
    if (node_is_number(node) && (bits < 64 || is_signed)) {
        uint64_t kept = (uint64_t)node->number & low_bits(bits);
        return node_number(graph, is_signed ? sign_extend(kept, bits) : (int64_t)kept);
    }
    if (reads_bits(node) && node->bits == bits)
        return read_with_sign(graph, *node, is_signed);
    return node_intern(graph, (Node){.kind = NODE_WRAP,
                                     .bits = (uint8_t)bits,
                                     .is_signed = is_signed,
                                     .bounds = bounds_of_type(bits, is_signed),
                                     .args = {node}});
}

Node *node_with(Graph *graph, NodeKind kind, Node *a, int64_t number) {
    return node_binary(graph, kind, a, node_number(graph, number));
}

// (x op k) op y is (x op y) op k, for an operation that associates and commutes.
static Node *move_number_out(Graph *graph, NodeKind kind, Node *a, Node *b) {
    for (unsigned side = 0; side < 2; side++) {
        Node *inner = side == 0 ? a : b, *other = side == 0 ? b : a;
        int64_t number;
        if (!node_is_with(inner, kind, &number))
            continue;
        if (node_is_number(other)) {
            Node *both = node_with(graph, kind, other, number);
            return node_is_number(both) ? node_binary(graph, kind, inner->args[0], both) : NULL;
        }
        Node *rest = side == 0 ? node_binary(graph, kind, inner->args[0], other)
                               : node_binary(graph, kind, other, inner->args[0]);
        return node_with(graph, kind, rest, number);
    }
    return NULL;
}

static Node *simplify_sub(Graph *graph, Node *a, Node *b) {
    if (a == b)
        return node_number(graph, 0);
    if (node_is_number(b) && b->number != INT64_MIN)
        return node_with(graph, NODE_ADD, a, -b->number);
    if (node_is_number(a) && b->kind == NODE_SELECT && node_is_number(b->args[1]) &&
        node_is_number(b->args[2]))
        return node_select(graph, b->args[0], node_binary(graph, NODE_SUB, a, b->args[1]),
                           node_binary(graph, NODE_SUB, a, b->args[2]), 0);
    bool same_pair = (a->args[0] == b->args[0] && a->args[1] == b->args[1]) ||
                     (a->args[0] == b->args[1] && a->args[1] == b->args[0]);
    if (a->kind == NODE_MAX && b->kind == NODE_MIN && same_pair)
        return node_abs(graph, node_binary(graph, NODE_SUB, a->args[0], a->args[1]));
    // max(x, y) - y and x - min(x, y) are differences that stop at zero.
    for (unsigned i = 0; i < 2; i++) {
        if (a->kind == NODE_MAX && a->args[i] == b)
            return node_with(graph, NODE_MAX, node_binary(graph, NODE_SUB, a->args[1 - i], b), 0);
        if (b->kind == NODE_MIN && b->args[i] == a)
            return node_with(graph, NODE_MAX, node_binary(graph, NODE_SUB, a, b->args[1 - i]), 0);
    }
    return node_equals(a, 0) && b->kind == NODE_SUB
               ? node_binary(graph, NODE_SUB, b->args[1], b->args[0])
               : NULL;
}

static Node *simplify_shift_of_sum(Graph *graph, Node *term, int64_t addend, int64_t count) {
    unsigned scale;
    int64_t inner;
    if (node_is_scaled(term, &scale) && scale < count && addend % ((int64_t)1 << scale) == 0) {
        Node *sum = node_with(graph, NODE_ADD, term->args[0], addend / ((int64_t)1 << scale));
        return node_with(graph, NODE_SHR, sum, count - scale);
    }
    // Rounding in two steps.
    if (node_is_with(term, NODE_SHR, &inner) && inner + count < 63 &&
        addend == (int64_t)1 << (count - 1)) {
        Node *sum = node_with(graph, NODE_ADD, term->args[0], addend << inner);
        return node_with(graph, NODE_SHR, sum, inner + count);
    }
    return NULL;
}

static Node *simplify_shift(Graph *graph, Node *a, int64_t count) {
    unsigned scale;
    int64_t number;
    if (count == 0)
        return a;
    if (count < 0 || count > 62)
        return NULL;
    if (a->kind == NODE_WRAP && node_is_scaled(a->args[0], &scale) && scale < a->bits &&
        scale <= count) {
        Node *field = node_wrap(graph, a->args[0]->args[0], a->bits - scale, a->is_signed);
        return node_with(graph, NODE_SHR, field, count - scale);
    }
    if (node_is_scaled(a, &scale))
        return scale > count ? node_with(graph, NODE_MUL, a->args[0], (int64_t)1 << (scale - count))
                             : node_with(graph, NODE_SHR, a->args[0], count - scale);
    if (node_is_with(a, NODE_SHR, &number) && number + count < 64)
        return node_with(graph, NODE_SHR, a->args[0], number + count);
    if (node_is_with(a, NODE_MIN, &number) || node_is_with(a, NODE_MAX, &number))
        return node_binary(graph, a->kind, node_with(graph, NODE_SHR, a->args[0], count),
                           node_with(graph, NODE_SHR, a->args[1], count));
    return node_is_with(a, NODE_ADD, &number)
               ? simplify_shift_of_sum(graph, a->args[0], number, count)
               : NULL;
}

static Node *simplify_with_number(Graph *graph, NodeKind kind, Node *a, int64_t number) {
    uint64_t bits = (uint64_t)number;
    switch (kind) {
    case NODE_MUL:
        return number == 1    ? a
               : number == -1 ? node_binary(graph, NODE_SUB, node_number(graph, 0), a)
                              : NULL;
    case NODE_SHL:
        return number >= 0 && number < 63 ? node_with(graph, NODE_MUL, a, (int64_t)1 << number)
                                          : NULL;
    case NODE_SHR: return simplify_shift(graph, a, number);
    case NODE_DIV:
        return a->bounds.low >= 0 && is_power_of_two(bits)
                   ? node_with(graph, NODE_SHR, a, trailing_zeros(bits))
                   : NULL;
    case NODE_AND:
        if (number > 0 && is_power_of_two(bits + 1))
            return node_wrap(graph, a, bit_length(bits), false);
        return number == -1 ? a : NULL;
    case NODE_XOR:
        return number == -1  ? node_binary(graph, NODE_SUB, node_number(graph, -1), a)
               : number == 0 ? a
                             : NULL;
    case NODE_ADD:
    case NODE_OR: return number == 0 ? a : NULL;
    default: return NULL;
    }
}

static Node *simplify_extreme(Graph *graph, NodeKind kind, Node *a, Node *b) {
    if (a == b)
        return a;
    if (a->bounds.high <= b->bounds.low && a->bounds.high != INT64_MAX)
        return kind == NODE_MIN ? a : b;
    if (b->bounds.high <= a->bounds.low && b->bounds.high != INT64_MAX)
        return kind == NODE_MIN ? b : a;
    if (kind == NODE_MAX && (node_is_negation(a, b) || node_is_negation(b, a)))
        return node_abs(graph, a);
    for (unsigned i = 0; i < 2 && kind == NODE_MAX; i++) {
        Node *x = i == 0 ? a : b, *capped = i == 0 ? b : a;
        int64_t cap;
        if (node_is_with(capped, NODE_MIN, &cap) && cap >= x->bounds.high &&
            node_is_negation(x, capped->args[0]))
            return node_with(graph, NODE_MIN, node_abs(graph, x), cap);
    }
    return node_is_number(b) ? move_number_out(graph, kind, a, b) : NULL;
}

// `from + ((to - from) * w >> k)` is a blend, with weights w and 2^k - w, if w is at most 2^k. That
// form has tighter bounds, and is the cheaper if w is invariant.
static Node *simplify_interpolation(Graph *graph, Node *from, Node *change) {
    int64_t count, half = 0;
    if (!node_is_with(change, NODE_SHR, &count) || count > 16)
        return NULL;
    Node *product = change->args[0];
    product = node_is_with(product, NODE_ADD, &half) ? product->args[0] : product;
    if (product->kind != NODE_MUL)
        return NULL;
    Node *gap = product->args[0], *weight = product->args[1];
    int64_t total = (int64_t)1 << count;
    if (gap->kind != NODE_SUB || gap->args[1] != from || !weight->is_invariant ||
        !bounds_within(weight->bounds, (Bounds){0, total}) ||
        !bounds_within(bounds_join(from->bounds, gap->args[0]->bounds),
                       bounds_of_type(32 - (unsigned)count, true)))
        return NULL;
    Node *rest = node_binary(graph, NODE_SUB, node_number(graph, total), weight);
    Node *blend = node_binary(graph, NODE_ADD, node_binary(graph, NODE_MUL, gap->args[0], weight),
                              node_binary(graph, NODE_MUL, from, rest));
    return node_with(graph, NODE_SHR, node_with(graph, NODE_ADD, blend, half), count);
}

static Node *simplify(Graph *graph, NodeKind kind, Node *a, Node *b) {
    Node *simpler = node_is_number(b) ? simplify_with_number(graph, kind, a, b->number) : NULL;
    if (simpler)
        return simpler;
    switch (kind) {
    case NODE_ADD:
        if (b->kind == NODE_SUB && node_equals(b->args[0], 0))
            return node_binary(graph, NODE_SUB, a, b->args[1]);
        if ((simpler = simplify_interpolation(graph, a, b)) ||
            (simpler = simplify_interpolation(graph, b, a)))
            return simpler;
        return move_number_out(graph, kind, a, b);
    case NODE_MUL: return move_number_out(graph, kind, a, b);
    case NODE_SUB: return simplify_sub(graph, a, b);
    case NODE_MIN:
    case NODE_MAX: return simplify_extreme(graph, kind, a, b);
    default: return NULL;
    }
}

static bool is_truth(const Node *node) {
    return node->type == TYPE_I1 && node_is_number(node);
}

static Node *join_conditions(Graph *graph, NodeKind kind, Node *a, Node *b) {
    if (is_truth(a))
        return is_truth(b) && kind == NODE_XOR ? node_truth(graph, a != b)
               : is_truth(b)                   ? (a->number == (kind == NODE_AND) ? b : a)
                                               : join_conditions(graph, kind, b, a);
    if (is_truth(b) && kind == NODE_XOR)
        return b->number ? node_not(graph, a) : a;
    if (is_truth(b))
        return b->number == (kind == NODE_AND) ? a : b;
    if (a == b && kind != NODE_XOR)
        return a;
    return node_intern(graph, (Node){.kind = kind, .type = TYPE_I1, .args = {a, b}});
}

// Whether `rest` is a number less `weight`.
static bool is_complement(const Node *weight, const Node *rest, int64_t *total) {
    *total = weight->bounds.low + rest->bounds.high;
    if (rest->kind == NODE_SUB)
        return rest->args[1] == weight && node_equals(rest->args[0], *total);
    if (rest->kind == NODE_XOR)
        return rest->args[0] == weight && node_equals(rest->args[1], *total) &&
               is_power_of_two((uint64_t)*total + 1) && weight->bounds.high <= *total;
    const Inst *inst = rest->kind == NODE_INVARIANT && weight->kind == NODE_INVARIANT
                           ? value_inst(rest->value)
                           : NULL;
    if (!inst || rest->bits < 32 || weight->bounds.high > *total)
        return false;
    return inst->op == OP_SUB
               ? inst_arg(inst, 1) == weight->value && value_equals(inst_arg(inst, 0), *total)
               : inst->op == OP_XOR && inst_arg(inst, 0) == weight->value &&
                     value_equals(inst_arg(inst, 1), *total) &&
                     is_power_of_two((uint64_t)*total + 1);
}

// x * w + y * (total - w) lies between x and y, times the total.
static Bounds bounds_of_blend(const Node *a, const Node *b, Bounds bounds) {
    for (unsigned i = 0; i < 4 && a->kind == NODE_MUL && b->kind == NODE_MUL; i++) {
        const Node *first = a->args[i & 1], *second = b->args[i >> 1];
        Bounds x = a->args[~i & 1]->bounds, y = b->args[~i >> 1 & 1]->bounds;
        int64_t total;
        if (node_fits(first, 31, false) && node_fits(second, 31, false) &&
            (is_complement(first, second, &total) || is_complement(second, first, &total)))
            return bounds_meet(bounds,
                               bounds_of_operation(NODE_MUL,
                                                   (Bounds){MIN(x.low, y.low), MAX(x.high, y.high)},
                                                   (Bounds){total, total}));
    }
    return bounds;
}

Node *node_binary(Graph *graph, NodeKind kind, Node *a, Node *b) {
    if (a->type == TYPE_I1)
        return join_conditions(graph, kind, a, b);
    bool commutes = kind == NODE_ADD || kind == NODE_MUL || kind >= NODE_AND;
    if (commutes && (node_is_number(a) || (a->is_invariant && !b->is_invariant)) &&
        !node_is_number(b))
        return node_binary(graph, kind, b, a);
    Bounds bounds = bounds_of_operation(kind, a->bounds, b->bounds);
    if (kind == NODE_ADD)
        bounds = bounds_of_blend(a, b, bounds);
    if (bounds.low == bounds.high && bounds.low != INT64_MIN && bounds.high != INT64_MAX)
        return node_number(graph, bounds.low);
    if (kind == NODE_SHR && a->kind == NODE_WRAP && a->bits == 64 && b->bounds.low > 0 &&
        b->bounds.low < 64)
        bounds = bounds_of_type(64 - (unsigned)b->bounds.low, a->is_signed);
    Node *simpler = simplify(graph, kind, a, b);
    if (simpler)
        return node_bounded(graph, simpler, bounds);
    return node_intern(graph, (Node){.kind = kind, .bounds = bounds, .args = {a, b}});
}

Node *node_abs(Graph *graph, Node *node) {
    if (node->bounds.low >= 0)
        return node;
    if (node->kind == NODE_SUB && node_equals(node->args[0], 0))
        return node_abs(graph, node->args[1]);
    Bounds bounds = bounds_of_operation(NODE_ABS, node->bounds, node->bounds);
    return node_intern(graph, (Node){.kind = NODE_ABS, .bounds = bounds, .args = {node}});
}

Node *node_float(Graph *graph, Op op, unsigned flags, Node *a, Node *b, Node *c) {
    return node_of_bits(graph,
                        (Node){.kind = NODE_OPERATION, .op = op, .flags = flags, .args = {a, b, c}},
                        a->type);
}

Node *node_truth(Graph *graph, bool truth) {
    return node_intern(graph, (Node){.kind = NODE_NUMBER, .type = TYPE_I1, .number = truth});
}

Node *node_not(Graph *graph, Node *condition) {
    Node *a = condition->args[0], *b = condition->args[1];
    switch (condition->kind) {
    case NODE_NUMBER: return node_truth(graph, !condition->number);
    case NODE_COMPARE: return node_compare(graph, cond_invert(condition->cond), a, b);
    case NODE_XOR: return join_conditions(graph, NODE_XOR, a, node_not(graph, b));
    default:
        return join_conditions(graph, condition->kind == NODE_AND ? NODE_OR : NODE_AND,
                               node_not(graph, a), node_not(graph, b));
    }
}

Node *node_both(Graph *graph, Node *a, Node *b) {
    return a && b ? join_conditions(graph, NODE_AND, a, b) : a ? a : b;
}

Node *node_rebuild(Graph *graph, const Node *model, Node *const args[3]) {
    if (model->kind >= NODE_ADD && model->kind <= NODE_MAX)
        return node_binary(graph, model->kind, args[0], args[1]);
    if (model->kind == NODE_WRAP)
        return node_wrap(graph, args[0], model->bits, model->is_signed);
    if (model->kind == NODE_ABS)
        return node_abs(graph, args[0]);
    if (model->kind == NODE_COMPARE)
        return node_compare(graph, model->cond, args[0], args[1]);
    if (model->kind == NODE_SELECT)
        return node_select(graph, args[0], args[1], args[2], 0);
    Node copy = *model;
    copy.is_assumed = false;
    for (unsigned i = 0; i < 3; i++)
        copy.args[i] = args[i];
    return node_intern(graph, copy);
}
