// Polynomials are sorted lists of terms. Arithmetic gathers terms into a sum, which is then
// interned.
#include "cc/analysis/polynomial.h"

#include <string.h>

typedef struct {
    unsigned bits, count;
    uint64_t constant;
    bool too_large;
    Term terms[MAX_TERMS];
} Sum;

static uint32_t atom_id(const Atom *atom) {
    return atom ? atom->id : 0;
}

static int compare_factors(const Term *a, const Term *b) {
    for (unsigned i = 0; i < MAX_DEGREE; i++)
        if (a->factors[i] != b->factors[i])
            return atom_id(a->factors[i]) < atom_id(b->factors[i]) ? -1 : 1;
    return 0;
}

static void sum_add_term(Sum *sum, Term term) {
    term.coefficient &= low_bits(sum->bits);
    if (!term.factors[0]) {
        sum->constant = (sum->constant + term.coefficient) & low_bits(sum->bits);
        return;
    }
    unsigned at = 0;
    while (at < sum->count && compare_factors(&sum->terms[at], &term) < 0)
        at++;
    Term *place = &sum->terms[at];
    if (at < sum->count && compare_factors(place, &term) == 0) {
        place->coefficient = (place->coefficient + term.coefficient) & low_bits(sum->bits);
        if (place->coefficient == 0)
            memmove(place, place + 1, (--sum->count - at) * sizeof(Term));
    } else if (term.coefficient != 0) {
        if (sum->count == MAX_TERMS) {
            sum->too_large = true;
            return;
        }
        memmove(place + 1, place, (sum->count++ - at) * sizeof(Term));
        *place = term;
    }
}

// Its terms, and last of all its constant as a term without factors.
static Term term_at(const Poly *poly, unsigned index) {
    return index < poly->count ? poly->terms[index] : (Term){.coefficient = poly->constant};
}

static void sum_add_scaled(Sum *sum, const Poly *poly, uint64_t factor) {
    for (unsigned i = 0; i <= poly->count; i++) {
        Term term = term_at(poly, i);
        term.coefficient *= factor;
        sum_add_term(sum, term);
    }
}

static bool sum_equals(const Sum *sum, const Poly *poly) {
    if (poly->bits != sum->bits || poly->count != sum->count || poly->constant != sum->constant)
        return false;
    for (unsigned i = 0; i < sum->count; i++)
        if (poly->terms[i].coefficient != sum->terms[i].coefficient ||
            compare_factors(&poly->terms[i], &sum->terms[i]) != 0)
            return false;
    return true;
}

static const Poly *intern_sum(PolyTable *table, const Sum *sum) {
    if (sum->too_large)
        return NULL;
    uint64_t key = hash_mix(sum->bits, sum->constant);
    for (unsigned i = 0; i < sum->count; i++) {
        key = hash_mix(key, sum->terms[i].coefficient);
        for (unsigned j = 0; j < MAX_DEGREE; j++)
            key = hash_mix(key, atom_id(sum->terms[i].factors[j]));
    }
    const Poly *known;
    for (; (known = map_pointer(&table->polys, key)) != NULL; key++)
        if (sum_equals(sum, known))
            return known;
    Poly *poly = arena_alloc(table->arena, sizeof(Poly) + sum->count * sizeof(Term));
    poly->id = ++table->next_id;
    poly->bits = (uint8_t)sum->bits;
    poly->count = (uint8_t)sum->count;
    poly->constant = sum->constant;
    memcpy(poly->terms, sum->terms, sum->count * sizeof(Term));
    map_slot(table->arena, &table->polys, key)->pointer = poly;
    return poly;
}

const Poly *poly_term(PolyTable *table, unsigned bits, Term term) {
    Sum sum = {.bits = bits};
    sum_add_term(&sum, term);
    return intern_sum(table, &sum);
}

const Poly *poly_constant(PolyTable *table, unsigned bits, uint64_t constant) {
    return poly_term(table, bits, (Term){.coefficient = constant});
}

static bool atoms_equal(const Atom *a, const Atom *b) {
    return a->kind == b->kind && a->bits == b->bits && a->op == b->op && a->value == b->value &&
           a->loop == b->loop && a->left == b->left && a->right == b->right;
}

