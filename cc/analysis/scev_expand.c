// Turns polynomials back into instructions. Terms are added up from the most invariant to the
// least, and each instruction goes outside the loops in which it is invariant. Every part is looked
// up first among the values known to hold it.
#include "cc/analysis/scev.h"

#include "cc/analysis/poison.h"
#include "cc/ir/build.h"

typedef struct Holder {
    Value *value;
    const struct Holder *next;
} Holder;

void scev_note_holder(Scev *scev, const Poly *poly, Value *value) {
    MapValue *slot = map_slot(scev->table.arena, &scev->holders, poly->id);
    const Holder *first = slot->pointer;
    if (first && first->value == value)
        return;
    Holder holder = {value, first};
    slot->pointer = arena_copy(scev->table.arena, &holder, sizeof holder);
}

static bool is_available(const Scev *scev, const Value *value, const Block *where) {
    const Block *block = value_block(value);
    if (!block || !dom_is_reachable(scev->dom, block) || !dom_dominates(scev->dom, block, where))
        return false;
    const Loop *loop = loop_of(scev->forest, block);
    return !loop || loop_contains(loop, where);
}

// Prefers the value that is defined furthest out.
static Value *find_holder(const Scev *scev, const Poly *poly, Type type, const Block *where) {
    Value *best = NULL;
    const Holder *holder = map_pointer(&scev->holders, poly->id);
    for (unsigned tried = 0; holder && tried < 8; holder = holder->next, tried++) {
        Value *value = holder->value;
        if (value->type == type && is_available(scev, value, where) &&
            (!best || dom_dominates(scev->dom, value_block(value), value_block(best))))
            best = value;
    }
    return best;
}

static Block *outermost_place(const Scev *scev, const Poly *poly, Block *where) {
    const Loop *loop = loop_of(scev->forest, where);
    for (; loop && poly_is_invariant(poly, loop); loop = loop->parent)
        where = loop->preheader;
    return where;
}

static Value *make_counter(Scev *scev, const Loop *loop, Type type) {
    Value *counter = block_add_param(loop->header, type);
    Builder b = builder_at_end(loop->latch);
    edge_add_arg(loop->entry_edge, const_int(scev->func, type, 0));
    edge_add_arg(loop->back_edge, build_with_int(&b, OP_ADD, counter, 1));
    return counter;
}

// All arithmetic is done on whole words, so that legal IR stays legal.
static Value *expand_operand(Scev *scev, const Atom *atom, const Poly *operand, Block *where) {
    if (operand->bits < 32)
        operand = poly_operation(&scev->table,
                                 atom->op == OP_SMIN || atom->op == OP_SMAX ? OP_SEXT : OP_ZEXT, 32,
                                 operand, NULL);
    return scev_expand(scev, operand, type_int(operand->bits), where);
}

static bool divides_by_shift(const Poly *divisor) {
    return poly_is_constant(divisor) && is_power_of_two(divisor->constant);
}

static Value *expand_atom(Scev *scev, const Atom *atom, Type type, Block *where) {
    if (atom->kind == ATOM_ROUND)
        return make_counter(scev, atom->loop, type);
    Builder b = builder_at_end(where);
    Value *value = atom->value;
    if (atom->kind == ATOM_OPERATION) {
        Value *left = atom->right
                          ? expand_operand(scev, atom, atom->left, where)
                          : scev_expand(scev, atom->left, type_int(atom->left->bits), where);
        if (!atom->right)
            value = build_convert(&b, atom->op, type_int(atom->bits), left);
        else if (atom->op == OP_UDIV && divides_by_shift(atom->right))
            value = build_with_int(&b, OP_LSHR, left, trailing_zeros(atom->right->constant));
        else
            value =
                build_binary(&b, atom->op, left, expand_operand(scev, atom, atom->right, where));
    }
    if (value->type == TYPE_PTR && type != TYPE_PTR)
        value = build_convert(&b, OP_PTRTOINT, TYPE_I32, value);
    return build_resize(&b, type, value, false);
}

