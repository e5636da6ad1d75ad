// Removes loops that do nothing, and unrolls short ones whose trip count is constant. A hardware
// loop costs almost nothing a round, so unrolling pays mostly by what then folds.
//
// Before the vectoriser, only loops too short to fill a vector are unrolled, or ones that hide an
// outer loop from it. The rest get their turn afterwards.
#include "cc/analysis/alias.h"
#include "cc/analysis/analyses.h"
#include "cc/analysis/scev.h"
#include "cc/ir/close.h"
#include "cc/opt/cfg.h"
#include "cc/opt/clone.h"
#include "cc/opt/cost.h"
#include "cc/opt/counted_loop.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/opt/slots.h"

enum {
    LOOP_OVERHEAD = 3, // the step, the test and the branch, which unrolling removes
    MAX_UNROLLED_SIZE = 160,
    MAX_REQUESTED_SIZE = 8000,
    SHORT_ROUNDS = 3,
    VECTOR_ROUNDS = 8, // enough to be worth a vector of their own
    MAX_ROUNDS = 16,
    MAX_NEST = 4,
    MAX_PARTIAL_SIZE = 240,
    MAX_PARTIAL_COPIES = 8,
};

typedef enum {
    EXTENT_WHOLE,   // no loop is left
    EXTENT_DIVIDES, // the trip count is a multiple of the copies, so only the last tests it
    EXTENT_TESTED,  // each copy keeps its test
} Extent;

typedef struct {
    const Loop *loop;
    uint32_t rounds; // how many copies of the body to leave; 0 to remove the loop
    Extent extent;
} Choice;

static bool is_used_outside(const Loop *loop, const Value *value) {
    for (const Use *use = value->uses; use; use = use->next)
        if (!loop_contains(loop, use->user->block) ||
            (use->edge && !loop_contains(loop, use->edge->to)))
            return true;
    return false;
}

static bool does_nothing(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        const Block *block = loop->blocks.items[i];
        for (const Inst *inst = block->first; inst != block->last; inst = inst->next) {
            if (inst_has_effect(inst))
                return false;
            for (uint32_t r = 0; r < inst->result_count; r++)
                if (is_used_outside(loop, &inst->results[r]))
                    return false;
        }
        for (uint32_t p = 0; p < block->params.count; p++)
            if (is_used_outside(loop, block->params.items[p]))
                return false;
    }
    return true;
}

typedef struct {
    unsigned size;
    bool is_scalar; // no vector code, assembly or hardware loop
    bool has_call;
    bool steps_through_memory; // it has an access whose address varies, other than in a slot
} Body;

static Body survey_body(const Loop *loop) {
    Body body = {cost_of_blocks(&loop->blocks), true, false, false};
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        for (const Inst *inst = loop->blocks.items[i]->first; inst; inst = inst->next) {
            body.has_call |= inst->op == OP_CALL;
            body.is_scalar &= inst->op != OP_ASM && !op_has(inst->op, OP_IS_PINNED) &&
                              !(inst->result_count > 0 && type_is_vector(inst_result(inst)->type));
            body.steps_through_memory |= op_has(inst->op, OP_HAS_ACCESS) &&
                                         !inst->access.is_volatile &&
                                         !loop_is_invariant(loop, inst_arg(inst, 0));
        }
    }
    return body;
}

// Whether it goes along a row of memory, and the loop around it from row to row.
static bool walks_along_rows(Scev *scev, const Loop *loop) {
    FOR_INSTS(inst, loop->header) {
        Recurrence along, across;
        if (op_has(inst->op, OP_HAS_ACCESS) &&
            scev_recurrence(scev, inst_arg(inst, 0), loop, &along) &&
            poly_equals(along.step, mem_ref_of(inst).size) &&
            poly_split(&scev->table, along.start, loop->parent, &across) &&
            !poly_equals(across.step, 0) && across.step != along.step)
            return true;
    }
    return false;
}