static const Poly *poly_of_atom(PolyTable *table, Atom model, uint64_t key, unsigned bits) {
    key = hash_mix(model.kind, key);
    Atom *atom;
    while ((atom = map_pointer(&table->atoms, key)) != NULL && !atoms_equal(atom, &model))
        key++;
    if (!atom) {
        // The order of terms must not depend on the order in which a caller's arguments are
        // evaluated.
        model.id = model.kind == ATOM_VALUE   ? model.value->id + 1
                   : model.kind == ATOM_ROUND ? 3U << 30 | model.loop->id
                                              : 2U << 30 | ++table->next_id;
        atom = arena_copy(table->arena, &model, sizeof model);
        map_slot(table->arena, &table->atoms, key)->pointer = atom;
    }
    return poly_term(table, bits, (Term){1, {atom}});
}

const Poly *poly_value(PolyTable *table, Value *value) {
    unsigned bits = type_bits(value->type);
    if (value_is_number(value))
        return poly_constant(table, bits, value->bits);
    Atom atom = {.kind = ATOM_VALUE, .bits = (uint8_t)bits, .value = value};
    return poly_of_atom(table, atom, value->id, bits);
}

const Poly *poly_round(PolyTable *table, const Loop *loop, unsigned bits) {
    return poly_of_atom(table, (Atom){.kind = ATOM_ROUND, .bits = 64, .loop = loop}, loop->id,
                        bits);
}

static uint64_t fold_operation(Op op, const Poly *left, const Poly *right) {
    if (!right)
        return op == OP_SEXT ? (uint64_t)poly_signed(left) : left->constant;
    if (op == OP_UDIV)
        return left->constant / right->constant;
    bool is_less = op == OP_SMIN || op == OP_SMAX ? poly_signed(left) < poly_signed(right)
                                                  : left->constant < right->constant;
    return is_less == (op == OP_SMIN || op == OP_UMIN) ? left->constant : right->constant;
}

const Poly *poly_operation(PolyTable *table, Op op, unsigned bits, const Poly *left,
                           const Poly *right) {
    bool extends = op == OP_SEXT || op == OP_ZEXT;
    if (!left || (!right && !extends))
        return NULL;
    if (op == OP_UDIV && poly_equals(right, 1))
        return left;
    if (poly_is_constant(left) && (extends || poly_is_constant(right)))
        return poly_constant(table, bits, fold_operation(op, left, right));
    Atom atom = {
        .kind = ATOM_OPERATION, .bits = (uint8_t)bits, .op = op, .left = left, .right = right};
    return poly_of_atom(table, atom, hash_mix(left->id, right ? right->id : 0), bits);
}

static const Poly *add_scaled(PolyTable *table, const Poly *a, const Poly *b, uint64_t factor) {
    if (!a || !b)
        return NULL;
    CHECK(a->bits == b->bits);
    Sum sum = {.bits = a->bits};
    sum_add_scaled(&sum, a, 1);
    sum_add_scaled(&sum, b, factor);
    return intern_sum(table, &sum);
}

const Poly *poly_add(PolyTable *table, const Poly *a, const Poly *b) {
    return add_scaled(table, a, b, 1);
}

const Poly *poly_sub(PolyTable *table, const Poly *a, const Poly *b) {
    return add_scaled(table, a, b, UINT64_MAX);
}

const Poly *poly_scale(PolyTable *table, const Poly *a, int64_t factor) {
    return add_scaled(table, a, a, (uint64_t)factor - 1);
}

const Poly *poly_offset(PolyTable *table, const Poly *a, int64_t addend) {
    if (!a || addend == 0)
        return a;
    Sum sum = {.bits = a->bits};
    sum_add_scaled(&sum, a, 1);
    sum_add_term(&sum, (Term){.coefficient = (uint64_t)addend});
    return intern_sum(table, &sum);
}

static bool multiply_by_atom(Term *term, const Atom *atom) {
    if (term->factors[MAX_DEGREE - 1])
        return false;
    unsigned at = MAX_DEGREE - 1;
    for (; at > 0 && (!term->factors[at - 1] || term->factors[at - 1]->id > atom->id); at--)
        term->factors[at] = term->factors[at - 1];
    term->factors[at] = atom;
    return true;
}

const Poly *poly_mul(PolyTable *table, const Poly *a, const Poly *b) {
    if (!a || !b)
        return NULL;
    CHECK(a->bits == b->bits);
    Sum sum = {.bits = a->bits};
    for (unsigned i = 0; i <= a->count; i++) {
        for (unsigned j = 0; j <= b->count; j++) {
            Term product = term_at(a, i), factor = term_at(b, j);
            product.coefficient *= factor.coefficient;
            for (unsigned k = 0; k < MAX_DEGREE && factor.factors[k]; k++)
                if (!multiply_by_atom(&product, factor.factors[k]))
                    return NULL;
            sum_add_term(&sum, product);
        }
    }
    return intern_sum(table, &sum);
}

