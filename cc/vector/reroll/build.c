// Writes out the rolled loop, and leads to it from the start of the region:
//
//     start:  is the size in range?  else to `end`, or to the old code
//             overlap tests          else to the old code
//             the loop               then to `end`
#include "cc/ir/build.h"
#include "cc/ir/debug_point.h"
#include "cc/vector/reroll/reroll.h"

typedef struct {
    Round *round;
    const Region *region;
    Scev *scev;
    const Loop *loop;
    Builder early;  // at the start of the region
    Builder before; // once the size is known to be in range
    Builder body;
    Value *counter;
    Map early_copies, copies; // by value id
    Map values;               // by formula id
} Roller;

// Makes a value of the region again at the cursor, where its no-wrap promises need not hold.
static Value *remake(Roller *r, Builder *b, Map *copies, Value *value) {
    if (region_has_at_start(r->round, r->region, value))
        return value;
    Value *copy = map_pointer(copies, value->id);
    if (copy)
        return copy;
    const Inst *inst = value_inst(value);
    Arena *arena = r->scev->table.arena;
    Value **args = NEW_ARRAY(arena, Value *, inst->arg_count + 1);
    for (uint32_t i = 0; i < inst->arg_count; i++)
        args[i] = remake(r, b, copies, inst_arg(inst, i));
    Inst *made = build_like(b, inst, args);
    made->flags &= (uint16_t)~FLAGS_POISON;
    made->loc = b->loc;
    map_slot(arena, copies, value->id)->pointer = inst_result(made);
    return inst_result(made);
}

static Value *expand_before(Roller *r, const Poly *poly, Type type) {
    return remake(r, &r->before, &r->copies, scev_expand(r->scev, poly, type, r->loop->preheader));
}

static Value *expand_early(Roller *r, const Poly *poly, Type type) {
    return scev_expand(r->scev, poly, type, r->region->start);
}

static Value *build_moved(Builder *b, Value *base, Value *unit, Value *rounds) {
    Value *moved = build_binary(b, OP_MUL, build_resize(b, unit->type, rounds, false), unit);
    return build_binary(b, base->type == TYPE_PTR ? OP_PTR_ADD : OP_ADD, base, moved);
}

static Value *emit_poly(Roller *r, const Formula *formula) {
    Recurrence parts;
    CHECK(poly_split(&r->scev->table, formula->poly, r->loop, &parts));
    Value *start = expand_before(r, parts.start, formula->type);
    if (poly_equals(parts.step, 0))
        return start;
    return build_moved(&r->body, start, expand_before(r, parts.step, type_int(parts.step->bits)),
                       r->counter);
}

static Value *emit(Roller *r, const Formula *formula);

// Gives NULL for a store.
static Value *emit_operation(Roller *r, const Formula *formula) {
    Builder *b = &r->body;
    Value *args[COUNT_OF(formula->args)];
    uint32_t count = 0;
    for (; count < COUNT_OF(args) && formula->args[count]; count++)
        args[count] = emit(r, formula->args[count]);
    Block *join = NULL;
    if (formula->guard) {
        Value *condition = emit(r, formula->guard);
        Block *taken = block_new(b->func, b->block);
        join = block_new(b->func, taken);
        build_branch(b, condition, taken, join);
        if (formula->type != TYPE_VOID)
            edge_add_arg(b->block->succs.items[1], const_bits(b->func, formula->type, 0));
        b->block = taken;
    }
    Inst *inst = build_op(b, formula->op, formula->type, args, count);
    inst->flags = (uint16_t)formula->flags;
    inst->loc = formula->model ? debug_displaced(b->func, formula->model->loc) : b->loc;
    if (op_has(inst->op, OP_HAS_ACCESS))
        inst->access = formula->access;
    else
        inst->cond = formula->cond;
    Value *result = inst->result_count > 0 ? inst_result(inst) : NULL;
    if (!join)
        return result;
    Edge *edge = build_jump(b, join);
    b->block = join;
    if (!result)
        return NULL;
    edge_add_arg(edge, result);
    return block_add_param(join, result->type);
}

static Value *emit(Roller *r, const Formula *formula) {
    Value *value = map_pointer(&r->values, formula->id);
    if (value)
        return value;
    value = formula->poly    ? emit_poly(r, formula)
            : formula->value ? remake(r, &r->before, &r->copies, formula->value)
                             : emit_operation(r, formula);
    map_slot(r->scev->table.arena, &r->values, formula->id)->pointer = value;
    return value;
}

static Value *emit_operand(Roller *r, Effect effect, Value *so_far) {
    const Total *total = &r->round->totals.items[effect.total];
    Value *operand = emit(r, effect.formula), *guard = effect.guard ? emit(r, effect.guard) : NULL;
    Op op = !effect.is_negated ? total->op : total->op == OP_ADD ? OP_SUB : OP_FSUB;
    Value *next = build_flagged(&r->body, op, total->flags, so_far, operand);
    return guard ? build_select(&r->body, guard, next, so_far) : next;
}

