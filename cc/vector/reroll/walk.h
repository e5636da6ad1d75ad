// Runs code on formulas. A branch that the assumed case decides is followed. Of any other, both
// sides are run under guards, up to where they meet.
#pragma once

#include "cc/vector/reroll/formula.h"

// Set `all` and zero the rest. The loop is that of the assumed case.
typedef struct {
    Formulas *all;
    // Within the loop's body: how many rolled rounds it is taken for. Its affine values are then
    // those of the rolled round whose number is the loop's.
    unsigned copies;
    Map values;
    FormulaVec accesses;   // in the order that they are made
    FormulaVec risks;      // the results of what may trap, and was run under no guard
    const Poly *loop_runs; // how many rounds of the loop the walk has stepped over, or NULL
    unsigned steps;
} Walk;

// Of a value that the walk has passed, or that is defined before it began.
Formula *walk_value(Walk *walk, Value *value);
// All but the terminator. These two are false if they meet something that formulas can't express.
bool walk_block(Walk *walk, const Block *block);
// From the terminator of `from` until `to` has its parameters. If it comes to the loop, it steps
// over it: what a round passes to a parameter that is not affine then leaves as that parameter. No
// access may come before the loop.
bool walk_between(Walk *walk, const Block *from, const Block *to);
// Notes what was hoisted to the end of the loop's preheader. Such an operation then gives the
// preheader's value, wherever it is met.
void walk_preheader(Walk *walk);
// Of a walk that has gone round the loop and its preheader: whether that could have been run all
// the same. It must not trap, nor owe the polynomials of its values to the guard before it.
bool walk_allows_preheader(const Walk *walk);

// The nearest block after `from`, and directly in the same loop, that all paths from it reach. Adds
// the blocks between them to `between`. NULL if there is none close by.
Block *walk_find_join(Scev *scev, const Block *from, BlockVec *between);
bool blocks_include(const BlockVec *blocks, const Block *block);
