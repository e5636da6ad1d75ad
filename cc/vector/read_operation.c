// Gives each IR operation its meaning on whole numbers. Operands are wrapped only where the
// operation looks at their high bits, or promises not to overflow.
#include "cc/vector/kernel.h"

#include "cc/ir/build.h"

enum { MAX_NESTED_CHOICES = 3 };

typedef struct {
    Kernel *kernel;
    Graph *graph;
    const Inst *inst;
    unsigned bits; // of the first argument
    Node *args[3];
} Operands;

// A comparison of a word with a number is read as such, since it bounds that word.
static Node *read_invariant_test(Kernel *kernel, Value *value, Range range) {
    const Inst *test = value_match(value, OP_ICMP);
    if (test && value_is_number(inst_arg(test, 1)) && cond_is_equality(test->cond) &&
        type_is_int(inst_arg(test, 0)->type) && type_bits(inst_arg(test, 0)->type) <= 32 &&
        inst_arg(test, 0)->type != TYPE_I1 && !value_equals(inst_arg(test, 1), 0))
        return kernel_read_operation(kernel, test);
    return node_compare(kernel->graph, COND_NE, node_invariant(kernel->graph, value, range),
                        node_number(kernel->graph, 0));
}

static bool is_extended_word(const Value *value) {
    return value->type == TYPE_I64 &&
           (value_match(value, OP_SEXT) || value_match(value, OP_ZEXT)) &&
           inst_arg(value->inst, 0)->type == TYPE_I32;
}

Node *kernel_node(Kernel *kernel, Value *value) {
    Node *node = map_pointer(&kernel->nodes, value->id);
    if (node)
        return node;
    Value *hoisted = map_pointer(&kernel->hoisted, value->id);
    value = hoisted ? hoisted : value;
    if (!loop_is_invariant(kernel->loop, value) || type_is_vector(value->type))
        return NULL;
    Range range =
        type_is_float(value->type) ? (Range){0} : range_at(value, kernel->loop->preheader);
    if (value->type == TYPE_I1 && value_is_number(value))
        return node_truth(kernel->graph, value->bits != 0);
    node = value->type == TYPE_I1    ? read_invariant_test(kernel, value, range)
           : is_extended_word(value) ? kernel_read_operation(kernel, value->inst)
                                     : node_invariant(kernel->graph, value, range);
    map_slot(kernel->graph->arena, &kernel->nodes, value->id)->pointer = node;
    return node;
}

static Node *operand(const Operands *in, unsigned index, bool is_signed) {
    return node_wrap(in->graph, in->args[index], in->bits, is_signed);
}

static Node *combine(const Operands *in, NodeKind kind, bool is_signed) {
    return node_binary(in->graph, kind, operand(in, 0, is_signed), operand(in, 1, is_signed));
}

static Node *shift_count(const Operands *in, unsigned index) {
    Node *count = operand(in, index, false);
    // A count that is too large gives poison, so any result will do.
    return node_is_number(count) || count->bounds.high < in->bits
               ? count
               : node_with(in->graph, NODE_MIN, count, in->bits - 1);
}

static Node *clamp(Graph *graph, Node *node, unsigned bits, bool is_signed) {
    Bounds bounds = bounds_of_type(bits, is_signed);
    return node_with(graph, NODE_MIN, node_with(graph, NODE_MAX, node, bounds.low), bounds.high);
}

static Node *shift_right(Graph *graph, Node *node, unsigned count, bool rounds) {
    Node *sum = rounds ? node_with(graph, NODE_ADD, node, (int64_t)1 << (count - 1)) : node;
    return node_with(graph, NODE_SHR, sum, count);
}

static Node *read_arithmetic(const Operands *in, NodeKind kind) {
    Graph *graph = in->graph;
    unsigned flags = in->inst->flags;
    bool is_signed = (flags & FLAG_NSW) != 0, promises = (flags & (FLAG_NSW | FLAG_NUW)) != 0;
    Node *a = promises ? operand(in, 0, is_signed) : in->args[0];
    Node *b = kind == NODE_SHL ? shift_count(in, 1)
              : promises       ? operand(in, 1, is_signed)
                               : in->args[1];
    Node *result = node_binary(graph, kind, a, b);
    return promises ? node_bounded(graph, result, bounds_of_type(in->bits, is_signed)) : result;
}

