// Turns values into polynomials by following their definitions. A header's parameter is first taken
// as an unknown; if its back edge then passes that unknown plus an invariant, it is a recurrence.
#include "cc/analysis/scev.h"

Scev *scev_new(Context *ctx, Func *func) {
    Scev *scev = NEW(ctx->scratch, Scev);
    scev->ctx = ctx;
    scev->func = func;
    scev->forest = loop_forest(func);
    scev->dom = dom_tree(func);
    scev->table.arena = ctx->scratch;
    return scev;
}

static void remember(Scev *scev, Value *value, const Poly *poly) {
    map_slot(scev->table.arena, &scev->by_value, value->id)->pointer = (void *)poly;
    vec_push(scev->table.arena, &scev->seen, value);
}

ScevMark scev_mark(const Scev *scev) {
    return (ScevMark){scev->seen.count, scev->exits_seen.count};
}

void scev_forget_since(Scev *scev, ScevMark mark, const Loop *loop) {
    for (uint32_t i = mark.values; i < scev->seen.count; i++) {
        const Value *value = scev->seen.items[i];
        MapValue *slot = map_find(&scev->by_value, value->id);
        const Poly *poly = slot->pointer;
        // A parameter that is no recurrence stays so, which keeps the work linear.
        bool is_settled = poly && poly_atom(poly) && poly_atom(poly)->value == value &&
                          value->kind == VALUE_PARAM;
        if (poly && !is_settled && !poly_is_invariant(poly, loop))
            slot->pointer = NULL;
    }
    for (uint32_t i = mark.exits; i < scev->exits_seen.count; i++) {
        const Edge *exit = scev->exits_seen.items[i];
        MapValue *slot = map_find(&scev->by_exit, (uint64_t)exit->from->id << 32 | exit->to->id);
        const TripCount *count = slot->pointer;
        if (count && (!count->rounds || !poly_is_invariant(count->rounds, loop)))
            slot->pointer = NULL;
    }
    scev->facts = (Map){0};
}

const Poly *scev_in_round(Scev *scev, Recurrence recurrence, const Poly *round) {
    PolyTable *table = &scev->table;
    unsigned bits = recurrence.start->bits;
    round = bits > 32 ? poly_operation(table, OP_ZEXT, bits, round, NULL)
                      : poly_truncate(table, round, bits);
    return poly_add(table, recurrence.start, poly_mul(table, recurrence.step, round));
}

static bool keeps_range(const Inst *inst, bool is_signed) {
    if (inst->op == OP_PTR_ADD)
        return !is_signed && (inst->flags & FLAG_INBOUNDS);
    bool is_linear =
        inst->op == OP_ADD || inst->op == OP_SUB || inst->op == OP_MUL || inst->op == OP_SHL;
    return is_linear && (inst->flags & (is_signed ? FLAG_NSW : FLAG_NUW));
}

static uint64_t magnitude_of(const Value *number) {
    int64_t x = value_signed(number);
    return x < 0 ? 0 - (uint64_t)x : (uint64_t)x;
}

// By how much the operation multiplies the distance between two values of its varying operand.
static uint64_t gain_of(const Inst *inst) {
    if (inst->op != OP_MUL && inst->op != OP_SHL)
        return 1;
    const Value *by = inst_arg(inst, 1);
    if (!value_is_number(by) || (inst->op == OP_SHL && by->bits >= 32))
        return UINT32_MAX;
    return inst->op == OP_SHL ? (uint64_t)1 << by->bits : MIN(magnitude_of(by), UINT32_MAX);
}

// Follows flagged operations with invariants back to a parameter of the header.
static const Value *flagged_origin(const Value *value, const Loop *loop, bool is_signed,
                                   uint64_t *gain) {
    for (unsigned steps = 0; steps < 8 && value->kind == VALUE_RESULT; steps++) {
        const Inst *inst = value->inst;
        if (!keeps_range(inst, is_signed))
            return NULL;
        *gain = MIN(*gain * gain_of(inst), UINT32_MAX);
        if (loop_is_invariant(loop, inst_arg(inst, 1)))
            value = inst_arg(inst, 0);
        else if (inst->op != OP_PTR_ADD && loop_is_invariant(loop, inst_arg(inst, 0)))
            value = inst_arg(inst, 1);
        else
            return NULL;
    }
    return value->kind == VALUE_PARAM && value->block == loop->header ? value : NULL;
}