// No instruction joins the bits of all lanes, so a short loop that does so is slow as a vector.
static bool joins_bits(const Loop *loop) {
    for (uint32_t i = 0; i < loop->back_edge->args.count; i++) {
        const Inst *inst = value_inst(edge_arg(loop->back_edge, i));
        while (inst && (inst->op == OP_TRUNC || inst->op == OP_ZEXT || inst->op == OP_SEXT))
            inst = value_inst(inst_arg(inst, 0));
        if (inst && (inst->op == OP_AND || inst->op == OP_OR || inst->op == OP_XOR))
            return true;
    }
    return false;
}

static bool should_unroll(const Context *ctx, Scev *scev, const Loop *loop, uint32_t rounds,
                          bool is_early) {
    LoopHints hints = loop->header->hints;
    if (rounds == 1)
        return true;
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        if (!block_can_be_cloned(loop->blocks.items[i]))
            return false;
    Body body = survey_body(loop);
    uint64_t size = (uint64_t)(body.size - MIN(body.size - 1, LOOP_OVERHEAD)) * rounds;
    if (hints.unroll != 0)
        return hints.unroll >= rounds && size <= MAX_REQUESTED_SIZE;
    if (optimising_for_size(ctx) || hints.is_fallback)
        return size <= body.size + 1;
    uint64_t limit = ctx->options.level == LEVEL_O3 ? 2 * MAX_UNROLLED_SIZE : MAX_UNROLLED_SIZE;
    if (rounds > MAX_ROUNDS || size > (body.has_call || loop->blocks.count > 1 ? limit / 4 : limit))
        return false;
    bool may_vectorise = ctx->options.vectorise && ctx->target->vector_bits > 0 &&
                         !hints.no_vectorise && body.steps_through_memory && !body.has_call;
    bool hides_outer_loop =
        loop->parent && loop->parent->children.count == 1 && rounds < MAX_ROUNDS &&
        (rounds < VECTOR_ROUNDS || joins_bits(loop) || !walks_along_rows(scev, loop));
    return (body.is_scalar || rounds <= SHORT_ROUNDS + 1) &&
           (!is_early || !may_vectorise || rounds <= SHORT_ROUNDS || hides_outer_loop);
}

// The parameters that only take over another's value, each of which costs a move in every round.
static unsigned count_moves(const Loop *loop) {
    unsigned moves = 0;
    for (uint32_t i = 0; i < loop->back_edge->args.count; i++) {
        const Value *arg = edge_arg(loop->back_edge, i);
        moves += arg->kind == VALUE_PARAM && arg->block == loop->header && arg->position != i;
    }
    return moves;
}

// `rounds` is 0 if it is unknown. In unrolled rounds, values that shift along just change names.
static Choice choose_partial(const Loop *loop, uint32_t rounds) {
    LoopHints hints = loop->header->hints;
    unsigned moves = count_moves(loop);
    if (hints.unroll == 1 || hints.is_fallback || (hints.unroll == 0 && (moves < 2 || rounds == 0)))
        return (Choice){0};
    Body body = survey_body(loop);
    uint32_t copies = hints.unroll ? MIN(hints.unroll, MAX_REQUESTED_SIZE / MAX(body.size, 1))
                                   : MIN(moves + 2, MAX_PARTIAL_COPIES);
    while (!hints.unroll && copies > 1 &&
           (rounds % copies != 0 || copies * body.size > MAX_PARTIAL_SIZE))
        copies--;
    if (copies < 2 || !body.is_scalar || (!hints.unroll && body.has_call))
        return (Choice){0};
    return (Choice){loop, copies,
                    rounds > 0 && rounds % copies == 0 ? EXTENT_DIVIDES : EXTENT_TESTED};
}

static bool has_hardware_loop(const Loop *loop) {
    const Inst *test = value_inst(inst_arg(loop->latch->last, 0));
    return test && op_has(test->op, OP_IS_PINNED);
}

