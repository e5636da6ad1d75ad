#include "cc/vector/reroll/rest.h"

enum { MODEST_SIZE = 1 << 24 }; // small enough that no address arithmetic overflows

// Walks the region for the sizes from `first` to at most `last` that are a period apart.
static bool walk_case(Proof *p, Walk *walk, int64_t first, int64_t last) {
    Case *c = &p->all->assumed;
    *c = (Case){c->scev, c->loop, p->region->size, first, p->period, (last - first) / p->period};
    *walk = (Walk){.all = p->all};
    return walk_between(walk, p->region->start, p->region->end);
}

// The rolled rounds that the loop itself has done.
static bool count_loop(const Proof *p, const Walk *walk, Line *done) {
    *done = (Line){0};
    const Case *c = &p->all->assumed;
    if (walk->loop_runs &&
        (!case_line(c, walk->loop_runs, false, done) || done->base == 0 || done->slope < 0))
        return false;
    *done = (Line){done->base * p->round->copies, done->slope * p->round->copies};
    return true;
}

// Constants and the like fold as they meet, so they are put together in one operand.
static bool fold_plain_operands(Proof *p, EffectVec *list, int total) {
    const Total *leader = &p->round->totals.items[total];
    Type type = leader->param->type;
    Formula *folded =
        leader->op == OP_ADD
            ? formula_of_poly(p->all, poly_constant(p->table, type_bits(type), 0), type)
            : NULL;
    for (uint32_t i = list->count; i-- > 0;) {
        Effect effect = list->items[i];
        if (effect.total != total || effect.guard || !effect.formula->poly ||
            (leader->op != OP_ADD && !poly_is_constant(effect.formula->poly)))
            continue;
        folded = folded ? formula_binary(p->all, effect.is_negated ? OP_SUB : leader->op, folded,
                                         effect.formula)
                        : effect.formula;
        list->items[i] = vec_last(list);
        list->count--;
    }
    if (folded)
        vec_push(p->table->arena, list, (Effect){folded, .total = total});
    return list->count <= MAX_EFFECTS;
}

static bool have_same_effects(Proof *p, EffectVec *a, EffectVec *b) {
    if (a->count > MAX_EFFECTS || b->count > MAX_EFFECTS)
        return false;
    for (int i = 0; i < (int)p->round->totals.count; i++)
        if (p->round->totals.items[i].leader == i &&
            (!fold_plain_operands(p, a, i) || !fold_plain_operands(p, b, i)))
            return false;
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t at = 0;
        while (at < b->count && (!effects_are_equal(a->items[i], b->items[at]) ||
                                 a->items[i].total != b->items[at].total))
            at++;
        if (at == b->count)
            return false;
        b->items[at] = vec_last(b);
        b->count--;
    }
    return b->count == 0;
}

static bool list_operands(Proof *p, Formula *formula, int total, EffectVec *list) {
    Total *leader = &p->round->totals.items[total];
    if (formula)
        formula_list_operands(p->all, leader->op, (Effect){formula, .total = total}, list,
                              &leader->flags);
    return formula != NULL;
}

static bool list_actual_effects(Proof *p, Walk *walk, EffectVec *list) {
    for (uint32_t i = 0; i < walk->accesses.count; i++)
        if (walk->accesses.items[i]->op == OP_STORE)
            vec_push(p->table->arena, list, (Effect){walk->accesses.items[i], .total = NO_TOTAL});
    for (uint32_t i = 0; i < p->region->results.count; i++) {
        const Result *result = &p->region->results.items[i];
        if (result->total != NO_TOTAL &&
            !list_operands(p, walk_value(walk, result->value), result->total, list))
            return false;
    }
    return true;
}

// Whether the walk did `count` rolled rounds beyond the `done` of the loop.
static bool does_rounds(Proof *p, Walk *walk, Line done, unsigned count) {
    const Case *c = &p->all->assumed;
    const Poly *first = case_poly_of_line(c, done, 32);
    EffectVec expected = {0}, actual = {0};
    for (uint32_t i = 0; i < p->round->totals.count; i++) {
        const Total *total = &p->round->totals.items[i];
        Value *start = edge_arg(c->loop->entry_edge, total->param->position);
        Formula *before =
            walk->loop_runs ? formula_of_value(p->all, total->param) : walk_value(walk, start);
        if (!region_has_at_start(p->round, p->region, start) ||
            !list_operands(p, before, total->leader, &expected))
            return false;
    }
    for (unsigned i = 0; i < count; i++)
        if (!round_list_effects(p->round, poly_offset(p->table, first, i), &expected))
            return false;
    return list_actual_effects(p, walk, &actual) && have_same_effects(p, &expected, &actual) &&
           order_compare(p->round, &walk->accesses, first, count);
}

