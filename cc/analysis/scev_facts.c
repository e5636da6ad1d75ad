// Ranges of polynomials and comparisons between them. A fact is the outcome of a comparison that
// every path to a block has made; the nearest few are gathered by walking up the dominator tree.
#include "cc/analysis/scev.h"

enum { MAX_FACTS = 8, MAX_DOMINATORS = 24 };

typedef struct {
    Cond cond;
    const Poly *a, *b;
} Fact;

typedef struct {
    unsigned count;
    Fact items[MAX_FACTS];
} Facts;

static void add_facts(Scev *scev, Facts *facts, const Value *condition, bool holds,
                      const Block *where, unsigned depth) {
    const Inst *inst = value_inst(condition);
    if (!inst || depth > 2)
        return;
    if (inst->op == (holds ? OP_AND : OP_OR)) {
        add_facts(scev, facts, inst_arg(inst, 0), holds, where, depth + 1);
        add_facts(scev, facts, inst_arg(inst, 1), holds, where, depth + 1);
    } else if (inst->op == OP_ICMP) {
        const Poly *left = scev_at(scev, inst_arg(inst, 0), where);
        Fact fact = {holds ? inst->cond : cond_invert(inst->cond), left,
                     scev_at(scev, inst_arg(inst, 1), where)};
        if (facts->count < MAX_FACTS)
            facts->items[facts->count++] = fact;
    }
}

static const Facts *facts_at(Scev *scev, const Block *where) {
    Facts *facts = map_pointer(&scev->facts, where->id);
    if (facts)
        return facts;
    facts = NEW(scev->table.arena, Facts);
    map_slot(scev->table.arena, &scev->facts, where->id)->pointer = facts;
    if (scev->depth >= SCEV_MAX_DEPTH || !dom_is_reachable(scev->dom, where))
        return facts;
    // Facts lead to earlier loops and so to more facts; this keeps that search shallow.
    const unsigned weight = SCEV_MAX_DEPTH / 4;
    scev->depth += weight;
    const Block *block = where;
    for (unsigned i = 0; block && i < MAX_DOMINATORS && facts->count < MAX_FACTS; i++) {
        const Edge *edge = block->preds.count == 1 ? block->preds.items[0] : NULL;
        // What ended an earlier loop seldom matters, and is costly to work out.
        if (edge && edge->from->last->op == OP_BRANCH &&
            loop_depth(scev->forest, edge->from) <= loop_depth(scev->forest, block))
            add_facts(scev, facts, inst_arg(edge->from->last, 0),
                      edge == edge->from->succs.items[0], where, 0);
        block = dom_parent(scev->dom, block);
    }
    scev->depth -= weight;
    return facts;
}

static Range range_of_terms(Scev *scev, const Poly *poly, const Block *where);

static Range range_of_round(Scev *scev, const Loop *loop) {
    uint64_t most = INT64_MAX;
    for (uint32_t i = 0; i < loop->exits.count && i < 4; i++) {
        const TripCount *count = scev_exit_count(scev, loop, loop->exits.items[i]);
        if (count)
            most = MIN(most, count->max_rounds - 1);
    }
    return range_unsigned(0, most, 64);
}

static Range range_of_atom(Scev *scev, const Atom *atom, const Block *where) {
    if (atom->kind == ATOM_VALUE)
        return range_query(atom->value, where, RANGE_THOROUGH / 4);
    if (atom->kind == ATOM_ROUND)
        return range_of_round(scev, atom->loop);
    Range left = range_of_terms(scev, atom->left, where);
    if (!atom->right)
        return range_convert(atom->op, left, atom->left->bits, atom->bits);
    return range_apply(atom->op, 0, left, range_of_terms(scev, atom->right, where), atom->bits);
}

static Range range_of_terms(Scev *scev, const Poly *poly, const Block *where) {
    unsigned bits = poly->bits;
    Range sum = range_exactly(poly->constant, bits);
    for (unsigned i = 0; i < poly->count; i++) {
        const Term *term = &poly->terms[i];
        bool is_negative = sign_extend(term->coefficient, bits) < 0;
        uint64_t size = (is_negative ? 0 - term->coefficient : term->coefficient) & low_bits(bits);
        Range product = range_exactly(size, bits);
        for (unsigned j = 0; j < MAX_DEGREE && term->factors[j]; j++) {
            const Atom *atom = term->factors[j];
            Range factor = range_of_atom(scev, atom, where);
            if (atom->bits > bits)
                factor = range_convert(OP_TRUNC, factor, atom->bits, bits);
            product = j == 0 && size == 1 ? factor : range_apply(OP_MUL, 0, product, factor, bits);
        }
        bool is_first = i == 0 && poly->constant == 0 && !is_negative;
        sum =
            is_first ? product : range_apply(is_negative ? OP_SUB : OP_ADD, 0, sum, product, bits);
    }
    return sum;
}

// The zero extension of `poly`, or NULL unless that distributes over its terms.
static const Poly *widened(Scev *scev, const Poly *poly, unsigned bits, const Block *where) {
    const Poly *wide = poly_lift(&scev->table, poly, bits, OP_ZEXT);
    return wide && range_fits_unsigned(range_of_terms(scev, wide, where), poly->bits) ? wide : NULL;
}

