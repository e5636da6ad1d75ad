// Whether a loop's memory accesses keep their meaning when several rounds run as one. Each access
// is then made for all those rounds at once, in a given order. What can't be settled now is left as
// a few comparisons to be made before the loop.
#pragma once

#include "cc/analysis/alias.h"
#include "cc/analysis/scev.h"

// The bytes that one access touches in round r: `size` of them, at start + step * r, or anywhere up
// to `spread` bytes beyond that.
typedef struct {
    const Poly *start, *step;
    uint32_t size;
    uint64_t spread;                       // UINT64_MAX if it may be anywhere
    const Poly *inner_step, *inner_rounds; // if an inner loop moves it further; else NULL
    MemRef ref;
    bool is_store;
    bool is_conditional; // some rounds may not make it, so it may seem to leave its object
    unsigned position;   // in the new order; accesses with one position are apart or are all loads
    unsigned member;     // see `members_drift`
} Footprint;

typedef struct {
    const Footprint *footprints; // in the program's order
    unsigned count;
    const Poly *rounds;
    unsigned rounds_at_once;
    // Accesses of one round that have different members may fall in different steps.
    bool members_drift;
    // Ask instead that different objects be wholly apart, and nothing of accesses to one object.
    bool separates_objects;
} DependenceQuery;

// The rounds conflict if value < limit, unsigned, unless `unless_zero` is given and is zero.
typedef struct {
    const Poly *value, *limit, *unless_zero;
} OverlapTest;

// The same without `unless_zero`, which may make it stricter.
OverlapTest overlap_test_in_one_step(PolyTable *table, OverlapTest test);

typedef enum {
    DEPENDENCE_NONE,    // given the tests
    DEPENDENCE_CERTAIN, // a round needs what a recent one did
    DEPENDENCE_UNKNOWN, // and there is no cheap test
} DependenceKind;

typedef struct {
    DependenceKind kind;
    VEC(OverlapTest) tests;
    unsigned first, second; // the footprints at fault, or those of the first test
} Dependences;

Dependences dependences_find(Scev *scev, Aliases *aliases, const Loop *loop,
                             const DependenceQuery *query);