static Choice choose(const Context *ctx, Scev *scev, const Loop *loop, bool is_early) {
    if (loop->children.count > 0 || loop->latch->last->op != OP_BRANCH || has_hardware_loop(loop))
        return (Choice){0};
    const TripCount *count = scev_latch_count(scev, loop);
    if (count && loop->exits.count == 1 && does_nothing(loop))
        return (Choice){loop, 0, EXTENT_WHOLE};
    uint32_t rounds = count && count->max_rounds == 1;
    if (count && poly_is_constant(count->rounds))
        rounds = (uint32_t)count->rounds->constant;
    if (rounds > 0 && should_unroll(ctx, scev, loop, rounds, is_early))
        return (Choice){loop, rounds, EXTENT_WHOLE};
    return is_early ? (Choice){0} : choose_partial(loop, rounds);
}

static void remove_loop(const Loop *loop) {
    const Edge *exit = loop->exits.items[0];
    edge_clear_args(loop->entry_edge);
    edge_redirect(loop->entry_edge, exit->to);
    edge_copy_args(loop->entry_edge, exit);
}

// The copies come first, and the original is the last round.
static void unroll(Context *ctx, Choice choice) {
    const Loop *loop = choice.loop;
    LoopHints hints = loop->header->hints;
    unsigned back = loop->latch->succs.items[1] == loop->back_edge;
    loop->header->hints = (LoopHints){0};
    bool tests_between = choice.extent == EXTENT_TESTED;
    Edge *entry = loop_chain_copies(ctx, loop, choice.rounds - 1, tests_between);
    if (choice.rounds > 1 && !tests_between)
        block_keep_only_edge(entry->from, entry);
    edge_redirect(entry, loop->header);
    if (choice.extent == EXTENT_WHOLE) {
        block_keep_only_edge(loop->latch, loop->latch->succs.items[!back]);
        return;
    }
    edge_redirect(loop->back_edge, loop->entry_edge->to);
    hints.unroll = 1;
    loop->entry_edge->to->hints = hints;
}

static bool unroll_innermost(Context *ctx, Func *func, bool is_early) {
    analyses_prepare(ctx, func, SIMPLE_LOOPS);
    const LoopForest *forest = loop_forest(func);
    Scev *scev = scev_new(ctx, func);
    VEC(Choice) choices = {0};
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        const Loop *loop = forest->loops.items[i];
        Choice choice = choose(ctx, scev, loop, is_early);
        if (choice.loop)
            vec_push(ctx->scratch, &choices, choice);
    }
    // Closing one loop's exits can add parameters to another, so each is closed just before it is
    // copied, and those that do nothing go first.
    for (uint32_t i = 0; i < choices.count; i++)
        if (choices.items[i].rounds == 0)
            remove_loop(choices.items[i].loop);
    if (choices.count > 0)
        func_remove_unreachable(func, ctx->scratch);
    for (uint32_t i = 0; i < choices.count; i++) {
        const BlockVec *blocks = &choices.items[i].loop->blocks;
        uint32_t rounds = choices.items[i].rounds;
        if (rounds == 1 ||
            (rounds > 1 && ir_close_exits(blocks->items, blocks->count, ctx->scratch)))
            unroll(ctx, choices.items[i]);
    }
    return choices.count > 0;
}

static void unroll_function(Context *ctx, Func *func, bool is_early) {
    bool changed = false;
    for (unsigned depth = 0; depth < MAX_NEST && loop_forest(func)->loops.count > 0 &&
                             !func->calls_returns_twice && unroll_innermost(ctx, func, is_early);
         depth++) {
        simplify_function(ctx, func);
        changed = true;
    }
    if (changed) {
        promote_slots(ctx, func);
        forward_pass.run(ctx, func);
    }
}

static void unroll_early_run(Context *ctx, Func *func) {
    unroll_function(ctx, func, true);
}

static void unroll_run(Context *ctx, Func *func) {
    unroll_function(ctx, func, false);
}

const Pass unroll_early_pass = {"unroll-early", .run = unroll_early_run, .needs = DOMINATORS};
const Pass unroll_pass = {"unroll", .run = unroll_run, .needs = DOMINATORS};