// NULL if the divisor is zero, or too large for its dividend.
static Node *divide_by_number(Graph *graph, Node *x, int64_t divisor) {
    if (divisor > INT32_MAX && node_fits(x, 32, false))
        return node_select(graph, node_compare(graph, COND_SGE, x, node_number(graph, divisor)),
                           node_number(graph, 1), node_number(graph, 0), 0);
    if (divisor == 0 || divisor > INT32_MAX || divisor < INT32_MIN)
        return NULL;
    Node *quotient = node_with(graph, NODE_DIV, x, divisor < 0 ? -divisor : divisor);
    return divisor < 0 ? node_with(graph, NODE_MUL, quotient, -1) : quotient;
}

static Node *read_division(const Operands *in, bool is_signed, bool wants_remainder) {
    Graph *graph = in->graph;
    Node *a = operand(in, 0, is_signed), *b = operand(in, 1, is_signed);
    Node *quotient = node_is_number(b) ? divide_by_number(graph, a, b->number)
                                       : kernel_divide_by_invariant(in->kernel, a, b);
    if (!quotient || !wants_remainder)
        return quotient;
    int64_t largest = MAX(b->bounds.high, -b->bounds.low) - 1;
    Node *remainder = node_binary(graph, NODE_SUB, a, node_binary(graph, NODE_MUL, quotient, b));
    return node_bounded(graph, remainder, (Bounds){a->bounds.low < 0 ? -largest : 0, largest});
}

static Node *read_comparison(const Operands *in) {
    Cond cond = in->inst->cond;
    if (in->args[0]->type == TYPE_I1) {
        Node *differ = node_binary(in->graph, NODE_XOR, in->args[0], in->args[1]);
        return cond == COND_NE ? differ : cond == COND_EQ ? node_not(in->graph, differ) : NULL;
    }
    bool is_signed = cond_is_signed(cond);
    if (cond_is_equality(cond)) {
        const Node *variable = node_is_number(in->args[0]) ? in->args[1] : in->args[0];
        is_signed = !node_fits(variable, in->bits, false) || in->bits >= 32;
    }
    return node_compare(in->graph, cond, operand(in, 0, is_signed), operand(in, 1, is_signed));
}

// An operation that stays as it is.
static Node *read_opaque(const Operands *in, Range range) {
    const Inst *inst = in->inst;
    Node model = {.kind = NODE_OPERATION,
                  .op = inst->op,
                  .flags = inst->flags & FLAGS_FAST_MATH,
                  .is_shared = inst->op == OP_FMUL && !value_has_one_use(inst_result(inst)),
                  .range = range,
                  .args = {in->args[0], in->args[1], in->args[2]}};
    return node_of_bits(in->graph, model, inst_result(inst)->type);
}

static Node *read_rotation(const Operands *in) {
    if (!node_is_number(in->args[1]))
        return NULL;
    Graph *graph = in->graph;
    int64_t count = in->args[1]->number & (in->bits - 1);
    Node *x = operand(in, 0, false);
    return node_binary(graph, NODE_OR, node_with(graph, NODE_SHR, x, count),
                       node_with(graph, NODE_SHL, x, in->bits - count));
}

static Node *read_byte_swap(Operands *in) {
    in->args[0] = operand(in, 0, false);
    if (in->bits != 32 || !node_fits(in->args[0], 16, false))
        return read_opaque(in, range_full(in->bits));
    Node model = {
        .kind = NODE_OPERATION, .op = OP_BSWAP, .range = range_full(16), .args = {in->args[0]}};
    return node_with(in->graph, NODE_SHL,
                     node_wrap(in->graph, node_of_bits(in->graph, model, TYPE_I16), 16, false), 16);
}

static Node *read_leading_zeros(Operands *in) {
    Node *x = in->args[0] = operand(in, 0, false);
    if (x->is_assumed || !node_fits(x, in->bits, false))
        return read_opaque(in, range_unsigned(0, in->bits, in->bits));
    return read_opaque(in,
                       range_unsigned(in->bits - bit_length((uint64_t)x->bounds.high),
                                      in->bits - bit_length((uint64_t)x->bounds.low), in->bits));
}

