// Scalar evolution. Each integer or pointer becomes a polynomial in other values and in the round
// numbers of the loops around it, so `&a[r * cols + c]` is a + 4 * cols * round(outer) + 4 *
// round(inner). Trip counts follow from the exit tests, and are exact for every input.
//
// Requires SIMPLE_LOOPS. Everything is worked out on demand and remembered. Instructions may be
// added meanwhile, but once an edge changes or a value that it has seen is removed, make a new one.
// As C11 6.8.5p6 allows, a loop with one exit and no call, assembly or volatile access is taken to
// end, unless its controlling expression is a constant.
#pragma once

#include "cc/analysis/polynomial.h"
#include "cc/analysis/range.h"

typedef struct {
    Context *ctx;
    Func *func;
    const LoopForest *forest;
    const DomTree *dom;
    PolyTable table;
    // The rest is private.
    Map by_value, by_exit, holders, facts;
    ValueVec seen; // the keys of `by_value`, in order
    VEC(const Edge *) exits_seen;
    unsigned depth;
} Scev;

// It lives in the scratch arena.
Scev *scev_new(Context *ctx, Func *func);

// Takes a value that has not been asked about to equal `other`, which is defined before it.
void scev_assume_equal(Scev *scev, Value *value, Value *other);
// What `value` is, seen from `where`: one that comes out of another loop is an unknown there.
// NULL only if it is not a scalar integer or pointer.
const Poly *scev_at(Scev *scev, Value *value, const Block *where);
// False unless `value`, seen from inside the loop, is invariant or grows by an invariant step.
bool scev_recurrence(Scev *scev, Value *value, const Loop *loop, Recurrence *result);

// A loop goes on while `sides[0] cond sides[1]`.
typedef struct {
    Cond cond;
    const Poly *sides[2];
} LoopTest;

// How often the header runs if the loop leaves by one given exit.
typedef struct {
    const Poly *rounds;  // 32 bits wide; at least 1, but see below
    uint64_t max_rounds; // 1 to 2^32
    bool may_wrap;       // there may be 2^32 rounds, and `rounds` is then 0
    // The count is too low for inputs with which the loop would overflow, leave memory or never
    // end.
    bool is_presumed;
    LoopTest test;
} TripCount;

// NULL if it is unknown, or if some round does not reach that exit's test.
const TripCount *scev_exit_count(Scev *scev, const Loop *loop, const Edge *exit);
// The same for the exit from the latch. Other exits may end the loop sooner.
const TripCount *scev_latch_count(Scev *scev, const Loop *loop);
// The exit's test in the last of the counted rounds, on whole words; its sides are NULL if it has
// no such form. A presumed count is true if this fails, which matters to a loop that was counted as
// something that it may not be.
LoopTest scev_last_test(Scev *scev, const Loop *loop, const TripCount *count);

// Whether no-wrap flags show that `value` never passes the end of its signed or unsigned range from
// one round to the next, and that a constant step has the sign of the way that it moves.
bool scev_never_wraps(const Value *value, const Loop *loop, bool is_signed);
// The extension of `poly` to `bits`, distributed over its terms if it provably does not wrap.
const Poly *scev_extend(Scev *scev, const Poly *poly, unsigned bits, bool is_signed,
                        const Block *where);

// Both use the conditions of the branches that lead to `where`.
Range scev_range(Scev *scev, const Poly *poly, const Block *where);
bool scev_proves(Scev *scev, Cond cond, const Poly *a, const Poly *b, const Block *where);

// What a recurrence is in the round of that number, which is 32 bits wide.
const Poly *scev_in_round(Scev *scev, Recurrence recurrence, const Poly *round);

// Computes `poly` just before the end of `where`, or further out where it is invariant, reusing
// values that already hold it. `type` is an integer of its width, or a pointer. Its values must be
// available there, and its loops must hold that block; these may gain a counter.
Value *scev_expand(Scev *scev, const Poly *poly, Type type, Block *where);
// About how many instructions that would add.
unsigned scev_expansion_cost(Scev *scev, const Poly *poly, const Block *where);
// Says that `value` equals `poly` wherever it is available, so that expansion can use it.
void scev_note_holder(Scev *scev, const Poly *poly, Value *value);

// For the files that implement this. What is learnt about a loop while one of its own recurrences
// or trip counts is still being worked out is true but may be weak, so it is dropped afterwards.
typedef struct {
    uint32_t values, exits;
} ScevMark;

ScevMark scev_mark(const Scev *scev);
void scev_forget_since(Scev *scev, ScevMark mark, const Loop *loop);
enum { SCEV_MAX_DEPTH = 40 };