// Restates a fact about numbers that fit in both its width and `bits`. False if it is about others.
static bool fact_at_width(Scev *scev, Fact *fact, unsigned bits, const Block *where) {
    if (fact->a->bits == bits)
        return true;
    if (fact->a->bits < bits) {
        fact->a = cond_is_signed(fact->cond) ? NULL : widened(scev, fact->a, bits, where);
        fact->b = fact->a ? widened(scev, fact->b, bits, where) : NULL;
        return fact->b != NULL;
    }
    Range left = range_of_terms(scev, fact->a, where);
    Range both = range_union(left, range_of_terms(scev, fact->b, where));
    if (range_fits_unsigned(both, bits))
        fact->cond = (Cond)(fact->cond & ~(unsigned)COND_IS_SIGNED);
    else if (!range_fits_signed(both, bits))
        return false;
    fact->a = poly_truncate(&scev->table, fact->a, bits);
    fact->b = poly_truncate(&scev->table, fact->b, bits);
    return fact->a && fact->b;
}

static Fact swapped(Fact fact) {
    return (Fact){cond_swap(fact.cond), fact.b, fact.a};
}

// Narrows the range of `poly` by a fact whose left side differs from it by a constant.
static Range apply_fact(Scev *scev, Range range, const Poly *poly, Fact fact, const Block *where) {
    if (fact.a->count != poly->count)
        return range;
    const Poly *offset = poly_sub(&scev->table, poly, fact.a);
    if (!poly_is_constant(offset))
        return range;
    Range known = range_of_terms(scev, fact.a, where);
    known = range_assume(known, fact.cond, range_of_terms(scev, fact.b, where), poly->bits);
    known = range_apply(OP_ADD, 0, known, range_exactly(offset->constant, poly->bits), poly->bits);
    return range_intersect(range, known, poly->bits);
}

Range scev_range(Scev *scev, const Poly *poly, const Block *where) {
    Range range = range_of_terms(scev, poly, where);
    if (poly_is_constant(poly))
        return range;
    const Facts *facts = facts_at(scev, where);
    for (unsigned i = 0; i < facts->count; i++) {
        Fact fact = facts->items[i];
        if (fact_at_width(scev, &fact, poly->bits, where)) {
            range = apply_fact(scev, range, poly, fact, where);
            range = apply_fact(scev, range, poly, swapped(fact), where);
        }
    }
    return range;
}

static Fact as_less(Fact fact) {
    return (fact.cond & WHEN_GREATER) && !(fact.cond & WHEN_LESS) ? swapped(fact) : fact;
}

// Neither says "greater".
static bool implies(Scev *scev, Fact fact, Fact goal, const Block *where) {
    PolyTable *table = &scev->table;
    if (cond_is_equality(goal.cond)) {
        const Poly *gap = poly_sub(table, goal.a, goal.b);
        bool same_gap = gap && (gap == poly_sub(table, fact.a, fact.b) ||
                                gap == poly_sub(table, fact.b, fact.a));
        return same_gap &&
               (goal.cond == COND_NE ? !(fact.cond & WHEN_EQUAL) : fact.cond == COND_EQ);
    }
    if (cond_is_equality(fact.cond))
        return false;
    const Poly *rise = poly_sub(table, goal.a, fact.a), *fall = poly_sub(table, fact.b, goal.b);
    if (!poly_is_constant(rise) || !poly_is_constant(fall))
        return false;
    if (cond_is_signed(fact.cond) != cond_is_signed(goal.cond) &&
        range_of_terms(scev, cond_is_signed(fact.cond) ? fact.a : fact.b, where).smin < 0)
        return false;
    if (rise->constant == 0 && fall->constant == 0)
        return (goal.cond & WHEN_EQUAL) || !(fact.cond & WHEN_EQUAL);
    // From a < b follow a + 1 <= b and a <= b - 1.
    bool is_one_closer = (rise->constant | fall->constant) == 1 && rise != fall;
    return is_one_closer && !(fact.cond & WHEN_EQUAL) && (goal.cond & WHEN_EQUAL);
}

// Whether it is an address within a slot or a symbol, or just past it.
static bool is_within_object(Scev *scev, const Poly *poly) {
    const Atom *atom = poly_atom(poly_variable_part(&scev->table, poly));
    const Value *object = atom ? atom->value : NULL;
    return object && poly->bits == POINTER_BITS &&
           ((object->kind == VALUE_SYMBOL && poly->constant <= object->symbol->size) ||
            (object->kind == VALUE_SLOT && poly->constant <= object->slot->size));
}

bool scev_proves(Scev *scev, Cond cond, const Poly *a, const Poly *b, const Block *where) {
    if (!a || !b)
        return false;
    if (a == b)
        return (cond & WHEN_EQUAL) != 0;
    if (!cond_is_signed(cond) && is_within_object(scev, a) && is_within_object(scev, b) &&
        a->terms[0].factors[0] == b->terms[0].factors[0])
        return (cond & (a->constant < b->constant ? WHEN_LESS : WHEN_GREATER)) != 0;
    const Facts *facts = facts_at(scev, where);
    for (unsigned i = 0; i < facts->count; i++) {
        Fact fact = facts->items[i];
        if (fact_at_width(scev, &fact, a->bits, where) &&
            implies(scev, as_less(fact), as_less((Fact){cond, a, b}), where))
            return true;
    }
    Range left = scev_range(scev, a, where);
    return range_compare(cond, left, scev_range(scev, b, where)) == KNOWN_TRUE;
}
