#include "cc/vector/reroll/formula.h"

#include "cc/analysis/alias.h"

static uint32_t id_of(const Formula *formula) {
    return formula ? formula->id : 0;
}

static bool are_equal(const Formula *a, const Formula *b) {
    return a->type == b->type && a->poly == b->poly && a->value == b->value && a->op == b->op &&
           a->cond == b->cond && a->guard == b->guard &&
           memcmp(a->args, b->args, sizeof a->args) == 0;
}

static void weaken(Formula *formula, const Formula *other) {
    formula->flags &= other->flags;
    if (formula->op == OP_LOAD || formula->op == OP_STORE)
        access_merge(&formula->access, other->access);
}

static Formula *intern(Formulas *all, Formula model) {
    uint64_t key = hash_mix(model.op, model.poly ? model.poly->id : 0);
    key = hash_mix(hash_mix(key, model.value ? model.value->id : 0), id_of(model.guard));
    for (unsigned i = 0; i < COUNT_OF(model.args); i++)
        key = hash_mix(key, id_of(model.args[i]));
    Formula *known;
    for (; (known = map_pointer(&all->table, key)) != NULL; key++) {
        if (are_equal(known, &model)) {
            weaken(known, &model);
            known->is_repeated = true;
            return known->hoisted ? known->hoisted : known;
        }
    }
    model.id = ++all->count;
    model.is_repeated = false;
    known = arena_copy(formulas_arena(all), &model, sizeof model);
    map_slot(formulas_arena(all), &all->table, key)->pointer = known;
    return known;
}

Formula *formula_of_poly(Formulas *all, const Poly *poly, Type type) {
    return poly ? intern(all, (Formula){.type = type, .poly = poly, .op = OP_NONE}) : NULL;
}

Formula *formula_of_value(Formulas *all, Value *value) {
    return intern(all, (Formula){.type = value->type, .value = value, .op = OP_NONE});
}

static Formula *fold(Formulas *all, const Formula *model, unsigned arg_count) {
    Formula *const *args = model->args;
    if (model->op == OP_SELECT && args[1] == args[2])
        return args[1];
    if (model->op == OP_SELECT && poly_is_constant(args[0]->poly))
        return args[args[0]->poly->constant ? 1 : 2];
    if (op_has(model->op, OP_HAS_ACCESS) || type_is_float(model->type) || arg_count > 2 ||
        !args[arg_count - 1]->poly)
        return NULL;
    EvalOp op = {model->op, 0, model->cond, model->type, args[0]->type};
    const Poly *result =
        case_fold(&all->assumed, op, args[0]->poly, args[1] ? args[1]->poly : NULL);
    return formula_of_poly(all, result, model->type);
}

Formula *formula_make(Formulas *all, Formula model) {
    unsigned arg_count = (unsigned)op_table[model.op].arg_count;
    bool has_only_polys = true;
    model.is_carried = model.guard && model.guard->is_carried;
    for (unsigned i = 0; i < arg_count; i++) {
        if (!model.args[i])
            return NULL;
        model.is_carried |= model.args[i]->is_carried;
        has_only_polys &= model.args[i]->poly != NULL;
    }
    Formula *folded = fold(all, &model, arg_count);
    if (folded)
        return folded;
    // In another round it may fold, and so leave no trace of its flags.
    if (has_only_polys)
        model.flags &= ~(unsigned)FLAGS_POISON;
    if (op_has(model.op, OP_IS_COMMUTATIVE) && model.args[0]->id > model.args[1]->id) {
        Formula *first = model.args[0];
        model.args[0] = model.args[1];
        model.args[1] = first;
    }
    return intern(all, model);
}

Formula *formula_binary(Formulas *all, Op op, Formula *x, Formula *y) {
    return x ? formula_make(all, (Formula){.type = x->type, .op = op, .args = {x, y}}) : NULL;
}

static Formula *truth(Formulas *all, bool holds) {
    return formula_of_poly(all, poly_constant(&all->assumed.scev->table, 1, holds), TYPE_I1);
}

Formula *formula_not(Formulas *all, Formula *condition) {
    return formula_binary(all, OP_XOR, condition, truth(all, true));
}

Formula *formula_both(Formulas *all, Formula *outer, Formula *inner) {
    Formula model = {.type = TYPE_I1, .op = OP_SELECT, .args = {outer, inner, truth(all, false)}};
    return outer ? formula_make(all, model) : inner;
}

static Formula *shift_operation(Shift *shift, Formula *formula) {
    Formula model = *formula;
    for (unsigned i = 0; i < COUNT_OF(model.args); i++)
        model.args[i] = formula_shift(shift, formula->args[i]);
    model.guard = formula_shift(shift, formula->guard);
    Formula *image = model.guard || !formula->guard ? formula_make(shift->all, model) : NULL;
    if (image && image->op == formula->op)
        weaken(formula, image);
    return image;
}

Formula *formula_shift(Shift *shift, Formula *formula) {
    Formulas *all = shift->all;
    if (!formula || formula->value)
        return formula;
    const MapValue *known = map_find(&shift->images, formula->id);
    if (known)
        return known->pointer;
    Formula *image =
        formula->poly ? formula_of_poly(all, case_apply(&all->assumed, formula->poly, shift->round),
                                        formula->type)
                      : shift_operation(shift, formula);
    map_slot(formulas_arena(all), &shift->images, formula->id)->pointer = image;
    return image;
}

// Whether the formula is `op`, or the subtraction that goes with it, and may be regrouped.
static bool joins_by(const Formula *formula, Op op) {
    Op inverse = op == OP_ADD ? OP_SUB : op == OP_FADD ? OP_FSUB : op;
    return (formula->op == op || formula->op == inverse) &&
           (op != OP_FADD || (formula->flags & FLAG_REASSOC));
}

// Finds in a `select` the operand that only one side has, and gives the other side.
static Formula *split_choice(Formulas *all, Op op, const Formula *choice, Effect *extra,
                             unsigned *flags) {
    for (unsigned side = 1; side <= 2; side++) {
        const Formula *more = choice->args[side];
        Formula *less = choice->args[3 - side];
        if (!joins_by(more, op) ||
            (more->args[0] != less && (more->args[1] != less || more->op != op)))
            continue;
        extra->formula = more->args[more->args[0] == less];
        extra->guard = side == 1 ? choice->args[0] : formula_not(all, choice->args[0]);
        extra->is_negated ^= more->op != op;
        *flags &= more->flags;
        return less;
    }
    return NULL;
}

void formula_list_operands(Formulas *all, Op op, Effect whole, EffectVec *list, unsigned *flags) {
    const Formula *formula = whole.formula;
    Effect first = whole, second = whole;
    first.formula = NULL;
    if (list->count > MAX_EFFECTS)
        return;
    if (joins_by(formula, op)) {
        first.formula = formula->args[0];
        second.formula = formula->args[1];
        second.is_negated ^= formula->op != op;
        *flags &= formula->flags;
    } else if (formula->op == OP_SELECT && !whole.guard) {
        first.formula = split_choice(all, op, formula, &second, flags);
    }
    if (!first.formula) {
        vec_push(formulas_arena(all), list, whole);
        return;
    }
    formula_list_operands(all, op, first, list, flags);
    formula_list_operands(all, op, second, list, flags);
}