bool scev_never_wraps(const Value *value, const Loop *loop, bool is_signed) {
    uint64_t gain = 1;
    const Value *param = flagged_origin(value, loop, is_signed, &gain);
    const Value *next = param ? edge_arg(loop->back_edge, param->position) : NULL;
    if (!param || flagged_origin(next, loop, is_signed, &gain) != param)
        return false;
    // A scaled step could span more than half the range, and would then seem to go the other way.
    const Inst *step = value_match(next, OP_ADD);
    return gain <= 1 ||
           (gain < UINT32_MAX && step && inst_arg(step, 0) == param &&
            value_is_number(inst_arg(step, 1)) &&
            magnitude_of(inst_arg(step, 1)) <= low_bits(type_bits(value->type) - 1) / gain);
}

static const Poly *extend_by_range(Scev *scev, const Poly *poly, unsigned bits, bool is_signed,
                                   const Block *where) {
    const Poly *wide = poly_lift(&scev->table, poly, bits, is_signed ? OP_SEXT : OP_ZEXT);
    if (!wide)
        return NULL;
    Range range = scev_range(scev, wide, where);
    if ((uint64_t)range.smax - (uint64_t)range.smin > low_bits(poly->bits))
        return NULL;
    // Any multiple of 2^width may be added, so the range has only to lie within one period.
    uint64_t half = is_signed ? (uint64_t)1 << (poly->bits - 1) : 0;
    uint64_t first = ((uint64_t)range.smin + half) & ~low_bits(poly->bits);
    uint64_t last = ((uint64_t)range.smax + half) & ~low_bits(poly->bits);
    return first == last ? poly_offset(&scev->table, wide, (int64_t)(0 - first)) : NULL;
}

// A counter that steps by one has not wrapped if it ends no further back than it began.
static bool counter_stays_in_range(Scev *scev, Recurrence counter, const Loop *loop,
                                   bool is_signed) {
    bool rises = poly_equals(counter.step, 1);
    if (!rises && !poly_equals(counter.step, -1))
        return false;
    const TripCount *count = scev_latch_count(scev, loop);
    if (!count || count->max_rounds - 1 > low_bits(counter.step->bits))
        return false;
    const Poly *last = scev_in_round(scev, counter, poly_offset(&scev->table, count->rounds, -1));
    Cond cond = is_signed ? COND_SLE : COND_ULE;
    return last &&
           scev_proves(scev, rises ? cond : cond_swap(cond), counter.start, last, loop->preheader);
}

static const Poly *extend_recurrence(Scev *scev, Recurrence narrow, const Loop *loop, unsigned bits,
                                     bool is_signed) {
    PolyTable *table = &scev->table;
    const Poly *start = scev_extend(scev, narrow.start, bits, is_signed, loop->preheader);
    const Poly *step = scev_extend(scev, narrow.step, bits, true, loop->preheader);
    return poly_add(table, start, poly_mul(table, step, poly_round(table, loop, bits)));
}

const Poly *scev_extend(Scev *scev, const Poly *poly, unsigned bits, bool is_signed,
                        const Block *where) {
    if (!poly || poly->bits >= bits)
        return poly_truncate(&scev->table, poly, bits);
    const Poly *wide = poly->count ? extend_by_range(scev, poly, bits, is_signed, where) : NULL;
    const Loop *loop = loop_of(scev->forest, where);
    while (loop && poly_is_invariant(poly, loop))
        loop = loop->parent;
    Recurrence counter;
    if (!wide && loop && poly_split(&scev->table, poly, loop, &counter) &&
        counter_stays_in_range(scev, counter, loop, is_signed))
        wide = extend_recurrence(scev, counter, loop, bits, is_signed);
    return wide ? wide
                : poly_operation(&scev->table, is_signed ? OP_SEXT : OP_ZEXT, bits, poly, NULL);
}

// Anything else that follows from a counter may overflow in the first rounds, if they don't use it.
static bool is_counter_itself(const Value *value, const Loop *loop) {
    for (uint32_t i = 0; i < loop->header->params.count; i++)
        if (value == loop->header->params.items[i] || value == edge_arg(loop->back_edge, i))
            return true;
    return false;
}

