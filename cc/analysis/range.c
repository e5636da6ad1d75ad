// Ranges of values, by a budgeted walk back through their definitions. Comparisons that are known
// to hold, from dominating branches and from the selects and edges on the way, narrow each value
// met.
#include "cc/analysis/range.h"

#include "cc/analysis/dom.h"

enum { MAX_FACTS = 16, MAX_OPEN_PARAMS = 3, MAX_PREDS = 6 };

// x `cond` y holds; without a y, the i1 `x` is true for COND_NE and false for COND_EQ.
typedef struct {
    const Value *x, *y;
    Cond cond;
} Fact;

typedef struct {
    int budget;
    Fact facts[MAX_FACTS];
    unsigned first_fact, fact_count;    // those in force
    const Value *open[MAX_OPEN_PARAMS]; // the parameters being worked out
    unsigned open_count;
    bool is_speculated;
} Query;

static Range evaluate(Query *q, const Value *value);

static void add_fact(Query *q, const Value *x, Cond cond, const Value *y) {
    if (q->fact_count < MAX_FACTS)
        q->facts[q->fact_count++] = (Fact){x, y, cond};
}

static void assume(Query *q, const Value *condition, bool holds, unsigned depth) {
    const Inst *inst = value_inst(condition);
    if (inst && inst->op == OP_ICMP) {
        add_fact(q, inst_arg(inst, 0), holds ? inst->cond : cond_invert(inst->cond),
                 inst_arg(inst, 1));
    } else if (inst && inst->op == (holds ? OP_AND : OP_OR) && depth < 2) {
        assume(q, inst_arg(inst, 0), holds, depth + 1);
        assume(q, inst_arg(inst, 1), holds, depth + 1);
    } else if (inst && inst->op == OP_SELECT && value_equals(inst_arg(inst, 1 + holds), !holds) &&
               depth < 2) {
        assume(q, inst_arg(inst, 0), holds, depth + 1);
        assume(q, inst_arg(inst, 2 - holds), holds, depth + 1);
    } else {
        add_fact(q, condition, holds ? COND_NE : COND_EQ, NULL);
    }
}

static void assume_edge(Query *q, const Edge *edge) {
    const Block *from = edge->from;
    if (from->last->op == OP_BRANCH)
        assume(q, inst_arg(from->last, 0), edge == from->succs.items[0], 0);
}

static void assume_paths(Query *q, const Block *block, unsigned steps) {
    const DomTree *tree = dom_tree_if_current(block->func);
    for (; block && steps > 0 && q->fact_count < MAX_FACTS / 2 + 2; steps--) {
        if (block->preds.count == 1) {
            assume_edge(q, block->preds.items[0]);
            block = block_pred(block, 0);
        } else {
            block = tree ? dom_parent(tree, block) : NULL;
        }
    }
}

// The other side of a fact is worked out without facts, which could lead back here.
static Range bound_of(Query *q, const Value *value) {
    unsigned first = q->first_fact;
    q->first_fact = q->fact_count;
    Range range = evaluate(q, value);
    q->first_fact = first;
    return range;
}

// A fact about `value + c`, as a test for an interval leaves, or about an extension of `value`.
static Range narrow_through(Range range, const Value *value, const Fact *fact) {
    const Inst *inst = value_inst(fact->x);
    if (!inst || inst->arg_count == 0 || inst_arg(inst, 0) != value || !value_is_number(fact->y))
        return range;
    unsigned width = type_bits(value->type), outer = type_bits(fact->x->type);
    Range bound = range_exactly(fact->y->bits, outer);
    if (inst->op == OP_ZEXT || inst->op == OP_SEXT) {
        Range wide = range_convert(inst->op, range, width, outer);
        return range_convert(OP_TRUNC, range_assume(wide, fact->cond, bound, outer), outer, width);
    }
    if (inst->op != OP_ADD || !value_is_number(inst_arg(inst, 1)))
        return range;
    Range addend = range_exactly(inst_arg(inst, 1)->bits, width);
    Range sum =
        range_assume(range_apply(OP_ADD, 0, range, addend, width), fact->cond, bound, width);
    return range_intersect(range, range_apply(OP_SUB, 0, sum, addend, width), width);
}

