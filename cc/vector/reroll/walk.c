#include "cc/vector/reroll/walk.h"

#include "cc/opt/cfg.h"

enum { MAX_STEPS = 1200, MAX_BLOCKS = 64, MAX_HOISTED = 64 };

bool blocks_include(const BlockVec *blocks, const Block *block) {
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == block)
            return true;
    return false;
}

static Block *take_earliest(const DomTree *dom, BlockVec *blocks) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < blocks->count; i++)
        if (dom_rank(dom, blocks->items[i]) < dom_rank(dom, blocks->items[best]))
            best = i;
    Block *block = blocks->items[best];
    blocks->items[best] = vec_last(blocks);
    blocks->count--;
    return block;
}

Block *walk_find_join(Scev *scev, const Block *from, BlockVec *between) {
    Arena *arena = scev->table.arena;
    BlockVec ahead = {0};
    for (const Block *block = from; between->count + block->succs.count <= MAX_BLOCKS;) {
        for (uint32_t i = 0; i < block->succs.count; i++) {
            Block *next = block_succ(block, i);
            bool goes_back = dom_rank(scev->dom, next) <= dom_rank(scev->dom, block);
            if (goes_back && !blocks_include(between, next))
                return NULL;
            if (!goes_back && !blocks_include(&ahead, next))
                vec_push(arena, &ahead, next);
        }
        if (ahead.count == 0)
            return NULL;
        Block *next = take_earliest(scev->dom, &ahead);
        if (ahead.count == 0 && loop_of(scev->forest, next) == loop_of(scev->forest, from))
            return next;
        vec_push(arena, between, next);
        block = next;
    }
    return NULL;
}

static void define(Walk *walk, const Value *value, Formula *formula) {
    map_slot(formulas_arena(walk->all), &walk->values, value->id)->pointer = formula;
}

static Formula *formula_outside(Formulas *all, Value *value, const Block *where) {
    const Poly *poly = scev_at(all->assumed.scev, value, where);
    if (value->kind == VALUE_UNDEF)
        return NULL;
    return poly ? formula_of_poly(all, case_apply(&all->assumed, poly, NULL), value->type)
                : formula_of_value(all, value);
}

// False if the value is not affine in the loop.
static bool define_if_affine(Walk *walk, Value *value) {
    const Case *c = &walk->all->assumed;
    PolyTable *table = &c->scev->table;
    Recurrence recurrence;
    if (!scev_recurrence(c->scev, value, c->loop, &recurrence))
        return false;
    const Poly *step = poly_divide_exactly(table, recurrence.step, walk->copies);
    const Poly *moved = poly_mul(table, step, poly_round(table, c->loop, recurrence.step->bits));
    define(walk, value,
           formula_of_poly(walk->all, poly_add(table, recurrence.start, moved), value->type));
    return true;
}

Formula *walk_value(Walk *walk, Value *value) {
    const Loop *loop = walk->all->assumed.loop;
    const MapValue *known = map_find(&walk->values, value->id);
    if (known)
        return known->pointer;
    if (loop_is_invariant(loop, value))
        return formula_outside(walk->all, value, loop->preheader);
    if (walk->copies == 0 || value->kind != VALUE_PARAM)
        return NULL;
    if (define_if_affine(walk, value))
        return map_pointer(&walk->values, value->id);
    Formula *total = formula_of_value(walk->all, value);
    total->is_carried = true;
    return total;
}

static bool is_understood(const Inst *inst) {
    if (inst_has_vectors(inst))
        return false;
    if (inst->op == OP_LOAD || inst->op == OP_STORE)
        return !inst->access.is_volatile && inst->access.ordering == ORDER_NONE;
    return inst->op == OP_PTR_ADD || op_has(inst->op, OP_IS_LANEWISE);
}