static const Poly *analyse_extension(Scev *scev, const Inst *inst) {
    Value *narrow = inst_arg(inst, 0);
    unsigned bits = type_bits(inst_result(inst)->type);
    bool is_signed = inst->op == OP_SEXT;
    const Loop *loop = loop_of(scev->forest, inst->block);
    Recurrence counter;
    if (is_signed && loop && scev_never_wraps(narrow, loop, true) &&
        is_counter_itself(narrow, loop) && scev_recurrence(scev, narrow, loop, &counter) &&
        poly_is_constant(counter.step))
        return extend_recurrence(scev, counter, loop, bits, true);
    return scev_extend(scev, scev_at(scev, narrow, inst->block), bits, is_signed, inst->block);
}

// A counter that steps by the divisor, as in `grey[i / 3]`.
static const Poly *analyse_quotient(Scev *scev, const Inst *inst, uint64_t divisor) {
    const Loop *loop = loop_of(scev->forest, inst->block);
    const Poly *dividend = loop ? scev_at(scev, inst_arg(inst, 0), inst->block) : NULL;
    if (!dividend || poly_is_invariant(dividend, loop) || divisor < 2 || divisor > INT16_MAX)
        return NULL;
    const Poly *exact = poly_divide_exactly(&scev->table, dividend, (int64_t)divisor);
    return exact && scev_range(scev, exact, inst->block).umax <= low_bits(exact->bits) / divisor
               ? exact
               : NULL;
}

static const Poly *analyse_with_constant(Scev *scev, const Inst *inst, uint64_t constant) {
    PolyTable *table = &scev->table;
    Value *x = inst_arg(inst, 0);
    unsigned bits = type_bits(x->type);
    switch (inst->op) {
    case OP_SHL:
        return constant < bits ? poly_scale(table, scev_at(scev, x, inst->block),
                                            (int64_t)((uint64_t)1 << constant))
                               : NULL;
    case OP_UDIV: return analyse_quotient(scev, inst, constant);
    case OP_LSHR:
        return constant < 16 ? analyse_quotient(scev, inst, (uint64_t)1 << constant) : NULL;
    case OP_XOR:
        return constant == low_bits(bits)
                   ? poly_offset(table, poly_scale(table, scev_at(scev, x, inst->block), -1), -1)
                   : NULL;
    case OP_OR:
        return (range_query(x, NULL, RANGE_QUICK).zeros & constant) == constant
                   ? poly_offset(table, scev_at(scev, x, inst->block), (int64_t)constant)
                   : NULL;
    case OP_AND: {
        unsigned kept = bit_length(constant);
        if (constant != low_bits(kept) || (kept != 8 && kept != 16) || kept == bits)
            return NULL;
        const Poly *low = poly_truncate(table, scev_at(scev, x, inst->block), kept);
        return scev_extend(scev, low, bits, false, inst->block);
    }
    default: return NULL;
    }
}

static const Poly *analyse_inst(Scev *scev, const Inst *inst) {
    PolyTable *table = &scev->table;
    const Block *block = inst->block;
    switch (inst->op) {
    case OP_ADD:
    case OP_PTR_ADD:
    case OP_SUB:
    case OP_MUL: {
        const Poly *a = scev_at(scev, inst_arg(inst, 0), block);
        const Poly *b = scev_at(scev, inst_arg(inst, 1), block);
        return inst->op == OP_SUB   ? poly_sub(table, a, b)
               : inst->op == OP_MUL ? poly_mul(table, a, b)
                                    : poly_add(table, a, b);
    }
    case OP_TRUNC:
    case OP_PTRTOINT:
        return poly_truncate(table, scev_at(scev, inst_arg(inst, 0), block),
                             type_bits(inst_result(inst)->type));
    case OP_ZEXT:
    case OP_SEXT: return analyse_extension(scev, inst);
    default:
        return inst->arg_count == 2 && value_is_number(inst_arg(inst, 1))
                   ? analyse_with_constant(scev, inst, inst_arg(inst, 1)->bits)
                   : NULL;
    }
}