// By leader, what each rolled total starts from.
static void build_starts(Roller *r, Value **totals) {
    for (uint32_t i = 0; i < r->round->totals.count; i++) {
        const Total *total = &r->round->totals.items[i];
        Value *start = edge_arg(r->loop->entry_edge, total->param->position);
        Value **sum = &totals[total->leader];
        *sum = *sum ? build_flagged(&r->early, total->op,
                                    r->round->totals.items[total->leader].flags, *sum, start)
                    : start;
    }
}

// What leaves a total as it is.
static Value *neutral_for(Func *func, const Total *total, Value *whole) {
    if (total->op == OP_FADD)
        return const_float(func, whole->type, -0.0);
    return total->op == OP_ADD || total->op == OP_XOR ? const_int(func, whole->type, 0) : whole;
}

// Ends the cursor's block in a jump to the region's end. The first part of a total takes all of it.
static void build_exit(Roller *r, Builder *b, Value *const *totals, Value *rounds) {
    const Region *region = r->region;
    Value **args = NEW_ARRAY(r->scev->table.arena, Value *, region->end->params.count + 1);
    bool is_given[MAX_TOTALS] = {false};
    for (uint32_t i = 0; i < region->results.count; i++) {
        const Result *result = &region->results.items[i];
        Value **arg = &args[result->value->position];
        if (result->total != NO_TOTAL) {
            *arg = totals[result->total];
            if (is_given[result->total])
                *arg = neutral_for(b->func, &r->round->totals.items[result->total], *arg);
            is_given[result->total] = true;
        } else if (result->same) {
            *arg = remake(r, &r->early, &r->early_copies, result->same);
        } else {
            Value *base = expand_early(r, result->base, result->value->type);
            Value *unit = expand_early(r, result->unit, type_int(result->unit->bits));
            *arg = build_moved(b, base, unit, rounds);
        }
    }
    Edge *edge = build_jump(b, region->end);
    for (uint32_t i = 0; i < region->end->params.count; i++)
        edge_add_arg(edge,
                     args[i] ? args[i] : const_undef(b->func, region->end->params.items[i]->type));
}

// Makes every result a parameter of the region's end.
static void pass_results(Roller *r) {
    const Region *region = r->region;
    for (uint32_t i = 0; i < region->results.count; i++) {
        Result *result = &region->results.items[i];
        Value *value = result->value;
        if (value_block(value) == region->end)
            continue;
        result->value = block_add_param(region->end, value->type);
        FOR_USES(use, value)
            if (!region_holds_use(region, use))
                use_set(use, result->value);
        for (uint32_t j = 0; j < region->end->preds.count; j++)
            edge_add_arg(region->end->preds.items[j], value);
    }
}

// Shared out differently, a part of a total may overflow although the whole does not.
static void free_later_folds(const Roller *r) {
    for (uint32_t i = 0; i < r->region->results.count; i++) {
        const Result *result = &r->region->results.items[i];
        const Value *value = result->value;
        while (result->total != NO_TOTAL && value) {
            Inst *fold =
                results_next_fold(r->region, &r->round->totals.items[result->total], value);
            watch_drop((Value *)value);
            value = fold ? inst_result(fold) : NULL;
            if (fold)
                fold->flags &= (uint16_t)~FLAGS_POISON;
        }
    }
}

// Whether the tests leave the vectoriser nothing to test: it can then only load before it stores.
static bool tests_suffice(const Roller *r, const Dependences *dependences) {
    const Round *round = r->round;
    for (uint32_t i = 0; i < round->accesses.count; i++) {
        Recurrence address;
        if (poly_split(&r->scev->table, round->accesses.items[i]->args[0]->poly, r->loop,
                       &address) &&
            (!poly_is_constant(address.step) || poly_signed(address.step) < 0))
            return false;
    }
    return dependences->tests.count > 0 && round->effects.count == 1;
}

static Value *build_in_range(Roller *r) {
    const Region *region = r->region;
    Builder *b = &r->early;
    Value *size = expand_early(r, region->size, TYPE_I32);
    Value *below = const_int(b->func, TYPE_I32, region->least - 1);
    if (region->most >= INT32_MAX)
        return build_compare(b, region->most == INT32_MAX ? COND_SGT : COND_UGT, size, below);
    return build_compare(b, COND_ULT, build_with_int(b, OP_ADD, size, -region->least),
                         const_int(b->func, TYPE_I32, region->most - region->least + 1));
}

static Builder builder_after(const Roller *r, Block *block) {
    return (Builder){block->func, block_new(block->func, block), NULL, r->early.loc};
}

