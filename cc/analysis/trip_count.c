// Trip counts. An exit test is put in the form "go on while counter COND bound", and solved for the
// first round in which it fails. A count is given only when the counter can't jump over the bound
// by wrapping, or when that would be undefined or never end.
#include "cc/analysis/effects.h"
#include "cc/analysis/scev.h"

enum { LARGEST_ELEMENT = 8, LONGEST_WALKING_STEP = 1 << 16 };

typedef struct {
    Scev *scev;
    const Loop *loop;
    LoopTest written;
    const Value *compared;
    Cond cond;
    const Poly *first, *bound; // the counter in the first test, and what it is compared with
    const Poly *gap;           // instead, what two counters have to close between them
    int64_t step;
    const Poly *variable_step; // instead, one that is known only at run time
    bool cannot_wrap;          // already known
    bool is_presumed;          // as in TripCount
    uint64_t max_rounds;       // from the width of a narrow counter
} ExitTest;

// With another way out, a counter that would have wrapped may never get that far. A call or
// assembly is one, since it need not come back, and so is an inner loop that may wait for ever.
static bool has_one_way_out(const Loop *loop) {
    if (loop->exits.count != 1)
        return false;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        const Loop *inner = loop_of(loop->forest, loop->blocks.items[i]);
        if (inner != loop && !loop_promises_end(inner))
            return false;
        FOR_INSTS(inst, loop->blocks.items[i])
            if (inst_may_not_return(inst) || (inner != loop && inst_is_volatile_access(inst)))
                return false;
    }
    return true;
}

static bool must_end(const Loop *loop) {
    if (loop->exits.count != 1 || !loop_promises_end(loop))
        return false;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            bool is_observable = op_has(inst->op, OP_HAS_ACCESS) && !access_is_plain(inst->access);
            if (is_observable || op_has(inst->op, OP_HAS_EFFECT))
                return false;
        }
    }
    return true;
}

static uint64_t magnitude_of(int64_t step) {
    return step < 0 ? 0 - (uint64_t)step : (uint64_t)step;
}

// Whether `step` is at least as long as `least`, as a multiple of it if that is not constant.
static bool keeps_pace(PolyTable *table, const Poly *step, const Poly *least) {
    if (poly_is_constant(least))
        return poly_is_constant(step) &&
               magnitude_of(poly_signed(step)) >= magnitude_of(poly_signed(least));
    for (int64_t size = 1; size <= LARGEST_ELEMENT; size *= 2)
        if (step == poly_scale(table, least, size))
            return true;
    return false;
}

// Whether every round moves on through memory by at least `least` bytes. No object is so large
// that such a loop could run until they add up to nearly 2^32.
static bool walks_through_memory(Scev *scev, const Loop *loop, const Poly *least) {
    if (!must_end(loop))
        return false;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        Block *block = loop->blocks.items[i];
        if (!dom_dominates(scev->dom, block, loop->latch))
            continue;
        FOR_INSTS(inst, block) {
            Recurrence address;
            if ((inst->op == OP_LOAD || inst->op == OP_STORE) &&
                scev_recurrence(scev, inst_arg(inst, 0), loop, &address) &&
                keeps_pace(&scev->table, address.step, least))
                return true;
        }
    }
    return false;
}

static uint64_t stride_of(const ExitTest *test) {
    return magnitude_of(test->step);
}

// A power-of-two step that wraps meets the same values again, so that loop would never end.
static bool wrapping_never_ends(const ExitTest *test) {
    return is_power_of_two(stride_of(test)) && must_end(test->loop);
}

// A counter of 32 bits that jumps over its bound must come all the way round to meet it again.
static bool wrapping_walks_too_far(const ExitTest *test) {
    PolyTable *table = &test->scev->table;
    return test->bound->bits == 32 && stride_of(test) > 1 &&
           stride_of(test) <= LONGEST_WALKING_STEP &&
           walks_through_memory(test->scev, test->loop, poly_constant(table, 32, stride_of(test)));
}

static Range range_before(const ExitTest *test, const Poly *poly) {
    return scev_range(test->scev, poly, test->loop->preheader);
}

static bool holds_before(const ExitTest *test, Cond cond, const Poly *a, const Poly *b) {
    return scev_proves(test->scev, cond, a, b, test->loop->preheader);
}