static Node *read_fixed_point(const Operands *in) {
    Graph *graph = in->graph;
    Op op = in->inst->op;
    unsigned bits = in->bits, result_bits = type_bits(inst_result(in->inst)->type);
    switch (op) {
    case OP_SMIN:
    case OP_UMIN: return combine(in, NODE_MIN, op == OP_SMIN);
    case OP_SMAX:
    case OP_UMAX: return combine(in, NODE_MAX, op == OP_SMAX);
    case OP_ABS: return node_abs(graph, operand(in, 0, true));
    case OP_SABD:
    case OP_UABD: return node_abs(graph, combine(in, NODE_SUB, op == OP_SABD));
    case OP_SMUL_WIDE:
    case OP_UMUL_WIDE: return combine(in, NODE_MUL, op == OP_SMUL_WIDE);
    case OP_STRUNC_SAT: return clamp(graph, operand(in, 0, true), result_bits, true);
    case OP_SUTRUNC_SAT: return clamp(graph, operand(in, 0, true), result_bits, false);
    case OP_UTRUNC_SAT: return clamp(graph, operand(in, 0, false), result_bits, false);
    default: break;
    }
    if (bits > 32)
        return NULL;
    switch (op) {
    case OP_ABS_SAT: return clamp(graph, node_abs(graph, operand(in, 0, true)), bits, true);
    case OP_SADD_SAT:
    case OP_UADD_SAT:
        return clamp(graph, combine(in, NODE_ADD, op == OP_SADD_SAT), bits, op == OP_SADD_SAT);
    case OP_SSUB_SAT:
    case OP_USUB_SAT:
        return clamp(graph, combine(in, NODE_SUB, op == OP_SSUB_SAT), bits, op == OP_SSUB_SAT);
    case OP_SHADD:
    case OP_UHADD: return shift_right(graph, combine(in, NODE_ADD, op == OP_SHADD), 1, false);
    case OP_SRHADD:
    case OP_URHADD: return shift_right(graph, combine(in, NODE_ADD, op == OP_SRHADD), 1, true);
    case OP_SMULH:
    case OP_SRMULH: return shift_right(graph, combine(in, NODE_MUL, true), bits, op == OP_SRMULH);
    case OP_UMULH:
        return shift_right(graph, node_wrap(graph, combine(in, NODE_MUL, false), 64, false), bits,
                           false);
    case OP_QDMULH:
    case OP_QRDMULH:
        return clamp(graph,
                     shift_right(graph, combine(in, NODE_MUL, true), bits - 1, op == OP_QRDMULH),
                     bits, true);
    default: return NULL;
    }
}

// Once only its low bits matter, a choice may turn out to be a clamp or an absolute value.
static Node *lift_narrowed(Graph *graph, Node *node, unsigned bits, unsigned depth) {
    if (node->kind != NODE_SELECT || node->is_carried || depth == 0)
        return node;
    Node *lifted =
        node_select(graph, node->args[0], lift_narrowed(graph, node->args[1], bits, depth - 1),
                    lift_narrowed(graph, node->args[2], bits, depth - 1), bits);
    return lifted->kind == NODE_SELECT ? node : lifted;
}

static Node *read_integer(Operands *in) {
    Graph *graph = in->graph;
    Op op = in->inst->op;
    Type type = inst_result(in->inst)->type;
    switch (op) {
    case OP_ADD: return read_arithmetic(in, NODE_ADD);
    case OP_PTR_ADD: return node_binary(graph, NODE_ADD, in->args[0], in->args[1]);
    case OP_SUB: return read_arithmetic(in, NODE_SUB);
    case OP_MUL: return read_arithmetic(in, NODE_MUL);
    case OP_SHL: return read_arithmetic(in, NODE_SHL);
    case OP_LSHR:
    case OP_ASHR:
        return node_binary(graph, NODE_SHR, operand(in, 0, op == OP_ASHR), shift_count(in, 1));
    case OP_SDIV:
    case OP_SREM: return read_division(in, true, op == OP_SREM);
    case OP_UDIV:
    case OP_UREM: return read_division(in, false, op == OP_UREM);
    case OP_ROTR: return read_rotation(in);
    case OP_ICMP: return read_comparison(in);
    case OP_BSWAP: return read_byte_swap(in);
    case OP_POPCOUNT: return node_popcount(graph, operand(in, 0, false));
    case OP_CLZ: return read_leading_zeros(in);
    case OP_BITREV:
        in->args[0] = operand(in, 0, false);
        return read_opaque(in, range_full(in->bits));
    case OP_SITOFP:
    case OP_UITOFP:
        in->args[0] = operand(in, 0, op == OP_SITOFP);
        return read_opaque(in, (Range){0});
    case OP_ZEXT:
    case OP_SEXT: return operand(in, 0, op == OP_SEXT);
    case OP_TRUNC:
        return type == TYPE_I1
                   ? node_compare(graph, COND_NE, node_wrap(graph, in->args[0], 1, false),
                                  node_number(graph, 0))
                   : lift_narrowed(graph, in->args[0], type_bits(type), MAX_NESTED_CHOICES);
    case OP_PTRTOINT:
    case OP_INTTOPTR: return in->args[0];
    case OP_BITCAST: return read_opaque(in, (Range){0});
    default: return read_fixed_point(in);
    }
}

