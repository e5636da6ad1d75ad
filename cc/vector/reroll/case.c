#include "cc/vector/reroll/case.h"

enum { MAX_DEPTH = 4 };

static int64_t last_of(const Case *c, Line line) {
    return line.base + line.slope * c->span;
}

bool case_line(const Case *c, const Poly *poly, bool is_signed, Line *line) {
    Recurrence parts;
    if (!poly || poly->bits > 32 || (poly->count > 0 && !c->size) ||
        !poly_split(&c->scev->table, poly, c->loop, &parts) || !poly_is_constant(parts.start) ||
        !poly_is_constant(parts.step))
        return false;
    *line = (Line){is_signed ? poly_signed(parts.start) : (int64_t)parts.start->constant,
                   poly_signed(parts.step)};
    int64_t least = is_signed ? -((int64_t)1 << (poly->bits - 1)) : 0, last = last_of(c, *line);
    return last >= least && last <= least + (int64_t)low_bits(poly->bits);
}

const Poly *case_poly_of_line(const Case *c, Line line, unsigned bits) {
    PolyTable *table = &c->scev->table;
    const Poly *q = poly_round(table, c->loop, bits);
    return poly_offset(table, poly_scale(table, q, c->span > 0 ? line.slope : 0), line.base);
}

// Replaces a multiple of the size, if `poly` has one of its first term.
static const Poly *eliminate_size(const Case *c, const Poly *poly) {
    PolyTable *table = &c->scev->table;
    if (!poly || !c->size || poly->bits > 32)
        return poly;
    const Poly *size = poly_truncate(table, c->size, poly->bits);
    for (unsigned i = 0; size && size->count > 0 && i < poly->count; i++) {
        const Term *pivot = &size->terms[0], *term = &poly->terms[i];
        int64_t unit = sign_extend(pivot->coefficient, poly->bits);
        int64_t coefficient = sign_extend(term->coefficient, poly->bits);
        if (memcmp(pivot->factors, term->factors, sizeof term->factors) != 0 ||
            coefficient % unit != 0)
            continue;
        const Poly *equal = case_poly_of_line(c, (Line){c->first, c->step}, poly->bits);
        return poly_add(table, poly,
                        poly_scale(table, poly_sub(table, equal, size), coefficient / unit));
    }
    return poly;
}

static unsigned outcome_of(int64_t difference) {
    return difference < 0 ? WHEN_LESS : difference > 0 ? WHEN_GREATER : WHEN_EQUAL;
}

// Pointers that are compared lie in one object, so their difference decides.
static const Poly *fold_comparison(const Case *c, EvalOp op, const Poly *x, const Poly *y) {
    PolyTable *table = &c->scev->table;
    Line left, right = {0};
    bool is_signed = cond_is_signed(op.cond);
    if (!case_line(c, x, is_signed, &left) || !case_line(c, y, is_signed, &right)) {
        const Poly *gap = eliminate_size(c, poly_sub(table, x, y));
        right = (Line){0};
        if ((!cond_is_equality(op.cond) && op.arg_type != TYPE_PTR) ||
            !case_line(c, gap, true, &left))
            return NULL;
    }
    unsigned outcomes =
        outcome_of(left.base - right.base) | outcome_of(last_of(c, left) - last_of(c, right));
    if (outcomes == (WHEN_LESS | WHEN_GREATER))
        outcomes |= WHEN_EQUAL;
    unsigned holds = outcomes & op.cond;
    return holds == 0 || holds == outcomes ? poly_constant(table, 1, holds != 0) : NULL;
}

static const Poly *fold_extreme(const Case *c, EvalOp op, const Poly *x, const Poly *y) {
    op.cond = op.op == OP_SMIN || op.op == OP_SMAX ? COND_SLE : COND_ULE;
    bool takes_less = op.op == OP_SMIN || op.op == OP_UMIN;
    if (poly_equals(fold_comparison(c, op, x, y), 1))
        return takes_less ? x : y;
    if (poly_equals(fold_comparison(c, op, y, x), 1))
        return takes_less ? y : x;
    return NULL;
}

static const Poly *fold_division(const Case *c, Op op, const Poly *x, int64_t divisor) {
    bool truncates = op == OP_SDIV || op == OP_SREM;
    Line line;
    if (divisor <= 0 || !case_line(c, x, truncates || op == OP_ASHR, &line) ||
        line.slope % divisor != 0 || (truncates && (line.base < 0) != (last_of(c, line) < 0)))
        return NULL;
    int64_t rest = line.base % divisor;
    rest += rest < 0 && !truncates ? divisor : 0;
    Line quotient = {(line.base - rest) / divisor, line.slope / divisor};
    return case_poly_of_line(c, op == OP_SREM || op == OP_UREM ? (Line){rest, 0} : quotient,
                             x->bits);
}