// How far the furthest member of `range` is from the end of the type that the counter moves
// towards.
static uint64_t headroom(Range range, unsigned bits, bool is_signed, bool rising) {
    uint64_t signed_max = low_bits(bits - 1);
    if (rising)
        return is_signed ? signed_max - (uint64_t)range.smax : low_bits(bits) - range.umax;
    return is_signed ? (uint64_t)range.smin + signed_max + 1 : range.umin;
}

// How far beyond the bound the counter may be when the test fails.
static uint64_t overshoot(const ExitTest *test) {
    return stride_of(test) - (test->cond & WHEN_EQUAL ? 0 : 1);
}

static bool set_counter(ExitTest *test, const Poly *counter) {
    Recurrence recurrence;
    if (!poly_split(&test->scev->table, counter, test->loop, &recurrence) ||
        !poly_is_constant(recurrence.step))
        return false;
    test->first = recurrence.start;
    test->step = poly_signed(recurrence.step);
    return test->step != 0 && stride_of(test) <= INT32_MAX;
}

// The counter is the extension of a narrower recurrence, plus a constant.
static bool set_narrow_counter(ExitTest *test, const Poly *counter) {
    PolyTable *table = &test->scev->table;
    const Atom *atom = poly_atom(poly_variable_part(table, counter));
    int64_t offset = poly_signed(counter);
    if (!atom || atom->kind != ATOM_OPERATION || atom->right || !set_counter(test, atom->left) ||
        atom->left->bits > 16 || offset < 0 || offset > INT16_MAX)
        return false;
    unsigned bits = atom->left->bits;
    bool is_signed = atom->op == OP_SEXT, rising = test->step > 0;
    const Poly *bound = poly_offset(table, test->bound, -offset);
    Range range = range_before(test, bound);
    bool bound_fits = is_signed ? range_fits_signed(range, bits) : range_fits_unsigned(range, bits);
    // A counter that starts short of the bound and steps by one can't pass it.
    Cond short_of = rising ? COND_SLT : COND_SGT;
    const Poly *first =
        scev_extend(test->scev, test->first, counter->bits, is_signed, test->loop->preheader);
    if (test->cond == COND_NE && stride_of(test) == 1 &&
        holds_before(test, (Cond)(short_of | WHEN_EQUAL), first, bound))
        test->cond = short_of;
    if (cond_is_equality(test->cond)) {
        test->bound = poly_truncate(table, bound, bits);
        test->is_presumed = !bound_fits;
        return test->bound && (bound_fits || must_end(test->loop));
    }
    if (is_signed && !cond_is_signed(test->cond))
        return false;
    range = range_convert(OP_TRUNC, range, counter->bits, bits);
    bool has_room = bound_fits && headroom(range, bits, is_signed, rising) >= overshoot(test);
    if (!has_room && !wrapping_never_ends(test))
        return false;
    // The most rounds come from the start that is furthest from the end that it moves towards.
    uint64_t behind = headroom(range_before(test, test->first), bits, is_signed, !rising);
    test->max_rounds = (low_bits(bits) - behind) / stride_of(test) + 1;
    test->cannot_wrap = true;
    test->is_presumed = !has_room;
    test->first = poly_offset(table, first, offset);
    return test->first != NULL;
}

static bool is_back_edge_arg(const Value *value, const Loop *loop) {
    for (uint32_t i = 0; i < loop->back_edge->args.count; i++)
        if (edge_arg(loop->back_edge, i) == value)
            return true;
    return false;
}

// Two counters that move towards each other, and were in order a round before the first test.
static bool set_closing_gap(ExitTest *test, const Inst *compare, const Poly *const sides[2]) {
    PolyTable *table = &test->scev->table;
    unsigned low = test->cond & WHEN_LESS ? 0 : 1;
    Cond less = low == 0 ? test->cond : cond_swap(test->cond);
    Recurrence ends[2];
    for (unsigned i = 0; i < 2; i++)
        if (!poly_split(table, sides[i], test->loop, &ends[i]) || !poly_is_constant(ends[i].step) ||
            ends[i].step->bits != 32 ||
            !scev_never_wraps(inst_arg(compare, i), test->loop, cond_is_signed(less)) ||
            !is_back_edge_arg(inst_arg(compare, i), test->loop))
            return false;
    const Poly *from = poly_sub(table, ends[low].start, ends[low].step);
    const Poly *to = poly_sub(table, ends[1 - low].start, ends[1 - low].step);
    test->step = poly_signed(ends[low].step) - poly_signed(ends[1 - low].step);
    if ((less != COND_SLT && less != COND_ULT) || test->step <= 0 || test->step > INT16_MAX ||
        !has_one_way_out(test->loop) || !holds_before(test, less, from, to))
        return false;
    test->gap = poly_sub(table, to, from);
    return test->gap != NULL;
}