static Node *multiply_by_reciprocal(Kernel *kernel, const Operands *in) {
    Builder b = builder_at_end(kernel->loop->preheader);
    Value *divisor = in->args[1]->value;
    Value *reciprocal = build_binary(&b, OP_FDIV, const_float(b.func, divisor->type, 1), divisor);
    return node_float(in->graph, OP_FMUL, in->inst->flags & FLAGS_FAST_MATH, in->args[0],
                      kernel_node(kernel, reciprocal), NULL);
}

static Node *read_float(Kernel *kernel, const Operands *in) {
    Op op = in->inst->op;
    Type type = inst_result(in->inst)->type;
    if (op != OP_FNEG && op != OP_FABS && op != OP_BITCAST && in->bits == 32)
        kernel->has_float_arithmetic = true;
    if (op == OP_FDIV && in->args[1]->kind == NODE_INVARIANT) {
        if (in->inst->flags & FLAG_RECIPROCAL)
            return multiply_by_reciprocal(kernel, in);
        if (kernel->ctx->target->float_vectors && in->bits <= 32 &&
            (!kernel->has_float_arithmetic || !kernel->ctx->options.ieee_subnormals))
            remark_advise(kernel->remark, "-freciprocal-math");
    }
    if (op == OP_FCMP) {
        Node model = *node_compare(in->graph, in->inst->cond, in->args[0], in->args[1]);
        model.flags = model.kind == NODE_COMPARE ? in->inst->flags & FLAGS_FAST_MATH : 0;
        return node_intern(in->graph, model);
    }
    return read_opaque(in, type_is_float(type) ? (Range){0} : range_full(type_bits(type)));
}

Node *kernel_read_operation(Kernel *kernel, const Inst *inst) {
    Graph *graph = kernel->graph;
    if ((!op_has(inst->op, OP_IS_LANEWISE) && inst->op != OP_PTR_ADD) ||
        type_is_vector(inst_result(inst)->type))
        return NULL;
    Operands in = {kernel, graph, inst, .bits = type_bits(inst_arg(inst, 0)->type)};
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!(in.args[i] = kernel_node(kernel, inst_arg(inst, i))))
            return NULL;
    switch (inst->op) {
    case OP_FREEZE: return in.args[0]->is_assumed ? NULL : in.args[0];
    case OP_SELECT:
        return node_select(graph, in.args[0], in.args[1], in.args[2],
                           type_bits(inst_result(inst)->type));
    case OP_AND: return node_binary(graph, NODE_AND, in.args[0], in.args[1]);
    case OP_OR: return node_binary(graph, NODE_OR, in.args[0], in.args[1]);
    case OP_XOR: return node_binary(graph, NODE_XOR, in.args[0], in.args[1]);
    default: break;
    }
    if (in.args[0]->type == TYPE_I1 && (inst->op == OP_ZEXT || inst->op == OP_SEXT))
        return node_select(graph, in.args[0], node_number(graph, inst->op == OP_ZEXT ? 1 : -1),
                           node_number(graph, 0), 0);
    if (in.args[0]->type == TYPE_I1)
        return inst->op == OP_ICMP ? read_comparison(&in) : NULL;
    return type_is_float(in.args[0]->type) ? read_float(kernel, &in) : read_integer(&in);
}
