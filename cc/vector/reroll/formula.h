// What a stretch of code computes and stores, as formulas that are one object when they are equal.
// A load is known by its address alone, so whoever compares two stretches must also compare the
// order of their accesses. NULL stands for an unknown value, and spreads to what is made from it.
#pragma once

#include "cc/vector/reroll/case.h"

typedef struct Formula Formula;
typedef VEC(Formula *) FormulaVec;

// A polynomial, some other value of the program, or an operation.
struct Formula {
    uint32_t id;
    Type type;
    const Poly *poly;
    Value *value;
    Op op;
    Cond cond;
    Formula *args[3];
    Formula *guard;  // of an operation that may trap or store: when it runs; NULL for always
    bool is_carried; // it depends on a total from an earlier round
    // These are true of every instruction that has given the formula.
    unsigned flags;
    MemAccess access;
    const Inst *model; // the first of those, if any
    Formula *hoisted;  // what the loop's preheader holds it in
    bool is_repeated;  // more than one instruction, or one more than once, has given it
};

// Set `assumed` and zero the rest.
typedef struct {
    Case assumed;
    Map table;
    uint32_t count;
} Formulas;

Formula *formula_of_poly(Formulas *all, const Poly *poly, Type type);
// A value that is taken as it is.
Formula *formula_of_value(Formulas *all, Value *value);
// The operation that `model` describes, folded if possible.
Formula *formula_make(Formulas *all, Formula model);
Formula *formula_binary(Formulas *all, Op op, Formula *x, Formula *y);
Formula *formula_not(Formulas *all, Formula *condition);
// Whether both hold. `outer` may be NULL for always, and `inner` matters only where that holds.
Formula *formula_both(Formulas *all, Formula *outer, Formula *inner);

// Moves formulas that were made with nothing assumed to another round, and into the present case.
// Each takes on whatever weaker flags its image has. Set the first two fields and zero the rest.
typedef struct {
    Formulas *all;
    const Poly *round;
    Map images;
} Shift;

Formula *formula_shift(Shift *shift, Formula *formula);

// A store, or an operand of a total.
typedef struct {
    Formula *formula;
    Formula *guard; // of an operand
    bool is_negated;
    int total; // which total it belongs to; NO_TOTAL for a store
} Effect;

enum { NO_TOTAL = -1, MAX_EFFECTS = 128 };

typedef VEC(Effect) EffectVec;

// Adds the operands of a tree of the associative `op` to the list, as part of `whole`. Clears the
// `flags` that any of its operations lack.
void formula_list_operands(Formulas *all, Op op, Effect whole, EffectVec *list, unsigned *flags);

static inline Arena *formulas_arena(const Formulas *all) {
    return all->assumed.scev->table.arena;
}

static inline bool effects_are_equal(Effect a, Effect b) {
    return a.formula == b.formula && a.guard == b.guard && a.is_negated == b.is_negated;
}