// Whether the value is one operation on the very parameter that it becomes.
static bool is_stepped_parameter(const Value *value, const Loop *loop) {
    const Inst *step = value_inst(value);
    for (uint32_t i = 0; step && i < step->arg_count; i++) {
        const Value *param = inst_arg(step, i);
        if (param->kind == VALUE_PARAM && param->block == loop->header &&
            edge_arg(loop->back_edge, param->position) == value)
            return true;
    }
    return false;
}

static bool set_variable_step(ExitTest *test, const Poly *counter) {
    Recurrence recurrence;
    if (counter->bits != 32 || !is_stepped_parameter(test->compared, test->loop) ||
        !poly_split(&test->scev->table, counter, test->loop, &recurrence) ||
        poly_is_constant(recurrence.step))
        return false;
    test->first = recurrence.start;
    test->variable_step = recurrence.step;
    test->is_presumed = true;
    return true;
}

static bool read_test(ExitTest *test, const Edge *exit) {
    const Inst *branch = exit->from->last;
    const Inst *compare =
        branch->op == OP_BRANCH ? value_match(inst_arg(branch, 0), OP_ICMP) : NULL;
    if (!compare || inst_arg(compare, 0)->type == TYPE_I1)
        return false;
    test->cond = exit == exit->from->succs.items[0] ? cond_invert(compare->cond) : compare->cond;
    const Poly *sides[2];
    for (unsigned i = 0; i < 2; i++)
        sides[i] = scev_at(test->scev, inst_arg(compare, i), exit->from);
    test->written = (LoopTest){test->cond, {sides[0], sides[1]}};
    if (!poly_is_invariant(sides[0], test->loop) && !poly_is_invariant(sides[1], test->loop))
        return set_closing_gap(test, compare, sides);
    unsigned moving = poly_is_invariant(sides[0], test->loop) ? 1 : 0;
    test->cond = moving == 1 ? cond_swap(test->cond) : test->cond;
    test->compared = inst_arg(compare, moving);
    test->bound = sides[1 - moving];
    return poly_is_invariant(test->bound, test->loop) &&
           (set_counter(test, sides[moving]) || set_narrow_counter(test, sides[moving]) ||
            set_variable_step(test, sides[moving]));
}

// The unsigned quotient.
static const Poly *divide(const ExitTest *test, const Poly *dividend) {
    PolyTable *table = &test->scev->table;
    uint64_t stride = stride_of(test);
    if (!dividend || stride == 1)
        return dividend;
    const Poly *exact = poly_divide_exactly(table, dividend, (int64_t)stride);
    if (exact && range_before(test, exact).umax <= low_bits(exact->bits) / stride)
        return exact;
    return poly_operation(table, OP_UDIV, dividend->bits, dividend,
                          poly_constant(table, dividend->bits, stride));
}

// From `from` to `to`, in the counter's direction.
static const Poly *distance(const ExitTest *test, const Poly *from, const Poly *to) {
    PolyTable *table = &test->scev->table;
    return test->step > 0 ? poly_sub(table, to, from) : poly_sub(table, from, to);
}

static const Poly *rounds_until_equal(ExitTest *test) {
    PolyTable *table = &test->scev->table;
    const Poly *before = poly_offset(table, test->first, -test->step);
    const Poly *whole = distance(test, before, test->bound);
    uint64_t stride = stride_of(test);
    if (!whole || stride == 1)
        return whole;
    const Poly *rest = poly_offset(table, whole, -(int64_t)stride);
    bool divides = poly_is_constant(rest) ? rest->constant % stride == 0
                                          : is_power_of_two(stride) &&
                                                poly_divide_exactly(table, rest, (int64_t)stride);
    bool flagged = (scev_never_wraps(test->compared, test->loop, true) ||
                    scev_never_wraps(test->compared, test->loop, false)) &&
                   has_one_way_out(test->loop);
    if (!divides && !flagged && !wrapping_never_ends(test) && !wrapping_walks_too_far(test))
        return NULL;
    test->is_presumed |= !divides;
    // A pointer can't come all the way round to where it began.
    bool is_nonzero =
        (flagged && test->compared->type == TYPE_PTR && test->compared->kind == VALUE_RESULT) ||
        holds_before(test, COND_NE, before, test->bound);
    if (is_nonzero && (is_power_of_two(stride) || test->compared->type == TYPE_PTR) &&
        !poly_is_constant(rest))
        return divide(test, whole);
    return poly_offset(table, divide(test, rest), 1);
}