static bool results_agree(Proof *p, Walk *walk, Line rounds) {
    const Case *c = &p->all->assumed;
    for (uint32_t i = 0; i < p->region->results.count; i++) {
        const Result *result = &p->region->results.items[i];
        if (result->total != NO_TOTAL || result->same == result->value)
            continue;
        Formula *expected = result->same ? walk_value(walk, result->same) : NULL;
        if (!result->same) {
            const Poly *q = poly_round(p->table, c->loop, result->unit->bits);
            const Poly *poly =
                poly_add(p->table, result->base, poly_mul(p->table, result->unit, q));
            expected = formula_of_poly(
                p->all, case_apply(c, poly, case_poly_of_line(c, rounds, 32)), result->value->type);
        }
        if (!expected || expected != walk_value(walk, result->value))
            return false;
    }
    return true;
}

static bool prove_case(Proof *p, int64_t first, int64_t last, bool is_idle) {
    Walk walk;
    Line done;
    if (!walk_case(p, &walk, first, last) || !count_loop(p, &walk, &done))
        return false;
    Line rounds = {is_idle ? 0 : first / p->region->unit,
                   is_idle || p->all->assumed.span == 0 ? 0 : p->round->copies};
    int64_t rest = rounds.base - done.base;
    return rounds.slope == done.slope && rest >= 0 && rest < 2 * (int64_t)p->round->copies &&
           does_rounds(p, &walk, done, (unsigned)rest) && results_agree(p, &walk, rounds) &&
           (walk.loop_runs || is_idle || walk_allows_preheader(&walk));
}

// Whether each size from `first` to `last` that can occur does its rounds, or else does nothing.
// Both lie in one half of the unsigned numbers.
static bool prove_sizes(Proof *p, int64_t first, int64_t last, bool is_idle) {
    int64_t bias = first > INT32_MAX ? (int64_t)1 << 32 : 0;
    first = MAX(MAX(first, (int64_t)p->range.umin), p->range.smin + bias);
    last = MIN(MIN(last, (int64_t)p->range.umax), p->range.smax + bias);
    for (int64_t size = first; size <= last && size < first + p->period; size++)
        if ((size - (int64_t)p->region->size->constant) % p->grain == 0 &&
            !prove_case(p, size, last, is_idle))
            return false;
    return true;
}

static bool prove_negative_sizes(Proof *p, bool is_idle) {
    int64_t edge = UINT32_MAX - SMALL_PERIODS * p->period;
    for (int64_t size = UINT32_MAX; size > edge; size--)
        if (!prove_sizes(p, size, size, is_idle))
            return false;
    return prove_sizes(p, (int64_t)INT32_MAX + 1, edge, is_idle);
}

bool rest_prove_all_sizes(Proof *p) {
    Region *region = p->region;
    int64_t small = SMALL_PERIODS * p->period;
    region->most = prove_sizes(p, small, INT32_MAX, false) ? INT32_MAX : MODEST_SIZE;
    if (region->most == MODEST_SIZE && !prove_sizes(p, small, MODEST_SIZE, false))
        return false;
    region->least = small;
    while (region->least > region->unit &&
           prove_sizes(p, region->least - 1, region->least - 1, false))
        region->least--;
    if (region->least > p->period)
        return false;
    region->is_idle_otherwise = region->most == INT32_MAX;
    for (int64_t size = 0; size < region->least; size++)
        region->is_idle_otherwise &= prove_sizes(p, size, size, true);
    if (region->most == INT32_MAX && prove_negative_sizes(p, false))
        region->most = UINT32_MAX;
    else
        region->is_idle_otherwise &= prove_negative_sizes(p, true);
    return true;
}

bool rest_probe(Proof *p, Walk *walk, int64_t first, Line *rounds) {
    if (!walk_case(p, walk, first, first + p->period) || !walk->loop_runs ||
        !count_loop(p, walk, rounds) || !results_find_totals(p->round, p->region, walk))
        return false;
    for (unsigned rest = 0; rest < 2 * p->round->copies; rest++) {
        if (does_rounds(p, walk, *rounds, rest)) {
            rounds->base += rest;
            return results_find_others(p->round, p->region, walk, *rounds);
        }
    }
    return false;
}
