// Moves each computation down to the block that dominates its uses, so that paths which don't need
// it don't pay, though never into a loop. What its user gets for free, such as a constant offset or
// a comparison, is repeated inside the loop instead of holding a register. It runs last, since
// value numbering would undo it.
#include "cc/analysis/alias.h"
#include "cc/analysis/analyses.h"
#include "cc/analysis/effects.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { MAX_USES = 32, MAX_LOAD_DISTANCE = 48, LEAST_OFFSET = -255, GREATEST_OFFSET = 1020 };

typedef struct {
    const DomTree *tree;
    const LoopForest *forest;
    Aliases aliases;
} Sinker;

static bool folds_into(const Inst *inst, const Use *use) {
    const Inst *user = use->user;
    if (use->edge)
        return false;
    switch (inst->op) {
    case OP_PTR_ADD: {
        const Value *offset = inst_arg(inst, 1);
        return (user->op == OP_LOAD || user->op == OP_STORE) && use == &user->args[0] &&
               value_is_number(offset) && value_signed(offset) >= LEAST_OFFSET &&
               value_signed(offset) <= GREATEST_OFFSET && !type_is_vector(inst_accessed_type(user));
    }
    case OP_ICMP:
        return inst_result(inst)->type == TYPE_I1 && value_is_number(inst_arg(inst, 1)) &&
               inst_arg(inst, 1)->bits < 256;
    case OP_FNEG: return user->op == OP_FMA;
    default: return false;
    }
}

static void repeat_in_loops(const Sinker *s, Inst *inst) {
    if (inst->op != OP_PTR_ADD && inst->op != OP_ICMP && inst->op != OP_FNEG)
        return;
    FOR_USES(use, inst_result(inst)) {
        if (loop_of(s->forest, use->user->block) != loop_of(s->forest, inst->block) &&
            loop_depth(s->forest, use->user->block) > loop_depth(s->forest, inst->block) &&
            folds_into(inst, use)) {
            Builder b = builder_before(use->user);
            Value *args[] = {inst_arg(inst, 0), inst_arg(inst, inst->arg_count - 1)};
            use_set(use, inst_result(build_like(&b, inst, args)));
        }
    }
}

// The lowest block that dominates all the uses and is in no further loop.
static Block *lowest_place(const Sinker *s, const Inst *inst) {
    Block *place = NULL;
    unsigned count = 0;
    for (uint32_t r = 0; r < inst->result_count; r++) {
        for (const Use *use = inst->results[r].uses; use; use = use->next) {
            place = place ? dom_common(s->tree, place, use->user->block) : use->user->block;
            if (place == inst->block || ++count > MAX_USES)
                return inst->block;
        }
    }
    while (place && place != inst->block) {
        const Loop *loop = loop_of(s->forest, place);
        if (!loop || loop_contains(loop, inst->block))
            break;
        place = dom_parent(s->tree, loop->header);
    }
    return place ? place : inst->block;
}

// A load moves only down a line of single predecessors, past nothing that may change it.
static bool load_may_move(Sinker *s, const Inst *load, const Block *place) {
    MemRef ref = mem_ref_untyped(mem_ref_of(load));
    unsigned distance = 0;
    while (place != load->block) {
        if (place->preds.count != 1)
            return false;
        place = block_pred(place, 0);
        for (const Inst *inst = place->last; inst && inst != load; inst = inst->prev)
            if (++distance > MAX_LOAD_DISTANCE || alias_may_write(&s->aliases, inst, &ref))
                return false;
    }
    return true;
}

static bool is_movable(const Inst *inst) {
    if (inst->result_count == 0 || type_is_vector(inst_result(inst)->type) ||
        inst_has_effect(inst) || op_has(inst->op, OP_IS_PINNED | OP_IS_REDUCTION) ||
        inst->op == OP_ASM || inst->op == OP_CALL)
        return false;
    return !type_is_vector(inst->arg_count ? inst_arg(inst, 0)->type : TYPE_VOID) &&
           (inst->op == OP_LOAD || !inst_may_read(inst));
}

// Whether it steps a value that is still needed elsewhere, with no access here to carry the step.
static bool is_early_step(const Inst *inst) {
    if ((inst->op != OP_ADD && inst->op != OP_PTR_ADD) || !value_is_number(inst_arg(inst, 1)) ||
        inst_arg(inst, 0)->kind != VALUE_PARAM)
        return false;
    unsigned count = 0, elsewhere = 0;
    for (const Use *use = inst_arg(inst, 0)->uses; use && count++ < MAX_USES; use = use->next) {
        if (use->user->block == inst->block && op_has(use->user->op, OP_HAS_ACCESS))
            return false;
        elsewhere += use->user->block != inst->block;
    }
    return elsewhere > 0;
}

static void sink_inst(Sinker *s, Inst *inst) {
    repeat_in_loops(s, inst);
    if (inst_is_unused(inst)) {
        inst_remove(inst);
        return;
    }
    Block *place = lowest_place(s, inst);
    if (place == inst->block ||
        (block_frequency(place) * 8ULL > block_frequency(inst->block) * 7ULL &&
         !is_early_step(inst)) ||
        (inst->op == OP_LOAD && !load_may_move(s, inst, place)))
        return;
    inst_place(inst, place, place->first);
    inst->loc = debug_displaced(place->func, inst->loc);
}

static bool has_irreducible_cycle(const Sinker *s) {
    for (uint32_t i = 0; i < s->tree->count; i++) {
        const Block *block = s->tree->order[i];
        for (uint32_t k = 0; k < block->succs.count; k++) {
            const Block *succ = block_succ(block, k);
            const Loop *loop = loop_of(s->forest, succ);
            if (dom_rank(s->tree, succ) <= i && (!loop || loop->header != succ))
                return true;
        }
    }
    return false;
}

static void sink_run(Context *ctx, Func *func) {
    Sinker s = {dom_tree(func), loop_forest(func), {.func = func, .arena = ctx->scratch}};
    if (s.tree->count == 1 || func->calls_returns_twice)
        return;
    bool only_repeats = has_irreducible_cycle(&s);
    for (uint32_t i = s.tree->count; i-- > 0;) {
        FOR_INSTS_BACKWARDS(inst, s.tree->order[i]) {
            if (only_repeats)
                repeat_in_loops(&s, inst);
            else if (is_movable(inst))
                sink_inst(&s, inst);
        }
    }
}

const Pass sink_pass = {"sink", .run = sink_run, .needs = LOOPS};