// Goes on in a new block, unless `condition` holds.
static void build_way_out(Builder *b, Value *condition, Block *out) {
    Block *next = block_new(b->func, b->block);
    build_branch(b, condition, out, next);
    b->block->succs.items[0]->hint = HINT_UNLIKELY;
    b->block = next;
}

static void build_overlap_test(Roller *r, OverlapTest test, Block *old_code) {
    Builder *b = &r->before;
    Value *value = expand_before(r, test.value, TYPE_I32);
    Value *limit = expand_before(r, test.limit, TYPE_I32);
    Value *distance = test.unless_zero ? expand_before(r, test.unless_zero, TYPE_I32) : NULL;
    Builder second_look = builder_after(r, old_code->prev);
    build_way_out(b, build_compare(b, COND_ULT, value, limit), second_look.block);
    if (!distance) {
        build_jump(&second_look, old_code);
        return;
    }
    Value *zero = const_int(b->func, TYPE_I32, 0);
    build_branch(&second_look, build_compare(&second_look, COND_NE, distance, zero), old_code,
                 b->block);
    second_look.block->succs.items[0]->hint = HINT_UNLIKELY;
}

// Gives the loop's header. `totals` go in as their starts and come out as their ends.
static Block *build_loop(Roller *r, Value **totals, Value *rounds) {
    const Round *round = r->round;
    Builder *b = &r->body;
    *b = builder_after(r, r->before.block);
    Block *header = b->block;
    Value *starts[MAX_TOTALS];
    r->counter = block_add_param(header, TYPE_I32);
    for (uint32_t i = 0; i < round->totals.count; i++) {
        starts[i] = totals[i];
        totals[i] = starts[i] ? block_add_param(header, starts[i]->type) : NULL;
    }
    for (uint32_t i = 0; i < round->accesses.count; i++)
        emit(r, round->accesses.items[i]);
    for (uint32_t i = 0; i < round->effects.count; i++) {
        Effect effect = round->effects.items[i];
        if (effect.total != NO_TOTAL)
            totals[effect.total] = emit_operand(r, effect, totals[effect.total]);
    }
    Value *next = build_flagged(b, OP_ADD, FLAG_NUW, r->counter, const_int(b->func, TYPE_I32, 1));
    Builder after = builder_after(r, b->block);
    build_branch(b, build_compare(b, COND_ULT, next, rounds), header, after.block);
    Edge *entry = build_jump(&r->before, header), *again = b->block->succs.items[0];
    edge_add_arg(entry, const_int(b->func, TYPE_I32, 0));
    edge_add_arg(again, next);
    for (uint32_t i = 0; i < round->totals.count; i++) {
        if (starts[i]) {
            edge_add_arg(entry, starts[i]);
            edge_add_arg(again, totals[i]);
        }
    }
    build_exit(r, &after, totals, rounds);
    return header;
}

// A remainder that is also reached from elsewhere may still have all the work to do.
static void mark_old_code(const Roller *r) {
    for (uint32_t i = 0; i < r->region->blocks.count; i++) {
        Block *block = r->region->blocks.items[i];
        if (dom_dominates(r->scev->dom, r->region->start, block))
            block->hints.no_vectorise = block->hints.is_fallback = true;
    }
}

void reroll_build(Round *round, const Region *region, const Dependences *dependences) {
    const Loop *loop = round->all.assumed.loop;
    Roller r = {round, region, round->all.assumed.scev, loop,
                .early = builder_at_end(region->start)};
    Value *totals[MAX_TOTALS] = {NULL};
    mark_old_code(&r);
    pass_results(&r);
    free_later_folds(&r);
    build_starts(&r, totals);
    Value *in_range = build_in_range(&r);
    Value *rounds = expand_early(&r, region_rounds(round, region), TYPE_I32);

    // Expansion needs the old blocks as they were, so these are joined to them last.
    Builder old_code = builder_after(&r, region->start),
            otherwise = builder_after(&r, region->start);
    r.before = builder_after(&r, region->start);
    Block *first = r.before.block;
    if (region->is_idle_otherwise)
        build_exit(&r, &otherwise, totals, const_int(r.early.func, TYPE_I32, 0));
    else
        build_jump(&otherwise, old_code.block);
    for (uint32_t i = 0; i < dependences->tests.count; i++)
        build_overlap_test(&r, dependences->tests.items[i], old_code.block);
    build_loop(&r, totals, rounds)->hints =
        (LoopHints){.loc = loop->header->hints.loc, .independent = tests_suffice(&r, dependences)};

    build_jump(&old_code, block_split_before(region->start->last));
    block_move_after(block_succ(old_code.block, 0), old_code.block);
    r.early.before = NULL;
    build_branch(&r.early, in_range, first, otherwise.block);
    watch_drop_all(&region->blocks);
}