// Sets `is_guarded` if the count is known not to be 2^32.
static const Poly *rounds_until_past(ExitTest *test, bool *is_guarded) {
    PolyTable *table = &test->scev->table;
    unsigned bits = test->bound->bits;
    bool is_signed = cond_is_signed(test->cond), rising = test->step > 0;
    int64_t stride = (int64_t)stride_of(test);
    if (!(test->cond & (rising ? WHEN_LESS : WHEN_GREATER)))
        return NULL;
    bool has_room = test->cannot_wrap || headroom(range_before(test, test->bound), bits, is_signed,
                                                  rising) >= overshoot(test);
    bool even = is_power_of_two((uint64_t)stride);
    // Then no distance comes within a step of 2^32 either.
    bool is_short = !even && wrapping_walks_too_far(test);
    if (!has_room && !is_short &&
        !(scev_never_wraps(test->compared, test->loop, is_signed) && has_one_way_out(test->loop)) &&
        !wrapping_never_ends(test))
        return NULL;
    test->is_presumed |= !has_room;
    const Poly *limit =
        test->cond & WHEN_EQUAL ? poly_offset(table, test->bound, rising ? 1 : -1) : test->bound;
    const Poly *before = poly_offset(table, test->first, -test->step);
    *is_guarded = (has_room || even || is_short || is_back_edge_arg(test->compared, test->loop)) &&
                  holds_before(test, test->cond, before, test->bound);
    if (*is_guarded) {
        const Poly *whole = distance(test, before, limit);
        if (even && poly_divide_exactly(table, whole, stride))
            return divide(test, whole);
        if (even)
            return divide(test, poly_offset(table, whole, stride - 1));
        return poly_offset(table, divide(test, poly_offset(table, whole, -1)), 1);
    }
    if (!holds_before(test, (Cond)(test->cond | WHEN_EQUAL), test->first, limit)) {
        Op op = rising ? (is_signed ? OP_SMAX : OP_UMAX) : (is_signed ? OP_SMIN : OP_UMIN);
        limit = poly_operation(table, op, bits, limit, test->first);
    }
    const Poly *rest = distance(test, test->first, limit);
    if (!rest ||
        (!even && !is_short && low_bits(bits) - range_before(test, rest).umax < (uint64_t)stride))
        return NULL;
    return poly_offset(table, divide(test, poly_offset(table, rest, stride - 1)), 1);
}

static bool stride_cannot_wrap(const ExitTest *test, const Poly *stride, bool rising) {
    bool is_signed = cond_is_signed(test->cond);
    if (scev_never_wraps(test->compared, test->loop, is_signed) && has_one_way_out(test->loop))
        return true;
    uint64_t longest = range_before(test, stride).umax;
    return headroom(range_before(test, test->bound), 32, is_signed, rising) >= longest ||
           (longest <= LONGEST_WALKING_STEP &&
            walks_through_memory(test->scev, test->loop, test->variable_step));
}

// The counter starts short of the bound, so it moves towards it, or the loop would never end.
static const Poly *rounds_by_variable_step(const ExitTest *test) {
    PolyTable *table = &test->scev->table;
    bool rising = test->cond & WHEN_LESS;
    const Poly *before = poly_sub(table, test->first, test->variable_step);
    const Poly *stride = poly_scale(table, test->variable_step, rising ? 1 : -1);
    if (cond_is_equality(test->cond) || !before || !stride || !must_end(test->loop) ||
        !stride_cannot_wrap(test, stride, rising) ||
        !holds_before(test, test->cond, before, test->bound))
        return NULL;
    const Poly *whole = poly_scale(table, poly_sub(table, test->bound, before), rising ? 1 : -1);
    const Poly *last = poly_offset(table, whole, test->cond & WHEN_EQUAL ? 0 : -1);
    // The count may be worked out where the loop is not sure to run.
    const Poly *divisor = poly_operation(table, OP_UMAX, 32, stride, poly_constant(table, 32, 1));
    return poly_offset(table, poly_operation(table, OP_UDIV, 32, last, divisor), 1);
}

