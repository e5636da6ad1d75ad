// Code that was unrolled by hand often makes all its loads first, and a `switch` does the last
// elements backwards. The rolled loop is the same only if the accesses that change places are
// apart. What is not known of that now is left as tests to be made before the loop.
#include "cc/vector/reroll/reroll.h"

// Where in the source's order one access of one rolled round is made. A load may be repeated.
typedef struct {
    unsigned round, access;
    uint32_t first, last;
} Place;

static bool find_place(const FormulaVec *made, const Formula *access, Place *place) {
    place->first = made->count;
    for (uint32_t i = 0; i < made->count; i++) {
        if (made->items[i] == access) {
            place->first = MIN(place->first, i);
            place->last = i;
        }
    }
    return place->first < made->count;
}

bool order_compare(Round *round, const FormulaVec *made, const Poly *first, unsigned count) {
    PolyTable *table = &round->all.assumed.scev->table;
    VEC(Place) places = {0};
    for (unsigned i = 0; i < count; i++) {
        Shift shift = {.all = &round->all, .round = poly_offset(table, first, i)};
        for (unsigned j = 0; j < round->accesses.count; j++) {
            const Formula *access = formula_shift(&shift, round->accesses.items[j]);
            Place place = {.round = i, .access = j};
            if (access && access->op == OP_NONE) // the preheader has loaded it
                continue;
            if (!find_place(made, access, &place))
                return false;
            for (uint32_t k = 0; k < places.count; k++) {
                Place before = places.items[k];
                if (before.last >= place.first)
                    round->swaps[before.access][j] |= before.round == i   ? SWAP_IN_ROUND
                                                      : j < before.access ? SWAP_AS_VECTORS
                                                                          : SWAP_OF_ROUNDS;
            }
            vec_push(table->arena, &places, place);
        }
    }
    return true;
}

static MemRef typed_ref_of(const Formula *access) {
    MemRef ref = mem_ref_of(access->model);
    ref.access = access->access;
    return ref;
}

// Loads move down past stores here, so types prove nothing.
static MemRef ref_of(const Formula *access) {
    return mem_ref_untyped(typed_ref_of(access));
}

static bool may_conflict(Aliases *aliases, const Formula *a, const Formula *b) {
    MemRef first = ref_of(a), second = ref_of(b);
    return (a->op == OP_STORE || b->op == OP_STORE) && !alias_never(aliases, &first, &second);
}

static bool conflicts_with_any(Aliases *aliases, const Round *round, const Formula *access) {
    for (uint32_t i = 0; i < round->accesses.count; i++)
        if (may_conflict(aliases, access, round->accesses.items[i]))
            return true;
    return false;
}

// The kinds of swap that matter.
static unsigned harmful_swaps(Aliases *aliases, const Round *round) {
    const FormulaVec *accesses = &round->accesses;
    unsigned swaps = 0;
    for (uint32_t i = 0; i < accesses->count; i++)
        for (uint32_t j = 0; j < accesses->count; j++)
            if (may_conflict(aliases, accesses->items[i], accesses->items[j]))
                swaps |= round->swaps[i][j];
    return swaps;
}

// A hoisted load stands for the remainder's too, which is made after the loop's stores.
static bool hoisted_loads_hold(Aliases *aliases, const Round *round) {
    for (uint32_t i = 0; i < round->hoisted_loads.count; i++) {
        const Formula *hoisted = round->hoisted_loads.items[i];
        MemRef load = typed_ref_of(hoisted);
        for (uint32_t j = 0; j < round->accesses.count && hoisted->is_repeated; j++) {
            MemRef store = typed_ref_of(round->accesses.items[j]);
            if (round->accesses.items[j]->op == OP_STORE && !alias_never(aliases, &load, &store))
                return false;
        }
    }
    return true;
}

// Listing the accesses twice puts each pair in both orders.
static bool list_footprints(Aliases *aliases, const Round *round, unsigned times,
                            Footprint *footprints, unsigned *count) {
    const Case *c = &round->all.assumed;
    for (uint32_t i = 0; i < times * round->accesses.count; i++) {
        const Formula *access = round->accesses.items[i % round->accesses.count];
        MemRef ref = ref_of(access);
        Recurrence address;
        if (!conflicts_with_any(aliases, round, access))
            continue;
        if (!poly_split(&c->scev->table, access->args[0]->poly, c->loop, &address))
            return false;
        footprints[(*count)++] = (Footprint){address.start,
                                             address.step,
                                             ref.size,
                                             .ref = ref,
                                             .is_store = access->op == OP_STORE,
                                             .is_conditional = access->guard != NULL,
                                             .position = i};
    }
    return true;
}

bool order_find_tests(Round *round, const Region *region, Dependences *found) {
    Scev *scev = round->all.assumed.scev;
    Aliases aliases = {.func = scev->func, .arena = scev->table.arena};
    unsigned swaps = harmful_swaps(&aliases, round);
    *found = (Dependences){.kind = DEPENDENCE_NONE};
    if ((swaps & SWAP_IN_ROUND) || !hoisted_loads_hold(&aliases, round))
        return false;
    if (swaps == 0)
        return true;
    Footprint footprints[2 * MAX_ROUND_ACCESSES];
    // A remainder can be two bodies long, and the vectoriser may rely on these tests as well.
    DependenceQuery query = {footprints, 0, region_rounds(round, region),
                             .rounds_at_once =
                                 MAX(2 * round->copies, scev->ctx->target->vector_bits / 8)};
    if (!list_footprints(&aliases, round, swaps & SWAP_OF_ROUNDS ? 2 : 1, footprints, &query.count))
        return false;
    // What the guard proves of the unrolled loop need not hold for the rolled one.
    Loop rolled = *round->all.assumed.loop;
    rolled.preheader = region->start;
    *found = dependences_find(scev, &aliases, &rolled, &query);
    return found->kind == DEPENDENCE_NONE;
}
