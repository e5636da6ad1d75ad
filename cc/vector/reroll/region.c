// Guesses where the remainder ends, and the size that it and the loop share out: something of which
// the loop's trip count is a fraction. rest.c checks each guess.
#include "cc/vector/reroll/rest.h"

enum { MAX_PERIOD = 128, MAX_DESCENT = 4 };

bool region_has_at_start(const Round *round, const Region *region, const Value *value) {
    const Block *block = value_block(value);
    return !block || dom_dominates(round->all.assumed.scev->dom, block, region->start);
}

static bool is_known_at_start(const Proof *p, const Poly *poly) {
    for (unsigned i = 0; poly && i < poly->count; i++) {
        for (unsigned j = 0; j < MAX_DEGREE && poly->terms[i].factors[j]; j++) {
            const Atom *atom = poly->terms[i].factors[j];
            if (atom->value  ? !region_has_at_start(p->round, p->region, atom->value)
                : atom->loop ? !loop_contains(atom->loop, p->region->start)
                             : !is_known_at_start(p, atom->left) ||
                                   (atom->right && !is_known_at_start(p, atom->right)))
                return false;
        }
    }
    return poly != NULL;
}

const Poly *region_rounds(Round *round, const Region *region) {
    PolyTable *table = &round->all.assumed.scev->table;
    return poly_operation(table, OP_UDIV, 32, region->size,
                          poly_constant(table, 32, (uint64_t)region->unit));
}

static bool results_are_known(const Proof *p) {
    for (uint32_t i = 0; i < p->region->results.count; i++) {
        const Result *result = &p->region->results.items[i];
        if (result->base &&
            (!is_known_at_start(p, result->base) || !is_known_at_start(p, result->unit)))
            return false;
    }
    return true;
}

// Adds to the size what makes the number of rounds a plain quotient of it.
static bool align_size(Proof *p) {
    Region *region = p->region;
    int64_t shift = INT64_MIN;
    for (int64_t i = 0; i < region->unit; i += p->grain) {
        int64_t size = 2 * SMALL_PERIODS * p->period + i;
        Walk walk;
        Line rounds;
        if (!rest_probe(p, &walk, size, &rounds))
            return false;
        shift = MAX(shift, rounds.base * region->unit - size);
    }
    region->size = poly_offset(p->table, region->size, shift);
    return true;
}

static bool try_size(Proof *p, const Poly *size, int64_t period) {
    Region *region = p->region;
    if (period % p->round->copies != 0 || size->count == 0 || !is_known_at_start(p, size))
        return false;
    uint64_t all_bits = (uint64_t)period / p->round->copies;
    for (unsigned i = 0; i < size->count; i++)
        all_bits |= size->terms[i].coefficient;
    p->grain = (int64_t)1 << trailing_zeros(all_bits);
    p->period = period;
    region->size = size;
    region->unit = period / p->round->copies;
    if (!align_size(p) || !results_are_known(p))
        return false;
    p->range = scev_range(p->all->assumed.scev, region->size, region->start);
    return rest_prove_all_sizes(p);
}

static bool try_constant_size(Proof *p) {
    Region *region = p->region;
    Walk walk;
    Line rounds;
    p->period = region->unit = region->least = 1;
    region->size = poly_constant(p->table, 32, 0);
    region->most = INT32_MAX;
    region->is_idle_otherwise = true;
    if (!rest_probe(p, &walk, 0, &rounds) || rounds.base > INT32_MAX ||
        rounds.base == (int64_t)walk.loop_runs->constant * p->round->copies)
        return false;
    region->size = poly_constant(p->table, 32, (uint64_t)rounds.base);
    return results_are_known(p);
}

// If the atom is a quotient, a remainder or a bound of one polynomial, gives that and the divisor.
static const Poly *dividend_of(Scev *scev, const Atom *atom, int64_t *divisor) {
    const Inst *inst = atom->value ? value_inst(atom->value) : NULL;
    bool has_number = inst && inst->arg_count == 2 && value_is_number(inst_arg(inst, 1)) &&
                      inst_result(inst)->type == TYPE_I32;
    if (inst ? !has_number || op_table[inst->op].shape != SHAPE_INT
             : !poly_is_constant(atom->right))
        return NULL;
    Op op = inst ? inst->op : atom->op;
    int64_t number = inst ? value_signed(inst_arg(inst, 1)) : poly_signed(atom->right);
    *divisor = op == OP_UDIV || op == OP_SDIV   ? number
               : op == OP_LSHR || op == OP_ASHR ? (int64_t)1 << (number & 31)
                                                : 1;
    return inst ? scev_at(scev, inst_arg(inst, 0), inst->block) : atom->left;
}

// Goes down through the divisions in the trip count, and tries each dividend as the size.
static bool try_sizes(Proof *p) {
    Scev *scev = p->all->assumed.scev;
    const Poly *size = scev_latch_count(scev, p->all->assumed.loop)->rounds;
    if (poly_is_constant(size))
        return try_constant_size(p);
    int64_t period = 1;
    for (unsigned depth = 0; depth < MAX_DESCENT && size->count > 0; depth++) {
        const Term *term = &size->terms[size->count - 1];
        int64_t divisor = 0, factor = size->count > 1 ? 1 : sign_extend(term->coefficient, 32);
        size = term->factors[1] ? NULL : dividend_of(scev, term->factors[0], &divisor);
        if (!size || size->bits != 32 || factor < 1 || period % factor != 0)
            return false;
        period = period / factor * divisor;
        if (period < 1 || period > MAX_PERIOD)
            return false;
        if (try_size(p, poly_variable_part(p->table, size), period))
            return true;
    }
    return false;
}

// Takes in more and more of the code that follows.
static bool try_ends(Round *round, Region *region) {
    Scev *scev = round->all.assumed.scev;
    const Loop *loop = round->all.assumed.loop;
    Proof proof = {round, region, &round->all, .table = &scev->table};
    const Block *from = region->start;
    for (unsigned i = 0; i <= round->copies + 2; i++) {
        from = region->end = walk_find_join(scev, from, &region->blocks);
        if (!from || from->address_taken)
            return false;
        if (blocks_include(&region->blocks, loop->header)) {
            results_list(round, region);
            if (try_sizes(&proof))
                return true;
        }
        vec_push(scev->table.arena, &region->blocks, region->end);
    }
    return false;
}

bool region_find(Round *round, Region *region) {
    Case *c = &round->all.assumed;
    Block *preheader = c->loop->preheader;
    Block *guard = preheader->preds.count == 1 ? block_pred(preheader, 0) : NULL;
    bool is_found = false;
    if (guard && preheader->params.count == 0 &&
        loop_of(c->scev->forest, guard) == c->loop->parent) {
        *region = (Region){.start = guard};
        is_found = try_ends(round, region);
    }
    if (!is_found) {
        *region = (Region){.start = preheader};
        is_found = try_ends(round, region);
    }
    c->size = NULL;
    return is_found;
}