// A narrow counter in a wide parameter: each round passes on the extension of its low bits plus an
// invariant.
static const Poly *analyse_narrow_recurrence(Scev *scev, Value *param, const Loop *loop,
                                             const Poly *next, ScevMark mark) {
    PolyTable *table = &scev->table;
    const Atom *extension = poly_atom(next);
    if (!extension || extension->kind != ATOM_OPERATION || extension->right)
        return NULL;
    unsigned bits = extension->left->bits;
    bool is_signed = extension->op == OP_SEXT;
    const Poly *step =
        poly_sub(table, extension->left, poly_truncate(table, poly_value(table, param), bits));
    if (!step || !poly_is_invariant(step, loop))
        return NULL;
    const Poly *start = scev_at(scev, edge_arg(loop->entry_edge, param->position), loop->preheader);
    Range range = scev_range(scev, start, loop->preheader);
    const Poly *steps = poly_mul(table, step, poly_round(table, loop, bits));
    const Poly *narrow = poly_add(table, poly_truncate(table, start, bits), steps);
    if (!narrow || !(is_signed ? range_fits_signed(range, bits) : range_fits_unsigned(range, bits)))
        return NULL;
    scev_forget_since(scev, mark, loop);
    // This much lets the trip count be found, which in turn shows whether the counter wraps.
    remember(scev, param, poly_operation(table, extension->op, next->bits, narrow, NULL));
    return scev_extend(scev, narrow, next->bits, is_signed, loop->header);
}

static const Poly *analyse_recurrence(Scev *scev, Value *param, const Loop *loop) {
    PolyTable *table = &scev->table;
    const Poly *unknown = poly_value(table, param);
    Value *next = edge_arg(loop->back_edge, param->position);
    remember(scev, param, unknown);
    ScevMark mark = scev_mark(scev);
    const Poly *passed = scev_at(scev, next, loop->latch), *step = poly_sub(table, passed, unknown);
    Recurrence ahead;
    bool follows = poly_split(table, passed, loop, &ahead);
    if (!follows && (!step || !poly_is_invariant(step, loop)))
        return analyse_narrow_recurrence(scev, param, loop, passed, mark);
    const Poly *start = scev_at(scev, edge_arg(loop->entry_edge, param->position), loop->preheader);
    // It may trail another recurrence by one round.
    if (follows && poly_add(table, start, ahead.step) != ahead.start)
        return NULL;
    step = follows ? ahead.step : step;
    scev_forget_since(scev, mark, loop);
    return poly_add(table, start, poly_mul(table, step, poly_round(table, loop, unknown->bits)));
}

// `skip` leaves out a loop when its count n is zero, or not positive, and the loop would have added
// `added`. If that is a multiple of n, gives what is added on either path.
static const Poly *added_by_guarded_loop(Scev *scev, const Edge *skip, const Poly *added) {
    PolyTable *table = &scev->table;
    const Block *join = skip->to;
    if (skip->from->succs.count == 1 && skip->from->preds.count == 1)
        skip = skip->from->preds.items[0];
    const Inst *branch = skip->from->last;
    const Inst *test = branch->op == OP_BRANCH ? value_match(inst_arg(branch, 0), OP_ICMP) : NULL;
    if (!test || !added || added->count != 1 || added->constant != 0 || added->terms[0].factors[1])
        return NULL;
    Cond cond = skip == skip->from->succs.items[0] ? test->cond : cond_invert(test->cond);
    const Poly *n = scev_at(scev, inst_arg(test, 0), skip->from);
    const Poly *factor = poly_term(table, added->bits, (Term){1, {added->terms[0].factors[0]}});
    if (!n)
        return NULL;
    if (cond == COND_EQ && value_equals(inst_arg(test, 1), 0))
        return scev_extend(scev, n, added->bits, false, skip->from) == factor ? added : NULL;
    bool not_positive = (cond == COND_SLE && value_equals(inst_arg(test, 1), 0)) ||
                        (cond == COND_SLT && value_equals(inst_arg(test, 1), 1));
    if (not_positive && n == factor && scev_range(scev, n, skip->from).smin >= 0)
        return added;
    // Unless the other path has passed the same test, n may be negative there.
    if (!not_positive || n != factor || !dom_dominates(scev->dom, skip->from, join))
        return NULL;
    const Poly *clamped = poly_operation(table, OP_SMAX, n->bits, n, poly_scale(table, n, 0));
    return poly_scale(table, clamped, (int64_t)added->terms[0].coefficient);
}