static Range apply_facts(Query *q, const Value *value, Range range) {
    unsigned width = type_bits(value->type);
    for (unsigned i = q->first_fact; i < q->fact_count; i++) {
        Fact fact = q->facts[i];
        if (!fact.y)
            range = fact.x == value ? range_exactly(fact.cond == COND_NE, 1) : range;
        else if (fact.x == value)
            range = range_assume(range, fact.cond, bound_of(q, fact.y), width);
        else if (fact.y == value)
            range = range_assume(range, cond_swap(fact.cond), bound_of(q, fact.x), width);
        else
            range = narrow_through(range, value, &fact);
    }
    return range;
}

static Range abi_range(const AbiValue *abi, unsigned width) {
    if (abi->extension == EXTEND_NONE || abi->narrow_bits == 0 || abi->narrow_bits >= width)
        return range_full(width);
    Op op = abi->extension == EXTEND_SIGN ? OP_SEXT : OP_ZEXT;
    return range_convert(op, range_full(abi->narrow_bits), abi->narrow_bits, width);
}

// The instruction that makes `next` by adding a constant to `param`, or NULL.
static const Inst *step_of(const Value *param, const Value *next) {
    const Inst *add = value_match(next, OP_ADD);
    return add && inst_arg(add, 0) == param && value_is_number(inst_arg(add, 1)) ? add : NULL;
}

// Whether the edge is taken only if `next` has not reached a constant that lies ahead of all of
// `start`, which steps of one can't pass. Gives the last value.
static bool stops_at(const Query *q, const Inst *step, Range start, uint64_t *last) {
    bool up = value_equals(inst_arg(step, 1), 1);
    if (q->fact_count == q->first_fact || (!up && !value_equals(inst_arg(step, 1), -1)))
        return false;
    const Fact *fact = &q->facts[q->first_fact];
    if (fact->x != inst_result(step) || fact->cond != COND_NE || !fact->y ||
        !value_is_number(fact->y))
        return false;
    *last = up ? fact->y->bits - 1 : fact->y->bits + 1;
    return up ? start.umax < fact->y->bits : start.umin > fact->y->bits;
}

// A counter starts within `start` and moves one way, as far as its edge's condition lets it.
static Range counter_range(Query *q, const Inst *step, Range start) {
    unsigned width = type_bits(inst_result(step)->type);
    int64_t stride = value_signed(inst_arg(step, 1));
    uint64_t last;
    if (stops_at(q, step, start, &last))
        return range_unsigned(MIN(start.umin, last), MAX(start.umax, last), width);
    Range next = evaluate(q, inst_result(step)), hull = range_union(start, next);
    unsigned flags =
        step->flags | range_no_wrap(OP_ADD, hull, range_exactly((uint64_t)stride, width), width);
    Range trend = range_full(width);
    if ((flags & FLAG_NSW) && stride > 0)
        trend.smin = start.smin;
    if ((flags & FLAG_NSW) && stride < 0)
        trend.smax = start.smax;
    if (flags & FLAG_NUW)
        trend.umin = start.umin;
    uint64_t fixed = low_bits(trailing_zeros((uint64_t)stride));
    trend.zeros = start.zeros & fixed;
    trend.ones = start.ones & fixed;
    return range_intersect(hull, trend, width);
}

// Facts from outside may speak of another round of a loop, so only the edge's own are in force.
static Range incoming(Query *q, const Edge *edge, const Value *param, const Range *start) {
    unsigned first = q->first_fact, count = q->fact_count;
    q->first_fact = count;
    assume_edge(q, edge);
    if (edge->from->preds.count == 1)
        assume_edge(q, edge->from->preds.items[0]);
    const Value *arg = edge_arg(edge, param->position);
    Range range = start ? counter_range(q, step_of(param, arg), *start) : evaluate(q, arg);
    q->first_fact = first;
    q->fact_count = count;
    return range;
}

static bool is_full(Range range, unsigned width) {
    return range.umin == 0 && range.umax == low_bits(width) &&
           (uint64_t)range.smax - (uint64_t)range.smin == low_bits(width);
}