static unsigned depth_of(const Scev *scev, const Poly *poly, const Block *where) {
    const Loop *loop = loop_of(scev->forest, where);
    while (loop && poly_is_invariant(poly, loop))
        loop = loop->parent;
    return loop ? loop->depth : 0;
}

static bool is_negative(const Poly *poly, unsigned term) {
    return sign_extend(poly->terms[term].coefficient, poly->bits) < 0;
}

// The one pointer that the rest is added to, as a polynomial; NULL if there is no such thing.
static const Poly *pointer_base(Scev *scev, const Poly *poly) {
    const Poly *base = NULL;
    for (unsigned i = 0; i < poly->count; i++) {
        const Term *term = &poly->terms[i];
        const Value *value = term->factors[0]->value;
        if (value && value->type == TYPE_PTR && term->coefficient == 1 && !term->factors[1]) {
            if (base)
                return NULL;
            base = poly_term(&scev->table, poly->bits, *term);
        }
    }
    return base;
}

// One step of an expansion: `left op right`.
typedef struct {
    Op op;
    const Poly *left, *right;
} Step;

static Step split_term(Scev *scev, const Poly *poly, const Block *where) {
    PolyTable *table = &scev->table;
    Term term = poly->terms[0];
    if (term.factors[1]) {
        unsigned last = 0, most = 0;
        for (unsigned i = 0; i < MAX_DEGREE && term.factors[i]; i++) {
            unsigned depth =
                depth_of(scev, poly_term(table, poly->bits, (Term){1, {term.factors[i]}}), where);
            last = depth >= most ? i : last;
            most = MAX(most, depth);
        }
        const Poly *factor = poly_term(table, poly->bits, (Term){1, {term.factors[last]}});
        for (unsigned i = last; i < MAX_DEGREE; i++)
            term.factors[i] = i + 1 < MAX_DEGREE ? term.factors[i + 1] : NULL;
        return (Step){OP_MUL, poly_term(table, poly->bits, term), factor};
    }
    uint64_t coefficient = term.coefficient;
    term.coefficient = 1;
    const Poly *bare = poly_term(table, poly->bits, term);
    if (is_power_of_two(coefficient))
        return (Step){OP_SHL, bare, poly_constant(table, poly->bits, trailing_zeros(coefficient))};
    if (is_power_of_two((0 - coefficient) & low_bits(poly->bits)))
        return (Step){OP_SUB, poly_constant(table, poly->bits, 0), poly_scale(table, poly, -1)};
    return (Step){OP_MUL, bare, poly_constant(table, poly->bits, coefficient)};
}

static Step split_sum(Scev *scev, const Poly *poly, const Block *where) {
    PolyTable *table = &scev->table;
    uint64_t all_bits = 0;
    unsigned last = 0, most = 0;
    for (unsigned i = 0; i < poly->count; i++) {
        all_bits |= poly->terms[i].coefficient;
        unsigned rank = 2 * depth_of(scev, poly_term(table, poly->bits, poly->terms[i]), where) +
                        is_negative(poly, i);
        last = rank >= most ? i : last;
        most = MAX(most, rank);
    }
    unsigned shift = trailing_zeros(all_bits);
    if (poly->count > 1 && poly->constant == 0 && shift > 0 && shift < 8)
        return (Step){OP_SHL, poly_divide_exactly(table, poly, 1 << shift),
                      poly_constant(table, poly->bits, shift)};
    const Poly *term = poly_term(table, poly->bits, poly->terms[last]);
    if (poly->constant != 0 && !(poly->count == 1 && is_negative(poly, 0)))
        return (Step){OP_ADD, poly_variable_part(table, poly),
                      poly_constant(table, poly->bits, poly->constant)};
    const Poly *rest = poly_sub(table, poly, term);
    return is_negative(poly, last) ? (Step){OP_SUB, rest, poly_scale(table, term, -1)}
                                   : (Step){OP_ADD, rest, term};
}