static const Poly *analyse_merge(Scev *scev, const Value *param) {
    const Block *block = param->block;
    if (block->preds.count == 0 || block->preds.count > 2 || !dom_is_reachable(scev->dom, block))
        return NULL;
    const Poly *incoming[2] = {NULL, NULL};
    for (uint32_t i = 0; i < block->preds.count; i++) {
        const Edge *edge = block->preds.items[i];
        // An irreducible cycle has no header, so it must be kept out here.
        if (!dom_is_reachable(scev->dom, edge->from) ||
            dom_rank(scev->dom, edge->from) >= dom_rank(scev->dom, block))
            return NULL;
        incoming[i] = scev_at(scev, edge_arg(edge, param->position), block);
        // A loop whose exits are closed must stay so, whatever is expanded after it.
        const Loop *left = loop_of(scev->forest, edge->from);
        for (; left && !loop_contains(left, block); left = left->parent)
            if (!poly_is_invariant(incoming[i], left))
                return NULL;
    }
    if (block->preds.count == 1 || incoming[0] == incoming[1])
        return incoming[0];
    for (uint32_t i = 0; i < 2; i++) {
        const Poly *added = poly_sub(&scev->table, incoming[1 - i], incoming[i]);
        added = added_by_guarded_loop(scev, block->preds.items[i], added);
        if (added)
            return poly_add(&scev->table, incoming[i], added);
    }
    return NULL;
}

static const Poly *analyse(Scev *scev, Value *value) {
    if (value->kind == VALUE_RESULT)
        return analyse_inst(scev, value->inst);
    const Loop *loop = loop_of(scev->forest, value->block);
    return loop && loop->header == value->block ? analyse_recurrence(scev, value, loop)
                                                : analyse_merge(scev, value);
}

// What the value is where it is defined.
static const Poly *poly_of(Scev *scev, Value *value) {
    PolyTable *table = &scev->table;
    if (value->kind == VALUE_SYMBOL) {
        const Poly *symbol = poly_value(table, const_symbol(scev->func, value->symbol, 0));
        return poly_offset(table, symbol, value->offset);
    }
    const Poly *poly = map_pointer(&scev->by_value, value->id);
    if (poly)
        return poly;
    if (value_is_constant(value) || value->type == TYPE_I1 || scev->depth >= SCEV_MAX_DEPTH)
        return poly_value(table, value);
    scev->depth++;
    poly = analyse(scev, value);
    scev->depth--;
    if (!poly)
        poly = poly_value(table, value);
    scev_note_holder(scev, poly, value);
    remember(scev, value, poly);
    return poly;
}

static const Poly *value_on_exit(Scev *scev, const Poly *poly, const Loop *loop) {
    if (poly_is_invariant(poly, loop))
        return poly;
    Recurrence recurrence;
    if (loop->exits.count != 1 || !poly_split(&scev->table, poly, loop, &recurrence))
        return NULL;
    const TripCount *count = scev_exit_count(scev, loop, loop->exits.items[0]);
    return count ? scev_in_round(scev, recurrence, poly_offset(&scev->table, count->rounds, -1))
                 : NULL;
}

const Poly *scev_at(Scev *scev, Value *value, const Block *where) {
    if (type_is_vector(value->type) || type_is_float(value->type))
        return NULL;
    const Poly *poly = poly_of(scev, value);
    const Block *block = value_block(value);
    const Loop *loop = block ? loop_of(scev->forest, block) : NULL;
    for (; poly && loop && !loop_contains(loop, where); loop = loop->parent)
        poly = value_on_exit(scev, poly, loop);
    return poly ? poly : poly_value(&scev->table, value);
}

void scev_assume_equal(Scev *scev, Value *value, Value *other) {
    const Poly *poly = scev_at(scev, other, value_block(value));
    map_slot(scev->table.arena, &scev->by_value, value->id)->pointer = (void *)poly;
}

bool scev_recurrence(Scev *scev, Value *value, const Loop *loop, Recurrence *result) {
    return poly_split(&scev->table, scev_at(scev, value, loop->header), loop, result);
}