static Range merge_incoming(Query *q, const Value *param) {
    unsigned width = type_bits(param->type), merged = 0;
    const Edge *stepping = NULL;
    Range range = range_full(width);
    for (uint32_t i = 0; i < param->block->preds.count; i++) {
        const Edge *edge = param->block->preds.items[i];
        if (param->position >= edge->args.count || !edge_arg(edge, param->position))
            return range_full(width);
        const Value *arg = edge_arg(edge, param->position);
        if (!stepping && step_of(param, arg)) {
            stepping = edge;
        } else if (arg != param) {
            Range one = incoming(q, edge, param, NULL);
            range = merged++ ? range_union(range, one) : one;
            if (is_full(range, width))
                return range;
        }
    }
    return stepping ? incoming(q, stepping, param, &range) : range;
}

static Range param_range(Query *q, const Value *param) {
    const Block *block = param->block;
    unsigned width = type_bits(param->type);
    if (block->func && block == block->func->entry)
        return abi_range(&block->func->signature->params[param->position], width);
    if (q->open_count == MAX_OPEN_PARAMS || block->preds.count > MAX_PREDS)
        return range_full(width);
    for (unsigned i = 0; i < q->open_count; i++)
        if (q->open[i] == param)
            return range_full(width);
    q->open[q->open_count++] = param;
    Range range = merge_incoming(q, param);
    q->open_count--;
    return range;
}

static Range arm_range(Query *q, const Inst *select, bool holds) {
    unsigned count = q->fact_count;
    assume(q, inst_arg(select, 0), holds, 0);
    Range range = evaluate(q, inst_arg(select, holds ? 1 : 2));
    q->fact_count = count;
    return range;
}

static Range wide_product(Query *q, const Inst *inst, unsigned width) {
    Op extend = inst->op == OP_SMUL_WIDE ? OP_SEXT : OP_ZEXT;
    Range a = range_convert(extend, evaluate(q, inst_arg(inst, 0)), width / 2, width);
    Range b = range_convert(extend, evaluate(q, inst_arg(inst, 1)), width / 2, width);
    return range_apply(OP_MUL, 0, a, b, width);
}

static Range result_range(Query *q, const Value *value) {
    const Inst *inst = value->inst;
    unsigned width = type_bits(value->type);
    if (op_table[inst->op].shape == SHAPE_INT) {
        Range a = evaluate(q, inst_arg(inst, 0));
        Range b = inst->arg_count > 1 ? evaluate(q, inst_arg(inst, 1)) : a;
        bool shifts = inst->op == OP_SHL || inst->op == OP_LSHR || inst->op == OP_ASHR;
        if (q->is_speculated && shifts && b.umax >= width)
            return range_full(width);
        return range_apply(inst->op, q->is_speculated ? 0 : inst->flags, a, b, width);
    }
    switch (inst->op) {
    case OP_ZEXT:
    case OP_SEXT:
    case OP_TRUNC:
    case OP_STRUNC_SAT:
    case OP_UTRUNC_SAT:
    case OP_SUTRUNC_SAT:
        return range_convert(inst->op, evaluate(q, inst_arg(inst, 0)),
                             type_bits(inst_arg(inst, 0)->type), width);
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_SPLAT:
        return type_bits(inst_arg(inst, 0)->type) == width ? evaluate(q, inst_arg(inst, 0))
                                                           : range_full(width);
    case OP_EXTRACT: // what a mask says of a vector is true only of the lane that it selects
        return type_bits(inst_arg(inst, 0)->type) == width ? bound_of(q, inst_arg(inst, 0))
                                                           : range_full(width);
    case OP_PTR_ADD: {
        Range base = evaluate(q, inst_arg(inst, 0));
        if (is_full(base, width))
            return base;
        Range offset = evaluate(q, inst_arg(inst, 1));
        Range sum = range_apply(OP_ADD, 0, base, offset, width);
        // Memory may start at address zero, so a step backwards can arrive there.
        if ((inst->flags & FLAG_INBOUNDS) && base.umin > 0 && offset.smin >= 0 &&
            !value_is_number(inst_arg(inst, 0)))
            return range_assume(sum, COND_NE, range_exactly(0, width), width);
        return sum;
    }
    case OP_SMUL_WIDE:
    case OP_UMUL_WIDE: return wide_product(q, inst, width);
    case OP_SELECT: {
        Range first = arm_range(q, inst, true);
        return is_full(first, width) ? first : range_union(first, arm_range(q, inst, false));
    }
    case OP_CALL: return abi_range(&inst->signature->results[value->position], width);
    default: return range_full(width);
    }
}