static bool run_inst(Walk *walk, Inst *inst, Formula *guard) {
    bool is_access = op_has(inst->op, OP_HAS_ACCESS);
    if (++walk->steps > MAX_STEPS || !is_understood(inst))
        return false;
    if (walk->copies > 0 && !is_access && define_if_affine(walk, inst_result(inst)))
        return true;
    Formula model = {.type = inst->result_count > 0 ? inst_result(inst)->type : TYPE_VOID,
                     .op = inst->op,
                     .guard = is_access || !inst_is_speculatable(inst) ? guard : NULL,
                     .flags = guard ? inst->flags & ~(unsigned)FLAGS_POISON : inst->flags,
                     .model = inst};
    if (is_access)
        model.access = inst->access;
    if (inst->op == OP_ICMP || inst->op == OP_FCMP)
        model.cond = inst->cond;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        model.args[i] = walk_value(walk, inst_arg(inst, i));
    Formula *formula = formula_make(walk->all, model);
    if (is_access && formula && formula->op == inst->op)
        vec_push(formulas_arena(walk->all), &walk->accesses, formula);
    if (!guard && !inst_is_speculatable(inst))
        vec_push(formulas_arena(walk->all), &walk->risks, formula);
    if (inst->result_count > 0)
        define(walk, inst_result(inst), formula);
    return formula || inst->op != OP_STORE;
}

static bool run_block(Walk *walk, const Block *block, Formula *guard) {
    for (Inst *inst = block->first; inst != block->last; inst = inst->next)
        if (!run_inst(walk, inst, guard))
            return false;
    return ++walk->steps <= MAX_STEPS;
}

bool walk_block(Walk *walk, const Block *block) {
    return run_block(walk, block, NULL);
}

static bool may_be_hoisted(const Inst *inst) {
    return inst && inst->op != OP_STORE && is_understood(inst);
}

void walk_preheader(Walk *walk) {
    const Block *preheader = walk->all->assumed.loop->preheader;
    Inst *inst = preheader->last;
    for (unsigned i = 0; i < MAX_HOISTED && may_be_hoisted(inst->prev); i++)
        inst = inst->prev;
    for (; inst != preheader->last && run_inst(walk, inst, NULL); inst = inst->next) {
        Formula *operation = walk_value(walk, inst_result(inst));
        Formula *held = formula_outside(walk->all, inst_result(inst), preheader);
        if (operation && operation->op != OP_NONE)
            operation->hoisted = held;
        define(walk, inst_result(inst), held);
    }
}

static bool has_risked(const Walk *walk, const Formula *formula) {
    for (uint32_t i = 0; i < walk->risks.count; i++)
        if (walk->risks.items[i] == formula)
            return true;
    return false;
}

bool walk_allows_preheader(const Walk *walk) {
    const Case *c = &walk->all->assumed;
    const Block *preheader = c->loop->preheader;
    Walk trial = {.all = walk->all};
    for (Inst *inst = preheader->first; inst != preheader->last; inst = inst->next) {
        if (!may_be_hoisted(inst) || !run_inst(&trial, inst, NULL))
            return false;
        Value *value = inst_result(inst);
        const Formula *made = walk_value(&trial, value);
        const Poly *poly = scev_at(c->scev, value, preheader);
        bool is_analysed = poly && poly != poly_value(&c->scev->table, value);
        if (!made || (!inst_is_speculatable(inst) && !has_risked(walk, made)) ||
            (is_analysed && made != formula_outside(walk->all, value, preheader)))
            return false;
    }
    return true;
}

static Formula **read_values(Walk *walk, const ValueVec *values) {
    Formula **formulas = NEW_ARRAY(formulas_arena(walk->all), Formula *, values->count + 1);
    for (uint32_t i = 0; i < values->count; i++)
        formulas[i] = walk_value(walk, values->items[i]);
    return formulas;
}

static void pass_along(Walk *walk, const Edge *edge) {
    ValueVec args = {0};
    for (uint32_t i = 0; i < edge->args.count; i++)
        vec_push(formulas_arena(walk->all), &args, edge_arg(edge, i));
    Formula **formulas = read_values(walk, &args);
    for (uint32_t i = 0; i < args.count; i++)
        define(walk, edge->to->params.items[i], formulas[i]);
}

