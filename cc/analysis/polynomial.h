// Polynomials with integer coefficients, modulo a power of two: the language of scalar evolution.
// They are interned, so equal ones are one object. Every operation gives NULL if an operand is NULL
// or the result would be too large, so a chain of them needs only one test at its end.
#pragma once

#include "cc/analysis/loops.h"

typedef struct Poly Poly;

typedef enum {
    ATOM_VALUE,     // an IR value; a pointer stands for its address
    ATOM_ROUND,     // how many times a loop has taken its back edge
    ATOM_OPERATION, // an extension, or an unsigned division, minimum or maximum
} AtomKind;

// An unknown. One that is wider than its polynomial is cut to that width.
typedef struct {
    uint32_t id;
    uint8_t kind, bits;
    Op op;
    Value *value;
    const Loop *loop;
    const Poly *left, *right;
} Atom;

enum { MAX_DEGREE = 3, MAX_TERMS = 10 };

typedef struct {
    uint64_t coefficient;            // not zero
    const Atom *factors[MAX_DEGREE]; // at least one, in order of id; then NULLs
} Term;

struct Poly {
    uint32_t id;
    uint8_t bits, count;
    uint64_t constant; // with zeros above `bits`, as in the coefficients
    Term terms[];
};

// Set `arena` and zero the rest.
typedef struct {
    Arena *arena;
    Map atoms, polys;
    uint32_t next_id;
} PolyTable;

const Poly *poly_constant(PolyTable *table, unsigned bits, uint64_t constant);
const Poly *poly_value(PolyTable *table, Value *value);
const Poly *poly_round(PolyTable *table, const Loop *loop, unsigned bits);
// OP_ZEXT or OP_SEXT of `left` to `bits`, or OP_UDIV, OP_SMIN and the like of both operands.
const Poly *poly_operation(PolyTable *table, Op op, unsigned bits, const Poly *left,
                           const Poly *right);
// One term, without a constant.
const Poly *poly_term(PolyTable *table, unsigned bits, Term term);

const Poly *poly_add(PolyTable *table, const Poly *a, const Poly *b);
const Poly *poly_sub(PolyTable *table, const Poly *a, const Poly *b);
const Poly *poly_mul(PolyTable *table, const Poly *a, const Poly *b);
const Poly *poly_scale(PolyTable *table, const Poly *a, int64_t factor);
const Poly *poly_offset(PolyTable *table, const Poly *a, int64_t addend);
const Poly *poly_truncate(PolyTable *table, const Poly *a, unsigned bits);
// A wider polynomial with the same low bits, in which narrow atoms have that extension.
const Poly *poly_lift(PolyTable *table, const Poly *poly, unsigned bits, Op extension);
// NULL unless every coefficient, read as signed, is a multiple of the positive `divisor`.
const Poly *poly_divide_exactly(PolyTable *table, const Poly *a, int64_t divisor);

// Whether nothing in it changes while the loop runs.
bool poly_is_invariant(const Poly *poly, const Loop *loop);

// start + step * round, where neither changes while the loop runs.
typedef struct {
    const Poly *start, *step;
} Recurrence;

// False if `poly` has no such form. An invariant has a step of zero.
bool poly_split(PolyTable *table, const Poly *poly, const Loop *loop, Recurrence *result);

static inline bool poly_is_constant(const Poly *poly) {
    return poly && poly->count == 0;
}

// The constant part, as a signed number.
static inline int64_t poly_signed(const Poly *poly) {
    return sign_extend(poly->constant, poly->bits);
}

static inline bool poly_equals(const Poly *poly, int64_t number) {
    return poly_is_constant(poly) && poly->constant == ((uint64_t)number & low_bits(poly->bits));
}

// Without its constant part. Two polynomials differ by a constant when these are one object.
static inline const Poly *poly_variable_part(PolyTable *table, const Poly *poly) {
    return poly ? poly_offset(table, poly, (int64_t)(0 - poly->constant)) : NULL;
}

// The atom, if the polynomial is nothing else.
static inline const Atom *poly_atom(const Poly *poly) {
    bool is_bare = poly->count == 1 && poly->constant == 0 && poly->terms[0].coefficient == 1;
    return is_bare && !poly->terms[0].factors[1] ? poly->terms[0].factors[0] : NULL;
}
