// Each pair of accesses conflicts for an interval of distances between their starts. If the
// distance is known, that decides. Otherwise pairs whose distances differ only by a constant share
// one test, of the hull of their intervals. For equal steps the interval is a vector's length, and
// lies to one side of zero, so that in-place use passes.
#include "cc/analysis/dependence.h"

#include <stdlib.h>

enum { MAX_TESTS = 8, MAX_SPREAD = 1 << 24, MAX_EXTENT = 1 << 29, MIN_ROUND_LIMIT = 256 };

// A bound on a distance: a constant, plus a number of bytes that is not negative.
typedef struct {
    int64_t constant;
    const Poly *span;
} Bound;

// Conflicts for -below.span + below.constant <= distance <= above.span + above.constant.
typedef struct {
    const Poly *distance;
    Bound below, above;
    bool includes_zero;  // for some pair, and not just for the hull
    bool has_inner_span; // which means nothing if the inner loop is skipped
} Interval;

typedef struct {
    Scev *scev;
    PolyTable *table;
    const Loop *loop;
    const DependenceQuery *query;
    Dependences result;
    unsigned interval_count;
    Interval intervals[MAX_TESTS];
    uint64_t longest_rare_step;
} Finder;

// The rounds of `a` less those of `b` for which an overlap would come out in the wrong order.
typedef struct {
    int64_t least, most;
} Lag;

static Lag harmful_lag(const DependenceQuery *query, const Footprint *a, const Footprint *b) {
    int64_t reach = (int64_t)query->rounds_at_once - 1;
    if (query->members_drift && a->member != b->member)
        return (Lag){-reach, reach};
    return a->position < b->position ? (Lag){1, reach} : (Lag){-reach, 0};
}

static Range range_before(const Finder *f, const Poly *poly) {
    return scev_range(f->scev, poly, f->loop->preheader);
}

// Adds how far an access moves down and up in `rounds` rounds.
static void add_travel(const Finder *f, const Poly *step, const Poly *rounds, const Poly **down,
                       const Poly **up) {
    const Poly *zero = poly_constant(f->table, 32, 0);
    const Poly *travel = poly_mul(f->table, step, poly_offset(f->table, rounds, -1));
    Range range = range_before(f, step);
    const Poly *rise = range.smin >= 0   ? travel
                       : range.smax <= 0 ? zero
                                         : poly_operation(f->table, OP_SMAX, 32, travel, zero);
    *up = poly_add(f->table, *up, rise);
    *down = poly_add(f->table, *down, poly_sub(f->table, rise, travel));
}

static bool find_travel(const Finder *f, const Footprint *a, const Poly **down, const Poly **up) {
    *down = *up = poly_constant(f->table, 32, 0);
    if (a->spread > MAX_SPREAD)
        return false;
    add_travel(f, a->step, f->query->rounds, down, up);
    if (a->inner_step)
        add_travel(f, a->inner_step, a->inner_rounds, down, up);
    return *down && *up;
}

// The distances from `a` to `b` at which they overlap in any rounds at all.
static bool find_whole_interval(const Finder *f, const Footprint *a, const Footprint *b,
                                Interval *interval) {
    const Poly *a_down, *a_up, *b_down, *b_up;
    if (!find_travel(f, a, &a_down, &a_up) || !find_travel(f, b, &b_down, &b_up))
        return false;

    interval->below = (Bound){1 - (int64_t)(b->size + b->spread), poly_add(f->table, a_down, b_up)};
    interval->above = (Bound){(int64_t)(a->size + a->spread) - 1, poly_add(f->table, a_up, b_down)};

    interval->has_inner_span = a->inner_step || b->inner_step;
    return interval->below.span && interval->above.span;
}

// Whether `gap`, a distance within one object, is surely positive.
static bool is_positive(const Finder *f, const Poly *gap) {
    return gap && range_before(f, gap).smin > 0;
}

