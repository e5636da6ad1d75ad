// Rolls up a loop that was unrolled by hand, together with the code that does its last few
// elements, into one plain loop. That can be tail-predicated, and needs no remainder.
//
// round.c finds the one round of which the loop's body is several copies, and region.c the code
// from the loop's guard to the end of the remainder. rest.c runs that on formulas, once for each
// remainder, and checks that it does just what the right number of those rounds would, however it
// is spelt. order.c compares the order of the accesses, and build.c makes the new loop.
#pragma once

#include "cc/analysis/dependence.h"
#include "cc/vector/reroll/walk.h"

enum { MAX_COPIES = 16, MAX_ROUND_ACCESSES = 16, MAX_TOTALS = 16 };

// A parameter of the loop into which each round folds some operands.
typedef struct {
    Value *param;
    Op op;
    unsigned flags;
    int leader; // the first of the totals that share out one rolled total's operands
} Total;

// How the source has two accesses of the rolled loop the other way round.
enum {
    SWAP_AS_VECTORS = 1, // one is made for a later round before one that follows it in the round
    SWAP_OF_ROUNDS = 2,  // any other change between rounds
    SWAP_IN_ROUND = 4,
};

// One round of the rolled loop, in terms of the unrolled loop's round number.
typedef struct {
    Formulas all;
    unsigned copies;
    VEC(Total) totals;
    EffectVec effects;   // each `total` is a leader
    FormulaVec accesses; // in order
    FormulaVec hoisted_loads;
    uint8_t swaps[MAX_ROUND_ACCESSES][MAX_ROUND_ACCESSES]; // by earlier access, then later
} Round;

// A value that is used after the remainder.
typedef struct {
    Value *value;
    int total; // the leader of the totals that it holds some of, or NO_TOTAL
    // Otherwise it is base + unit * rounds, or else it equals `same`, which can be had at the
    // start.
    const Poly *base, *unit;
    Value *same;
} Result;

// The code from the terminator of `start` to the beginning of `end`. It does size / unit rounds if
// the size is from `least` to `most`, unsigned.
typedef struct {
    Block *start, *end;
    BlockVec blocks; // those between
    const Poly *size;
    int64_t unit, least, most;
    bool is_idle_otherwise;
    VEC(Result) results;
} Region;

// Set `all` and `copies`, and zero the rest. Requires a loop whose one exit is closed.
bool round_find(Round *round);
// Adds the effects of rolled round `number` to the list. False if any is unknown.
bool round_list_effects(Round *round, const Poly *number, EffectVec *list);

// Notes how `made`, the accesses of `count` rounds from `first` on, differ from the rolled order.
bool order_compare(Round *round, const FormulaVec *made, const Poly *first, unsigned count);
// False unless the rolled order is as good as the source's, given the tests that it finds.
bool order_find_tests(Round *round, const Region *region, Dependences *found);

bool region_find(Round *round, Region *region);
// The number of rolled rounds.
const Poly *region_rounds(Round *round, const Region *region);
// Whether the value is there before the terminator of the region's start.
bool region_has_at_start(const Round *round, const Region *region, const Value *value);

// Lists the values that the region gives to the code after it.
void results_list(Round *round, Region *region);
// These sort them by one walk through the loop, which did `rounds` rolled rounds. They only guess,
// but for checking that nothing but the whole of each rolled total is ever seen.
bool results_find_totals(Round *round, Region *region, Walk *walk);
bool results_find_others(Round *round, Region *region, Walk *walk, Line rounds);
bool region_holds_use(const Region *region, const Use *use);
// The instruction, if the value's only use after the region folds it into more of the total.
Inst *results_next_fold(const Region *region, const Total *total, const Value *value);

// The old code stays for the cases that the new loop does not cover.
void reroll_build(Round *round, const Region *region, const Dependences *dependences);