static Step split_pointer(Scev *scev, const Poly *poly, const Block *where) {
    PolyTable *table = &scev->table;
    const Poly *base = pointer_base(scev, poly);
    if (!base)
        return (Step){OP_INTTOPTR, poly, NULL};
    const Poly *variable = poly_variable_part(table, poly);
    const Poly *offset = poly_sub(table, poly, base);
    if (variable != poly && !find_holder(scev, offset, TYPE_I32, where))
        return (Step){OP_PTR_ADD, variable, poly_sub(table, poly, variable)};
    return (Step){OP_PTR_ADD, base, offset};
}

static Step split(Scev *scev, const Poly *poly, Type type, const Block *where) {
    if (type == TYPE_PTR)
        return split_pointer(scev, poly, where);
    return poly->count == 1 && poly->constant == 0 ? split_term(scev, poly, where)
                                                   : split_sum(scev, poly, where);
}

static const Atom *whole_atom(const Poly *poly, Type type) {
    const Atom *atom = poly_atom(poly);
    bool is_pointer = atom && atom->value && atom->value->type == TYPE_PTR;
    return type != TYPE_PTR || is_pointer ? atom : NULL;
}

Value *scev_expand(Scev *scev, const Poly *poly, Type type, Block *where) {
    if (poly_is_constant(poly))
        return const_bits(scev->func, type, poly->constant);
    const Atom *atom = whole_atom(poly, type);
    if (atom && atom->value && atom->value->type == type)
        return atom->value;
    Block *place = outermost_place(scev, poly, where);
    Value *value = find_holder(scev, poly, type, place);
    if (value) {
        // It may have been worked out ahead of a condition that the new use does not share.
        value_drop_promises(value);
        return value;
    }
    if (atom && (atom->kind != ATOM_ROUND || poly->bits >= 32)) {
        value = expand_atom(scev, atom, type, place);
    } else if (poly->bits < 32) {
        Value *wide =
            scev_expand(scev, poly_lift(&scev->table, poly, 32, OP_ZEXT), TYPE_I32, place);
        Builder b = builder_at_end(place);
        value = build_resize(&b, type, wide, false);
    } else {
        Step step = split(scev, poly, type, place);
        Value *left = scev_expand(scev, step.left, step.right ? type : TYPE_I32, place);
        Value *right =
            step.right ? scev_expand(scev, step.right, type_int(poly->bits), place) : NULL;
        Builder b = builder_at_end(place);
        if (left->kind == VALUE_SYMBOL && right && value_is_number(right))
            return const_symbol(scev->func, left->symbol, (int32_t)value_signed(right));
        value =
            right ? build_binary(&b, step.op, left, right) : build_convert(&b, step.op, type, left);
    }
    scev_note_holder(scev, poly, value);
    return value;
}

unsigned scev_expansion_cost(Scev *scev, const Poly *poly, const Block *where) {
    Type type =
        poly->bits == POINTER_BITS && pointer_base(scev, poly) ? TYPE_PTR : type_int(poly->bits);
    if (poly_is_constant(poly) || find_holder(scev, poly, type, where))
        return 0;
    const Atom *atom = whole_atom(poly, type);
    if (atom && atom->kind != ATOM_OPERATION)
        return atom->kind == ATOM_ROUND ? 2 : 0;
    Step step = atom ? (Step){atom->op, atom->left, atom->right} : split(scev, poly, type, where);
    unsigned own = step.op != OP_UDIV || divides_by_shift(step.right) ? 1
                   : poly_is_constant(step.right)                     ? 6
                                                                      : 10;
    return own + scev_expansion_cost(scev, step.left, where) +
           (step.right ? scev_expansion_cost(scev, step.right, where) : 0);
}