static bool is_outside(const Finder *f, const Poly *distance, const Interval *interval) {
    PolyTable *table = f->table;
    const Poly *top = poly_offset(table, interval->above.span, interval->above.constant);
    const Poly *bottom =
        poly_offset(table, poly_scale(table, interval->below.span, -1), interval->below.constant);
    const Poly *over = poly_sub(table, distance, top), *under = poly_sub(table, bottom, distance);
    // Where the two sides are unrelated, a difference that wraps would prove nothing.
    bool is_small = range_fits_signed(range_before(f, distance), 30) &&
                    range_before(f, interval->above.span).umax < 1U << 30 &&
                    range_before(f, interval->below.span).umax < 1U << 30;
    return ((is_small || poly_is_constant(over)) && is_positive(f, over)) ||
           ((is_small || poly_is_constant(under)) && is_positive(f, under));
}

static bool overlaps_at_lag(const Footprint *a, const Footprint *b, int64_t distance, Lag lag) {
    for (int64_t rounds = lag.least; rounds <= lag.most; rounds++) {
        int64_t gap = distance - rounds * poly_signed(a->step);
        if (gap > -(int64_t)b->size && gap < (int64_t)a->size)
            return true;
    }
    return false;
}

static bool is_regular(const Footprint *a) {
    return poly_is_constant(a->step) && a->spread == 0 && !a->inner_step;
}

// Narrows the whole interval by the order of the accesses.
static void apply_lag(const Finder *f, const Footprint *a, const Footprint *b, Lag lag,
                      Interval *interval) {
    if (!is_regular(a) || !is_regular(b) || f->query->separates_objects)
        return;
    const Poly *zero = poly_constant(f->table, 32, 0);
    int64_t a_step = poly_signed(a->step), b_step = poly_signed(b->step);
    if (a_step == b_step) {
        int64_t first = lag.least * a_step, last = lag.most * a_step;
        interval->below = (Bound){MIN(first, last) - b->size + 1, zero};
        interval->above = (Bound){MAX(first, last) + a->size - 1, zero};
    } else if (a_step > b_step && b_step >= 0 && lag.least >= 0) {
        interval->below = (Bound){lag.least * a_step - b->size + 1, zero};
    } else if (b_step > a_step && a_step >= 0 && lag.most <= 0) {
        interval->above = (Bound){lag.most * b_step + a->size - 1, zero};
    }
}

static Interval mirrored(PolyTable *table, Interval interval) {
    return (Interval){poly_scale(table, interval.distance, -1),
                      {-interval.above.constant, interval.above.span},
                      {-interval.below.constant, interval.below.span},
                      interval.includes_zero,
                      interval.has_inner_span};
}

// Widens `bound` to take in `other`; `sign` says which way is outwards.
static bool widen_bound(Bound *bound, Bound other, int64_t sign) {
    if (bound->span != other.span && !poly_equals(bound->span, 0) && !poly_equals(other.span, 0))
        return false;
    bound->constant = sign * MAX(sign * bound->constant, sign * other.constant);
    bound->span = poly_equals(other.span, 0) ? bound->span : other.span;
    return true;
}

static bool add_interval(Finder *f, Interval interval) {
    for (unsigned i = 0; i < f->interval_count; i++) {
        Interval hull = f->intervals[i];
        Interval next =
            hull.distance == interval.distance ? interval : mirrored(f->table, interval);
        if (hull.distance == next.distance && hull.has_inner_span == next.has_inner_span &&
            widen_bound(&hull.below, next.below, -1) && widen_bound(&hull.above, next.above, 1)) {
            hull.includes_zero = hull.includes_zero || next.includes_zero;
            f->intervals[i] = hull;
            return true;
        }
    }
    if (f->interval_count == MAX_TESTS)
        return false;
    f->intervals[f->interval_count++] = interval;
    return true;
}

// A load and a store of one address whose step is not known conflict only if that is tiny.
static DependenceKind check_unknown_step(Finder *f, const Footprint *a, const Footprint *b) {
    const Poly *zero = poly_constant(f->table, 32, 0);
    int64_t size = MAX(a->size, b->size);
    Interval interval = {a->step, {1 - size, zero}, {size - 1, zero}, true, false};
    return is_outside(f, a->step, &interval) || add_interval(f, interval) ? DEPENDENCE_NONE
                                                                          : DEPENDENCE_UNKNOWN;
}