// An object is not at address zero. A function's address has its low bit set or not as the machine
// likes, and only a definition's alignment is sure.
static Range address_range(const Value *value) {
    Range range = range_full(POINTER_BITS);
    if (value->kind == VALUE_SLOT) {
        range.umin = 1;
        range.zeros = MIN(value->slot->align, 8) - 1;
        return range;
    }
    const Symbol *symbol = value->symbol;
    if (symbol->kind == SYMBOL_DATA && symbol_is_final(symbol) && symbol->align > 0 &&
        !symbol->alias_of && !(symbol->flags & SYMBOL_THREAD_LOCAL)) {
        range.ones = (uint32_t)value->offset & (symbol->align - 1);
        range.zeros = range.ones ^ (symbol->align - 1);
    }
    bool may_be_null = symbol->linkage == LINKAGE_WEAK || !(symbol->flags & SYMBOL_DEFINED) ||
                       (symbol->flags & SYMBOL_MAY_BE_NULL) || symbol->section || value->offset < 0;
    range.umin = !may_be_null;
    return range_intersect(range, range, POINTER_BITS);
}

static Range evaluate(Query *q, const Value *value) {
    unsigned width = type_bits(value->type);
    if (value->kind == VALUE_NUMBER)
        return range_exactly(value->bits, width);
    if (value->kind == VALUE_SLOT || value->kind == VALUE_SYMBOL)
        return address_range(value);
    if (value_is_constant(value))
        return range_full(width);
    Range range = q->budget-- <= 0             ? range_full(width)
                  : value->kind == VALUE_PARAM ? param_range(q, value)
                                               : result_range(q, value);
    return q->fact_count > q->first_fact ? apply_facts(q, value, range) : range;
}

static void start_query(Query *q, const Block *where, unsigned budget) {
    q->budget = (int)budget;
    q->is_speculated = false;
    q->first_fact = q->fact_count = q->open_count = 0;
    if (where)
        assume_paths(q, where, MIN(budget * 2, 48));
}

Range range_query(const Value *value, const Block *where, unsigned budget) {
    Query q;
    start_query(&q, where, budget);
    return evaluate(&q, value);
}

Range range_when_speculated(const Value *value, unsigned budget) {
    Query q;
    start_query(&q, NULL, budget);
    q.is_speculated = true;
    return evaluate(&q, value);
}

// The outcomes, in the signedness of `cond`, that a fact on the same two operands leaves open.
static unsigned outcomes_left(Cond known, Cond cond) {
    if (cond_is_equality(known) || cond_is_signed(known) == cond_is_signed(cond))
        return known & 7U;
    return known & WHEN_EQUAL ? 7U : WHEN_LESS | WHEN_GREATER;
}

static Truth decide(Query *q, Cond cond, const Value *x, const Value *y, unsigned budget) {
    unsigned possible = 7;
    for (unsigned i = 0; i < q->fact_count; i++) {
        const Fact *fact = &q->facts[i];
        if (fact->x == x && fact->y == y)
            possible &= outcomes_left(fact->cond, cond);
        else if (fact->x == y && fact->y == x)
            possible &= outcomes_left(cond_swap(fact->cond), cond);
    }
    if (!(possible & cond))
        return KNOWN_FALSE;
    if (!(possible & ~(unsigned)cond))
        return KNOWN_TRUE;
    Range a = evaluate(q, x);
    if (is_full(a, type_bits(x->type)) && !(value_is_number(y) && !cond_is_equality(cond)))
        return UNKNOWN;
    q->budget = (int)budget;
    return range_compare(cond, a, evaluate(q, y));
}

Truth range_decide(Cond cond, const Value *x, const Value *y, const Block *where, unsigned budget) {
    Query q;
    start_query(&q, where, budget);
    return decide(&q, cond, x, y, budget);
}

Truth range_decide_on_edge(Cond cond, const Value *x, const Value *y, const Edge *edge,
                           unsigned budget) {
    Query q;
    start_query(&q, NULL, budget);
    assume_edge(&q, edge);
    assume_paths(&q, edge->from, budget);
    return decide(&q, cond, x, y, budget);
}