// An extension that is cut off again disappears.
static const Poly *truncate_atom(PolyTable *table, const Atom *atom, unsigned bits) {
    if (atom->kind == ATOM_OPERATION && !atom->right && atom->left->bits >= bits)
        return poly_truncate(table, atom->left, bits);
    if (atom->kind == ATOM_OPERATION && !atom->right)
        return poly_operation(table, atom->op, bits, atom->left, NULL);
    return poly_term(table, bits, (Term){1, {atom}});
}

const Poly *poly_truncate(PolyTable *table, const Poly *a, unsigned bits) {
    if (!a || a->bits == bits)
        return a;
    const Poly *result = poly_constant(table, bits, a->constant);
    for (unsigned i = 0; i < a->count; i++) {
        const Poly *product = poly_constant(table, bits, a->terms[i].coefficient);
        for (unsigned j = 0; j < MAX_DEGREE && a->terms[i].factors[j]; j++)
            product = poly_mul(table, product, truncate_atom(table, a->terms[i].factors[j], bits));
        result = poly_add(table, result, product);
    }
    return result;
}

const Poly *poly_lift(PolyTable *table, const Poly *poly, unsigned bits, Op extension) {
    const Poly *result = poly_constant(table, bits, (uint64_t)poly_signed(poly));
    for (unsigned i = 0; i < poly->count; i++) {
        const Term *term = &poly->terms[i];
        const Poly *product =
            poly_constant(table, bits, (uint64_t)sign_extend(term->coefficient, poly->bits));
        for (unsigned j = 0; j < MAX_DEGREE && term->factors[j]; j++) {
            const Atom *atom = term->factors[j];
            const Poly *factor = poly_term(table, MIN(bits, atom->bits), (Term){1, {atom}});
            if (atom->bits < bits)
                factor = poly_operation(table, extension, bits, factor, NULL);
            product = poly_mul(table, product, factor);
        }
        result = poly_add(table, result, product);
    }
    return result;
}

const Poly *poly_divide_exactly(PolyTable *table, const Poly *a, int64_t divisor) {
    if (!a)
        return NULL;
    Sum sum = {.bits = a->bits};
    for (unsigned i = 0; i <= a->count; i++) {
        Term term = term_at(a, i);
        int64_t coefficient = sign_extend(term.coefficient, a->bits);
        if (coefficient % divisor != 0)
            return NULL;
        term.coefficient = (uint64_t)(coefficient / divisor);
        sum_add_term(&sum, term);
    }
    return intern_sum(table, &sum);
}

static bool atom_is_invariant(const Atom *atom, const Loop *loop) {
    if (atom->kind == ATOM_VALUE)
        return loop_is_invariant(loop, atom->value);
    if (atom->kind == ATOM_ROUND)
        return !loop_contains(loop, atom->loop->header);
    return poly_is_invariant(atom->left, loop) &&
           (!atom->right || poly_is_invariant(atom->right, loop));
}

bool poly_is_invariant(const Poly *poly, const Loop *loop) {
    for (unsigned i = 0; i < poly->count; i++)
        for (unsigned j = 0; j < MAX_DEGREE && poly->terms[i].factors[j]; j++)
            if (!atom_is_invariant(poly->terms[i].factors[j], loop))
                return false;
    return true;
}

bool poly_split(PolyTable *table, const Poly *poly, const Loop *loop, Recurrence *result) {
    if (!poly)
        return false;
    Sum start = {.bits = poly->bits, .constant = poly->constant}, step = {.bits = poly->bits};
    for (unsigned i = 0; i < poly->count; i++) {
        Term rest = {.coefficient = poly->terms[i].coefficient};
        unsigned degree = 0;
        for (unsigned j = 0; j < MAX_DEGREE && poly->terms[i].factors[j]; j++) {
            const Atom *atom = poly->terms[i].factors[j];
            if (atom->kind == ATOM_ROUND && atom->loop == loop)
                degree++;
            else if (atom_is_invariant(atom, loop))
                multiply_by_atom(&rest, atom);
            else
                return false;
        }
        if (degree > 1)
            return false;
        sum_add_term(degree == 0 ? &start : &step, rest);
    }
    *result = (Recurrence){intern_sum(table, &start), intern_sum(table, &step)};
    return true;
}