static DependenceKind check_pair(Finder *f, const Footprint *a, const Footprint *b) {
    Lag lag = harmful_lag(f->query, a, b);
    const Poly *distance = poly_sub(f->table, b->start, a->start);
    bool in_step = !f->query->separates_objects && a->step == b->step && a->spread == 0 &&
                   b->spread == 0 && !a->inner_step && !b->inner_step;
    if (in_step && !is_regular(a) && poly_equals(distance, 0) && lag.least > 0)
        return check_unknown_step(f, a, b);
    Interval interval = {0};
    if (!distance || !find_whole_interval(f, a, b, &interval))
        return DEPENDENCE_UNKNOWN;
    if (is_outside(f, distance, &interval))
        return DEPENDENCE_NONE;
    int64_t offset = poly_signed(distance);
    bool conflicts_at_offset = !in_step || !is_regular(a) || overlaps_at_lag(a, b, offset, lag);
    apply_lag(f, a, b, lag, &interval);
    if (is_outside(f, distance, &interval) || (poly_is_constant(distance) && !conflicts_at_offset))
        return DEPENDENCE_NONE;
    bool is_fixed = poly_is_constant(interval.below.span) && poly_is_constant(interval.above.span);
    if (poly_is_constant(distance) && (is_fixed || offset == 0))
        return a->spread == 0 && b->spread == 0 ? DEPENDENCE_CERTAIN : DEPENDENCE_UNKNOWN;
    interval.distance = poly_variable_part(f->table, distance);
    interval.below.constant -= offset;
    interval.above.constant -= offset;
    interval.includes_zero = conflicts_at_offset;
    return add_interval(f, interval) ? DEPENDENCE_NONE : DEPENDENCE_UNKNOWN;
}

static void absorb_constant(PolyTable *table, Bound *bound, int64_t sign) {
    if (!poly_is_constant(bound->span)) {
        bound->constant += sign * poly_signed(bound->span);
        bound->span = poly_variable_part(table, bound->span);
    }
}

static OverlapTest test_of(PolyTable *table, Interval interval) {
    bool spares_zero = !interval.includes_zero;
    absorb_constant(table, &interval.below, -1);
    absorb_constant(table, &interval.above, 1);
    // Whichever end is the cheaper to subtract.
    if ((!poly_equals(interval.below.span, 0) && poly_equals(interval.above.span, 0)) ||
        (interval.above.constant < 0 && poly_equals(interval.above.span, 0)))
        interval = mirrored(table, interval);
    const Poly *value = poly_add(table, interval.distance, interval.below.span);
    const Poly *limit = poly_add(table, interval.below.span, interval.above.span);
    // Taking in one more distance saves a subtraction; the rare case then gets a second look.
    if (interval.below.constant == 1 && (!spares_zero || poly_equals(interval.below.span, 0)))
        return (OverlapTest){value, poly_offset(table, limit, interval.above.constant + 1), value};
    spares_zero = spares_zero && interval.below.constant <= 0 && interval.above.constant >= 0;
    return (OverlapTest){
        poly_offset(table, value, -interval.below.constant),
        poly_offset(table, limit, interval.above.constant - interval.below.constant + 1),
        spares_zero ? interval.distance : NULL};
}

OverlapTest overlap_test_in_one_step(PolyTable *table, OverlapTest test) {
    int64_t skip = test.unless_zero == test.value ? -1 : 0;
    return (OverlapTest){poly_offset(table, test.value, skip), poly_offset(table, test.limit, skip),
                         NULL};
}

