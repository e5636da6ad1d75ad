// Finds the round of which a loop's body is several copies. The body's effects must fall into
// chains, in which each link is the one before, moved on by one rolled round.
#include "cc/vector/reroll/reroll.h"

static const Poly *round_number(const Round *round, int64_t offset) {
    const Case *c = &round->all.assumed;
    return poly_offset(&c->scev->table, poly_round(&c->scev->table, c->loop, 32), offset);
}

// Its formula is NULL if it is unknown.
static Effect shift_effect(Shift *shift, Effect effect) {
    Formula *guard = formula_shift(shift, effect.guard);
    effect.formula = guard || !effect.guard ? formula_shift(shift, effect.formula) : NULL;
    effect.guard = guard;
    return effect;
}

bool round_list_effects(Round *round, const Poly *number, EffectVec *list) {
    Shift shift = {.all = &round->all, .round = number};
    for (uint32_t i = 0; i < round->effects.count; i++) {
        Effect effect = shift_effect(&shift, round->effects.items[i]);
        if (!effect.formula)
            return false;
        vec_push(formulas_arena(&round->all), list, effect);
    }
    return true;
}

// False unless `next` is the total itself, and operands that depend on no total.
static bool read_total(Round *round, Total total, Formula *next, EffectVec *effects) {
    Effect itself = {.formula = formula_of_value(&round->all, total.param)};
    EffectVec operands = {0};
    unsigned found = 0;
    formula_list_operands(&round->all, total.op, (Effect){next, .total = total.leader}, &operands,
                          &total.flags);
    for (uint32_t i = 0; i < operands.count; i++) {
        Effect operand = operands.items[i];
        if (effects_are_equal(operand, itself))
            found++;
        else if (operand.formula->is_carried || (operand.guard && operand.guard->is_carried))
            return false;
    }
    if (found != 1 || operands.count == 1 || operands.count > MAX_EFFECTS)
        return false;
    for (uint32_t i = 0; i < operands.count; i++)
        if (!effects_are_equal(operands.items[i], itself))
            vec_push(formulas_arena(&round->all), effects, operands.items[i]);
    vec_push(formulas_arena(&round->all), &round->totals, total);
    return true;
}

static bool read_totals(Round *round, Walk *walk, EffectVec *effects) {
    static const Op ops[] = {OP_ADD, OP_FADD, OP_SMIN, OP_SMAX, OP_UMIN, OP_UMAX,
                             OP_AND, OP_OR,   OP_XOR,  OP_FMIN, OP_FMAX};
    const Loop *loop = round->all.assumed.loop;
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *param = loop->header->params.items[i];
        const Formula *formula = walk_value(walk, param);
        if (!formula || !formula->is_carried)
            continue;
        Formula *next = walk_value(walk, edge_arg(loop->back_edge, i));
        bool is_read = false;
        for (unsigned j = 0; next && j < COUNT_OF(ops) && !is_read; j++)
            is_read =
                read_total(round, (Total){param, ops[j], FLAGS_FAST_MATH, (int)round->totals.count},
                           next, effects);
        if (!is_read || round->totals.count > MAX_TOTALS)
            return false;
    }
    return true;
}

static bool read_body(Round *round, Walk *walk, EffectVec *effects) {
    const Loop *loop = round->all.assumed.loop;
    walk_preheader(walk);
    round->hoisted_loads = walk->accesses;
    walk->accesses = (FormulaVec){0};
    walk->copies = round->copies;
    if (!walk_block(walk, loop->header) ||
        (loop->latch != loop->header &&
         (!walk_between(walk, loop->header, loop->latch) || !walk_block(walk, loop->latch))))
        return false;
    for (uint32_t i = 0; i < walk->accesses.count; i++) {
        Formula *access = walk->accesses.items[i];
        if (access->is_carried)
            return false;
        if (access->op == OP_STORE)
            vec_push(formulas_arena(&round->all), effects, (Effect){access, .total = NO_TOTAL});
    }
    return read_totals(round, walk, effects) && effects->count <= MAX_EFFECTS &&
           effects->count % round->copies == 0;
}

// The position of `effect` moved by some rounds, or the length of the list.
static uint32_t find_shifted(Round *round, const EffectVec *list, Effect effect, int64_t rounds) {
    Shift shift = {.all = &round->all, .round = round_number(round, rounds)};
    const Total *totals = round->totals.items;
    effect = shift_effect(&shift, effect);
    uint32_t at = 0;
    while (at < list->count && (!effects_are_equal(list->items[at], effect) ||
                                (effect.total != NO_TOTAL &&
                                 totals[list->items[at].total].op != totals[effect.total].op)))
        at++;
    return at;
}

static void join_totals(Round *round, int a, int b) {
    Total *totals = round->totals.items;
    int kept = MIN(totals[a].leader, totals[b].leader);
    int dropped = MAX(totals[a].leader, totals[b].leader);
    totals[kept].flags &= totals[dropped].flags;
    for (uint32_t i = 0; i < round->totals.count; i++)
        if (totals[i].leader == dropped)
            totals[i].leader = kept;
}

// Takes one chain out of the list, and gives its first link to the round.
static bool take_chain(Round *round, EffectVec *list) {
    Effect first = list->items[0];
    for (unsigned tries = 0; tries < MAX_EFFECTS; tries++) {
        uint32_t before = find_shifted(round, list, first, -1);
        if (before == list->count || effects_are_equal(list->items[before], first))
            break;
        first = list->items[before];
    }
    for (unsigned i = 0; i < round->copies; i++) {
        uint32_t at = find_shifted(round, list, first, i);
        if (at == list->count)
            return false;
        if (first.total != NO_TOTAL)
            join_totals(round, first.total, list->items[at].total);
        memmove(&list->items[at], &list->items[at + 1], (--list->count - at) * sizeof(Effect));
    }
    vec_push(formulas_arena(&round->all), &round->effects, first);
    return true;
}

static void mark_needed(Arena *arena, Map *needed, const Formula *formula) {
    if (!formula || map_find(needed, formula->id))
        return;
    map_slot(arena, needed, formula->id)->number = true;
    mark_needed(arena, needed, formula->guard);
    for (unsigned i = 0; i < COUNT_OF(formula->args); i++)
        mark_needed(arena, needed, formula->args[i]);
}

// The round makes the accesses that its effects need, each where the body first does.
static void list_accesses(Round *round, const FormulaVec *made) {
    Arena *arena = formulas_arena(&round->all);
    Map needed = {0};
    for (uint32_t i = 0; i < round->effects.count; i++) {
        mark_needed(arena, &needed, round->effects.items[i].formula);
        mark_needed(arena, &needed, round->effects.items[i].guard);
    }
    for (uint32_t i = 0; i < made->count; i++) {
        MapValue *is_due = map_find(&needed, made->items[i]->id);
        if (is_due && is_due->number) {
            is_due->number = false;
            vec_push(arena, &round->accesses, made->items[i]);
        }
    }
}

bool round_find(Round *round) {
    Walk walk = {.all = &round->all};
    EffectVec effects = {0};
    if (!read_body(round, &walk, &effects))
        return false;
    while (effects.count > 0)
        if (!take_chain(round, &effects))
            return false;
    for (uint32_t i = 0; i < round->effects.count; i++) {
        Effect *effect = &round->effects.items[i];
        if (effect->total != NO_TOTAL)
            effect->total = round->totals.items[effect->total].leader;
    }
    list_accesses(round, &walk.accesses);
    return round->accesses.count > 0 && round->accesses.count <= MAX_ROUND_ACCESSES &&
           order_compare(round, &walk.accesses, round_number(round, 0), round->copies);
}