// The bits of a line below the lowest one of its slope are constant.
static const Poly *fold_bits(const Case *c, Op op, const Poly *x, uint64_t mask) {
    Line line;
    if (!case_line(c, x, false, &line) || line.slope == 0)
        return NULL;
    uint64_t base = (uint64_t)line.base, most = MAX(base, (uint64_t)last_of(c, line));
    uint64_t varying = low_bits(bit_length(most)) & ~low_bits(trailing_zeros((uint64_t)line.slope));
    uint64_t result = op == OP_AND ? base & mask : op == OP_OR ? base | mask : base ^ mask;
    if ((mask & varying) == 0)
        return case_poly_of_line(c, (Line){(int64_t)result, op == OP_AND ? 0 : line.slope},
                                 x->bits);
    return op == OP_AND && (mask & varying) == varying
               ? case_poly_of_line(c, (Line){(int64_t)result, line.slope}, x->bits)
               : NULL;
}

static const Poly *fold_with_constant(const Case *c, Op op, const Poly *x, const Poly *y) {
    int64_t power = y->constant < MIN(x->bits, 63U) ? (int64_t)1 << y->constant : 0;
    switch (op) {
    case OP_SHL: return power ? poly_scale(&c->scev->table, x, power) : NULL;
    case OP_LSHR:
    case OP_ASHR: return fold_division(c, op, x, power);
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return fold_division(c, op, x, poly_signed(y));
    case OP_AND:
    case OP_OR:
    case OP_XOR: return fold_bits(c, op, x, y->constant);
    default: return NULL;
    }
}

static const Poly *fold(const Case *c, EvalOp op, const Poly *x, const Poly *y) {
    PolyTable *table = &c->scev->table;
    unsigned bits = type_bits(op.type);
    Line line;
    switch (op.op) {
    case OP_ADD:
    case OP_PTR_ADD: return poly_add(table, x, y);
    case OP_SUB: return poly_sub(table, x, y);
    case OP_MUL: return poly_mul(table, x, y);
    case OP_TRUNC:
    case OP_PTRTOINT: return poly_truncate(table, x, bits);
    case OP_ZEXT:
    case OP_SEXT:
        return case_line(c, x, op.op == OP_SEXT, &line) ? case_poly_of_line(c, line, bits) : NULL;
    case OP_ICMP: return fold_comparison(c, op, x, y);
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: return fold_extreme(c, op, x, y);
    default: break;
    }
    if (!poly_is_constant(y))
        return NULL;
    uint64_t result;
    op.flags = 0;
    if (poly_is_constant(x) &&
        eval_lane(op, (uint64_t[]){x->constant, y->constant}, &result) == EVAL_OK)
        return poly_constant(table, bits, result);
    return fold_with_constant(c, op.op, x, y);
}

const Poly *case_fold(const Case *c, EvalOp op, const Poly *x, const Poly *y) {
    return x ? eliminate_size(c, fold(c, op, x, y)) : NULL;
}

static const Poly *apply(const Case *c, const Poly *poly, const Poly *round, unsigned depth);

// What an operation that scalar evolution leaves alone comes to, or NULL.
static const Poly *fold_atom(const Case *c, const Atom *atom, unsigned depth) {
    const Inst *inst = atom->value ? value_inst(atom->value) : NULL;
    const Poly *left = atom->left, *right = atom->right;
    if (!c->size || depth == MAX_DEPTH || (!inst && !left))
        return NULL;
    EvalOp op = {.op = atom->op, .type = type_int(atom->bits)};
    if (inst) {
        if (!op_has(inst->op, OP_IS_LANEWISE) || inst->arg_count != 2 ||
            (inst->op != OP_ICMP && !value_is_number(inst_arg(inst, 1))))
            return NULL;
        op = eval_op_of(inst);
        left = scev_at(c->scev, inst_arg(inst, 0), inst->block);
        right = scev_at(c->scev, inst_arg(inst, 1), inst->block);
    }
    op.arg_type = inst ? op.arg_type : type_int(left->bits);
    const Poly *y = apply(c, right, NULL, depth + 1);
    return y || !right ? case_fold(c, op, apply(c, left, NULL, depth + 1), y) : NULL;
}

static const Poly *apply_to_atom(const Case *c, const Atom *atom, unsigned bits, const Poly *round,
                                 unsigned depth) {
    PolyTable *table = &c->scev->table;
    const Poly *result = atom->loop == c->loop ? round : fold_atom(c, atom, depth);
    if (result || atom->loop == c->loop)
        return result && result->bits >= bits ? poly_truncate(table, result, bits) : NULL;
    return eliminate_size(c, poly_term(table, bits, (Term){1, {atom}}));
}

static const Poly *apply(const Case *c, const Poly *poly, const Poly *round, unsigned depth) {
    PolyTable *table = &c->scev->table;
    if (!poly)
        return NULL;
    const Poly *sum = poly_constant(table, poly->bits, poly->constant);
    for (unsigned i = 0; i < poly->count; i++) {
        const Term *term = &poly->terms[i];
        const Poly *product = poly_constant(table, poly->bits, term->coefficient);
        for (unsigned j = 0; j < MAX_DEGREE && term->factors[j]; j++)
            product = poly_mul(table, product,
                               apply_to_atom(c, term->factors[j], poly->bits, round, depth));
        sum = poly_add(table, sum, product);
    }
    return eliminate_size(c, sum);
}

const Poly *case_apply(const Case *c, const Poly *poly, const Poly *round) {
    return apply(c, poly, round, 0);
}