// A store may give memory a new type, so type classes count only if the other is a load that stays
// ahead of it.
static bool are_apart(Aliases *aliases, const DependenceQuery *query, const Footprint *a,
                      const Footprint *b) {
    const Footprint *first = a->position < b->position ? a : b;
    bool trusts_types = !first->is_store && !query->members_drift && !query->separates_objects;
    MemRef ref = trusts_types ? a->ref : mem_ref_untyped(a->ref);
    return alias_never(aliases, &ref, &b->ref);
}

// What every round touches fits in memory, and so does whatever moves no faster.
static bool stays_in_memory(const Finder *f, const Footprint *a) {
    for (unsigned i = 0; i < f->query->count && a->is_conditional; i++) {
        const Footprint *other = &f->query->footprints[i];
        if (!other->is_conditional &&
            (other->step == a->step ||
             (poly_is_constant(a->step) && poly_is_constant(other->step) &&
              llabs(poly_signed(a->step)) <= llabs(poly_signed(other->step)))))
            return true;
    }
    return !a->is_conditional;
}

// The longest step of the two whose whole extent is compared, but may be more than all memory.
static uint64_t rare_step(const Finder *f, const Footprint *a, const Footprint *b) {
    uint64_t longest = 0;
    bool is_local = a->step == b->step && is_regular(a) && is_regular(b);
    for (unsigned i = 0; i < 2 && (!is_local || f->query->separates_objects); i++) {
        const Footprint *one = i == 0 ? a : b;
        Range range = range_before(f, one->step);
        if (!stays_in_memory(f, one))
            longest = MAX(longest, (uint64_t)MAX(range.smax, -range.smin));
    }
    return longest;
}

// Keeps those extents from wrapping in the other tests.
static void limit_rounds(Finder *f) {
    if (f->longest_rare_step == 0 || f->interval_count == 0)
        return;
    uint64_t most = MAX_EXTENT / f->longest_rare_step;
    OverlapTest test = {poly_constant(f->table, 32, most), f->query->rounds, NULL};
    if (most < MIN_ROUND_LIMIT)
        f->result.kind = DEPENDENCE_UNKNOWN;
    else if (range_before(f, f->query->rounds).umax > most)
        vec_push(f->table->arena, &f->result.tests, test);
}

// The pragma speaks only of different rounds, and not of what can be seen here to conflict.
static bool is_vouched_for(const Finder *f, const Footprint *a, const Footprint *b) {
    if (!f->loop->header->hints.independent || f->query->separates_objects ||
        harmful_lag(f->query, a, b).least <= 0)
        return false;
    Finder trial = *f;
    return check_pair(&trial, a, b) != DEPENDENCE_CERTAIN;
}

Dependences dependences_find(Scev *scev, Aliases *aliases, const Loop *loop,
                             const DependenceQuery *query) {
    Finder f = {.scev = scev, .table = &scev->table, .loop = loop, .query = query};
    for (unsigned j = 0; j < query->count; j++) {
        for (unsigned i = 0; i < j; i++) {
            const Footprint *a = &query->footprints[i], *b = &query->footprints[j];
            bool is_one_access = query->separates_objects
                                     ? alias_same_object(a->ref.object, b->ref.object)
                                     : a->position == b->position && !query->members_drift;
            if ((!a->is_store && !b->is_store) || is_one_access ||
                are_apart(aliases, query, a, b) || is_vouched_for(&f, a, b))
                continue;
            f.longest_rare_step = MAX(f.longest_rare_step, rare_step(&f, a, b));
            unsigned tests = f.interval_count;
            DependenceKind kind = check_pair(&f, a, b);
            if (kind != DEPENDENCE_NONE || (tests == 0 && f.interval_count > 0))
                f.result = (Dependences){.kind = kind, .first = i, .second = j};
            if (kind != DEPENDENCE_NONE)
                return f.result;
        }
    }
    for (unsigned i = 0; i < f.interval_count; i++) {
        OverlapTest test = test_of(f.table, f.intervals[i]);
        if (!test.value || !test.limit)
            f.result.kind = DEPENDENCE_UNKNOWN;
        vec_push(f.table->arena, &f.result.tests, test);
    }
    limit_rounds(&f);
    return f.result;
}
