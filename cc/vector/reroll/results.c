// What the loop and its remainder leave for the code after them: totals, perhaps shared out over
// several values, and pointers and counters that have moved on.
#include "cc/vector/reroll/reroll.h"

enum { MAX_DEPTH = 4, MAX_FOLDS = 2 * MAX_TOTALS };

bool region_holds_use(const Region *region, const Use *use) {
    return blocks_include(&region->blocks, use->user->block);
}

static void list_if_used_later(Arena *arena, Region *region, Value *value) {
    const Use *use = value->uses;
    while (use && region_holds_use(region, use))
        use = use->next;
    if (use)
        vec_push(arena, &region->results, (Result){.value = value});
}

void results_list(Round *round, Region *region) {
    Arena *arena = formulas_arena(&round->all);
    region->results.count = 0;
    for (uint32_t i = 0; i <= region->blocks.count; i++) {
        Block *block = i < region->blocks.count ? region->blocks.items[i] : region->end;
        for (uint32_t j = 0; j < block->params.count; j++)
            list_if_used_later(arena, region, block->params.items[j]);
        for (Inst *inst = block->first; inst && block != region->end; inst = inst->next)
            for (uint32_t j = 0; j < inst->result_count; j++)
                list_if_used_later(arena, region, &inst->results[j]);
    }
}

Inst *results_next_fold(const Region *region, const Total *total, const Value *value) {
    const Use *only = NULL;
    for (const Use *use = value->uses; use; use = use->next) {
        if (only && !region_holds_use(region, use))
            return NULL;
        only = region_holds_use(region, use) ? only : use;
    }
    Inst *user = only ? only->user : NULL;
    return user && user->op == total->op && (user->op != OP_FADD || (user->flags & FLAG_REASSOC))
               ? user
               : NULL;
}

static const Value *last_fold(const Region *region, const Total *total, const Value *value) {
    for (unsigned i = 0; i < MAX_FOLDS && value; i++) {
        const Inst *next = results_next_fold(region, total, value);
        if (!next)
            return value;
        value = inst_result(next);
    }
    return NULL;
}

// The parts of a total must all be folded into one value, with no other use on the way.
static bool is_seen_only_whole(const Round *round, const Region *region, int total) {
    const Value *whole = NULL;
    for (uint32_t i = 0; i < region->results.count; i++) {
        const Result *result = &region->results.items[i];
        if (result->total != total)
            continue;
        const Value *last = last_fold(region, &round->totals.items[total], result->value);
        if (!last || (whole && whole != last))
            return false;
        whole = last;
    }
    return true;
}

// The leader of a total that the formula depends on.
static int total_within(const Round *round, const Formula *formula) {
    while (formula && !formula->value) {
        const Formula *next = NULL;
        for (unsigned i = 0; i < COUNT_OF(formula->args); i++)
            next = formula->args[i] && formula->args[i]->is_carried ? formula->args[i] : next;
        formula = next;
    }
    for (uint32_t i = 0; formula && i < round->totals.count; i++)
        if (round->totals.items[i].param == formula->value)
            return round->totals.items[i].leader;
    return NO_TOTAL;
}

bool results_find_totals(Round *round, Region *region, Walk *walk) {
    for (uint32_t i = 0; i < region->results.count; i++) {
        Result *result = &region->results.items[i];
        *result =
            (Result){result->value, .total = total_within(round, walk_value(walk, result->value))};
        if (result->total != NO_TOTAL &&
            result->value->type != round->totals.items[result->total].param->type)
            return false;
    }
    for (uint32_t i = 0; i < round->totals.count; i++)
        if (!is_seen_only_whole(round, region, (int)i))
            return false;
    return true;
}

static bool can_be_had_at_start(const Round *round, const Region *region, const Value *value,
                                unsigned depth) {
    const Inst *inst = value_inst(value);
    if (region_has_at_start(round, region, value))
        return true;
    if (!inst || depth == MAX_DEPTH || inst->result_count != 1 || !inst_is_speculatable(inst))
        return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!can_be_had_at_start(round, region, inst_arg(inst, i), depth + 1))
            return false;
    return true;
}

static bool find_other(Round *round, const Region *region, Walk *walk, Line rounds,
                       Result *result) {
    const Case *c = &round->all.assumed;
    PolyTable *table = &c->scev->table;
    const Formula *formula = walk_value(walk, result->value);
    Recurrence parts;
    if (can_be_had_at_start(round, region, result->value, 0)) {
        result->same = result->value;
        return true;
    }
    if (formula && formula->value) {
        result->same = formula->value;
        return region_has_at_start(round, region, result->same);
    }
    if (!formula || !poly_split(table, formula->poly, c->loop, &parts) || parts.step->bits > 32)
        return false;
    result->unit = poly_divide_exactly(table, parts.step, round->copies);
    result->base = poly_sub(table, parts.start, poly_scale(table, result->unit, rounds.base));
    return result->base != NULL;
}

bool results_find_others(Round *round, Region *region, Walk *walk, Line rounds) {
    for (uint32_t i = 0; i < region->results.count; i++)
        if (region->results.items[i].total == NO_TOTAL &&
            !find_other(round, region, walk, rounds, &region->results.items[i]))
            return false;
    return true;
}