// `rounds` has the counter's width, at which zero stands for the full period.
static TripCount finish_count(const ExitTest *test, const Poly *rounds, bool is_nonzero) {
    PolyTable *table = &test->scev->table;
    const Block *preheader = test->loop->preheader;
    if (!rounds)
        return (TripCount){0};
    unsigned bits = rounds->bits;
    is_nonzero = is_nonzero || stride_of(test) > 1 ||
                 holds_before(test, COND_NE, rounds, poly_constant(table, bits, 0));
    uint64_t back_edges = is_nonzero ? range_before(test, rounds).umax - 1
                                     : range_before(test, poly_offset(table, rounds, -1)).umax;
    back_edges = MIN(back_edges, test->max_rounds - 1);
    if (back_edges > UINT32_MAX)
        return (TripCount){0};
    if (is_nonzero)
        rounds = scev_extend(test->scev, rounds, 32, false, preheader);
    else
        rounds = poly_offset(
            table, scev_extend(test->scev, poly_offset(table, rounds, -1), 32, false, preheader),
            1);
    return (TripCount){rounds, back_edges + 1, back_edges == UINT32_MAX, test->is_presumed,
                       test->written};
}

static TripCount count_rounds(Scev *scev, const Loop *loop, const Edge *exit) {
    ExitTest test = {.scev = scev, .loop = loop, .max_rounds = UINT64_MAX};
    if (loop_of(scev->forest, exit->from) != loop ||
        !dom_dominates(scev->dom, exit->from, loop->latch) || !read_test(&test, exit) ||
        test.cond == COND_EQ)
        return (TripCount){0};
    if (test.gap)
        return finish_count(
            &test,
            poly_offset(&scev->table, divide(&test, poly_offset(&scev->table, test.gap, -1)), 1),
            true);
    if (test.variable_step)
        return finish_count(&test, rounds_by_variable_step(&test), true);
    bool is_guarded = false;
    const Poly *rounds =
        test.cond == COND_NE ? rounds_until_equal(&test) : rounds_until_past(&test, &is_guarded);
    return finish_count(&test, rounds, is_guarded);
}

const TripCount *scev_exit_count(Scev *scev, const Loop *loop, const Edge *exit) {
    uint64_t key = (uint64_t)exit->from->id << 32 | exit->to->id;
    TripCount *count = map_pointer(&scev->by_exit, key);
    if (!count && scev->depth < SCEV_MAX_DEPTH) {
        // Until it is filled in, this answers "unknown" to the questions that its own work raises.
        count = NEW(scev->table.arena, TripCount);
        map_slot(scev->table.arena, &scev->by_exit, key)->pointer = count;
        ScevMark mark = scev_mark(scev);
        scev->depth++;
        *count = count_rounds(scev, loop, exit);
        if (count->rounds)
            scev_forget_since(scev, mark, loop);
        if (count->may_wrap &&
            walks_through_memory(scev, loop, poly_constant(&scev->table, 32, 1))) {
            count->max_rounds = UINT32_MAX;
            count->may_wrap = false;
        }
        scev->depth--;
        vec_push(scev->table.arena, &scev->exits_seen, exit);
    }
    return count && count->rounds ? count : NULL;
}

const TripCount *scev_latch_count(Scev *scev, const Loop *loop) {
    const EdgeVec *succs = &loop->latch->succs;
    if (succs->count != 2)
        return NULL;
    const Edge *exit = succs->items[succs->items[0] == loop->back_edge ? 1 : 0];
    return loop_contains(loop, exit->to) ? NULL : scev_exit_count(scev, loop, exit);
}

// `side` is a recurrence, or the extension of one plus a constant.
static const Poly *side_in_round(Scev *scev, const Loop *loop, const Poly *side,
                                 const Poly *round) {
    PolyTable *table = &scev->table;
    Recurrence recurrence;
    if (poly_split(table, side, loop, &recurrence))
        return scev_in_round(scev, recurrence, round);
    const Atom *atom = poly_atom(poly_variable_part(table, side));
    const Poly *narrow = side_in_round(scev, loop, atom->left, round);
    return poly_offset(table, poly_operation(table, atom->op, side->bits, narrow, NULL),
                       poly_signed(side));
}

LoopTest scev_last_test(Scev *scev, const Loop *loop, const TripCount *count) {
    const Poly *round = poly_offset(&scev->table, count->rounds, -1);
    LoopTest last = {.cond = count->test.cond};
    if (!round || count->test.sides[0]->bits > 32)
        return last;
    for (unsigned i = 0; i < 2; i++)
        last.sides[i] = scev_extend(scev, side_in_round(scev, loop, count->test.sides[i], round),
                                    32, cond_is_signed(last.cond), loop->preheader);
    return last.sides[0] && last.sides[1] ? last : (LoopTest){.cond = last.cond};
}