static Formula *formula_on_exit(Walk *walk, Value *value, const Edge *exit) {
    const Case *c = &walk->all->assumed;
    Recurrence recurrence;
    if (loop_is_invariant(c->loop, value))
        return walk_value(walk, value);
    if (scev_recurrence(c->scev, value, c->loop, &recurrence))
        return formula_outside(walk->all, value, exit->to);
    for (uint32_t i = 0; i < c->loop->back_edge->args.count; i++)
        if (edge_arg(c->loop->back_edge, i) == value)
            return formula_of_value(walk->all, c->loop->header->params.items[i]);
    return NULL;
}

// Gives the block that the loop leaves to.
static const Block *step_over_loop(Walk *walk) {
    const Case *c = &walk->all->assumed;
    const Edge *exit = c->loop->exits.items[0];
    walk->loop_runs = case_apply(c, scev_latch_count(c->scev, c->loop)->rounds, NULL);
    for (uint32_t i = 0; i < exit->args.count; i++)
        define(walk, exit->to->params.items[i], formula_on_exit(walk, edge_arg(exit, i), exit));
    return walk->loop_runs && walk->accesses.count == 0 ? exit->to : NULL;
}

// Gives the block that it leads to, with its parameters set.
static const Block *follow(Walk *walk, const Edge *edge, const Formula *guard) {
    const Case *c = &walk->all->assumed;
    if (guard && dom_rank(c->scev->dom, edge->to) <= dom_rank(c->scev->dom, edge->from))
        return NULL;
    if (edge->to == c->loop->header)
        return guard || walk->copies > 0 ? NULL : step_over_loop(walk);
    pass_along(walk, edge);
    return edge->to;
}

static bool run_until(Walk *walk, const Block *block, const Block *to, Formula *guard);

// Gives where the sides meet.
static const Block *run_both_sides(Walk *walk, const Block *block, Formula *condition,
                                   Formula *guard) {
    Formulas *all = walk->all;
    const Block *join = walk_find_join(all->assumed.scev, block, &(BlockVec){0});
    Formula **sides[2];
    for (unsigned i = 0; i < 2; i++) {
        Formula *inner = formula_both(all, guard, i == 0 ? condition : formula_not(all, condition));
        if (!join || !run_until(walk, follow(walk, block->succs.items[i], inner), join, inner))
            return NULL;
        sides[i] = read_values(walk, &join->params);
    }
    for (uint32_t i = 0; i < join->params.count; i++) {
        Formula choice = {.type = join->params.items[i]->type,
                          .op = OP_SELECT,
                          .args = {condition, sides[0][i], sides[1][i]}};
        define(walk, join->params.items[i], formula_make(all, choice));
    }
    return join;
}

// Gives the block that the walk goes on in, or NULL.
static const Block *run_terminator(Walk *walk, const Block *block, Formula *guard) {
    Op op = block->last->op;
    if (op == OP_JUMP)
        return follow(walk, block->succs.items[0], guard);
    Formula *selector =
        op == OP_BRANCH || op == OP_SWITCH ? walk_value(walk, inst_arg(block->last, 0)) : NULL;
    if (selector && poly_is_constant(selector->poly))
        return follow(walk, edge_taken_for(block, selector->poly->constant), guard);
    return selector && op == OP_BRANCH ? run_both_sides(walk, block, selector, guard) : NULL;
}

static bool run_until(Walk *walk, const Block *block, const Block *to, Formula *guard) {
    while (block && block != to)
        block = run_block(walk, block, guard) ? run_terminator(walk, block, guard) : NULL;
    return block != NULL;
}

bool walk_between(Walk *walk, const Block *from, const Block *to) {
    return run_until(walk, run_terminator(walk, from, NULL), to, NULL);
}
