// Unrolls a short scalar loop whose trip count is known only at run time, if one round alone would
// leave the pipeline waiting. A hardware loop has no overhead to remove, so the gain is in what the
// scheduler can then overlap. The original loop stays, for the last few rounds.
#include "cc/analysis/analyses.h"
#include "cc/analysis/scev.h"
#include "cc/ir/close.h"
#include "cc/opt/cfg.h"
#include "cc/opt/cost.h"
#include "cc/opt/counted_loop.h"
#include "cc/opt/passes.h"

enum { LARGEST_BODY = 12, LARGEST_FOR_FOUR = 6, FEWEST_ROUNDS = 16, MOST_INSTS = 40 };

typedef struct {
    const Loop *loop;
    // Divides the rounds by the copies. Closing an earlier loop's exits may change its argument.
    Inst *groups;
    uint32_t copies;
} Choice;

static unsigned latency_of(const Inst *inst) {
    if (inst->op == OP_LOAD || inst->op == OP_MUL ||
        (inst->result_count > 0 && type_is_float(inst_result(inst)->type)))
        return MAX(cost_in_cycles(inst), 2);
    return cost_in_cycles(inst);
}

// What steps or tests the loop's own counters and pointers folds into other instructions.
static bool is_overhead(Scev *scev, const Loop *loop, Inst *inst) {
    Recurrence recurrence;
    return inst == loop->latch->last || value_inst(inst_arg(loop->latch->last, 0)) == inst ||
           (inst->result_count == 1 && scev_recurrence(scev, inst_result(inst), loop, &recurrence));
}

// In cycles for one round.
typedef struct {
    unsigned issued;  // if nothing had to wait
    unsigned longest; // the longest chain within a round
    unsigned carried; // the longest from one round to the next
} Timing;

// When each value is ready: counted from the round's start, and from the parameters, if it depends
// on any.
typedef struct {
    unsigned from_start, from_params;
} Ready;

static Timing time_round(Context *ctx, Scev *scev, const Loop *loop) {
    Map by_value = {0};
    Timing timing = {0};
    FOR_INSTS(inst, loop->header) {
        if (is_overhead(scev, loop, inst))
            continue;
        Ready *ready = NEW(ctx->scratch, Ready);
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            Value *arg = inst_arg(inst, i);
            Recurrence recurrence;
            const Ready *input = map_pointer(&by_value, arg->id);
            bool is_carried = arg->kind == VALUE_PARAM && arg->block == loop->header &&
                              !scev_recurrence(scev, arg, loop, &recurrence);
            ready->from_start = MAX(ready->from_start, input ? input->from_start : 0);
            ready->from_params = MAX(ready->from_params, input ? input->from_params : is_carried);
        }
        ready->from_start += latency_of(inst);
        ready->from_params += ready->from_params ? latency_of(inst) : 0;
        timing.issued += cost_in_cycles(inst);
        timing.longest = MAX(timing.longest, ready->from_start);
        if (inst->result_count > 0)
            map_slot(ctx->scratch, &by_value, inst_result(inst)->id)->pointer = ready;
    }
    for (uint32_t i = 0; i < loop->back_edge->args.count; i++) {
        const Ready *ready = map_pointer(&by_value, edge_arg(loop->back_edge, i)->id);
        timing.carried =
            MAX(timing.carried, ready && ready->from_params ? ready->from_params - 1 : 0);
    }
    return timing;
}

// Values that feed each other from round to round take turns in their registers, at a move each.
static unsigned likely_moves(Scev *scev, const Loop *loop) {
    unsigned carried = 0;
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *param = loop->header->params.items[i];
        Recurrence recurrence;
        const Inst *next = value_inst(edge_arg(loop->back_edge, i));
        bool updates_itself = false;
        for (uint32_t k = 0; next && k < next->arg_count; k++)
            updates_itself |= inst_arg(next, k) == param;
        carried += !updates_itself && !scev_recurrence(scev, param, loop, &recurrence);
    }
    return carried > 1 ? carried : 0;
}

static bool is_plain_scalar(const Block *body) {
    unsigned count = 0;
    FOR_INSTS(inst, body) {
        Type type = inst->result_count > 0 ? inst_result(inst)->type : TYPE_VOID;
        bool is_soft = type == TYPE_F64 || type == TYPE_I64 || type_is_vector(type);
        if (++count > MOST_INSTS || is_soft || op_has(inst->op, OP_HAS_EFFECT | OP_IS_PINNED) ||
            (op_has(inst->op, OP_HAS_ACCESS) && inst->access.is_volatile))
            return false;
    }
    return true;
}

static bool has_right_shape(const Loop *loop) {
    LoopHints hints = loop->header->hints;
    return loop->blocks.count == 1 && loop->latch->last->op == OP_BRANCH && hints.unroll == 0 &&
           !hints.is_fallback && is_plain_scalar(loop->header);
}

static Choice choose(Context *ctx, Scev *scev, const Loop *loop) {
    const TripCount *count = scev_latch_count(scev, loop);
    if (!count || count->max_rounds < FEWEST_ROUNDS ||
        scev_expansion_cost(scev, count->rounds, loop->preheader) > 2)
        return (Choice){0};
    Timing timing = time_round(ctx, scev, loop);
    unsigned moves = likely_moves(scev, loop);
    unsigned alone = MAX(timing.longest, timing.issued) + moves;
    unsigned overlapped = MAX(timing.carried, timing.issued);
    if (timing.issued > LARGEST_BODY || alone * 4 < overlapped * 5)
        return (Choice){0};
    uint32_t copies = timing.issued <= LARGEST_FOR_FOUR + moves ? 4 : 2;
    Value *rounds = scev_expand(scev, count->rounds, TYPE_I32, loop->preheader);
    Builder b = {scev->func, loop->preheader, loop->preheader->last, loop->latch->last->loc};
    return (Choice){loop, build_with_int(&b, OP_LSHR, rounds, trailing_zeros(copies))->inst,
                    copies};
}

// Ends the builder's block in a branch to the original loop if `condition` holds, with
// the arguments of `passing`, and otherwise along a copy of `other`. Gives that copy.
static Edge *branch_to_original(Builder *b, const Loop *loop, Value *condition, const Edge *passing,
                                const Edge *other) {
    BUILD(b, OP_BRANCH, TYPE_VOID, condition);
    edge_copy_args(edge_new(b->block, loop->header), passing);
    return edge_new_like(b->block, other);
}

static void lead_to(Edge *edge, Block *block) {
    edge_clear_args(edge);
    edge_redirect(edge, block);
}

static void unroll_with_rest(Context *ctx, Choice choice) {
    const Loop *loop = choice.loop;
    Func *func = loop->header->func;
    unsigned back = loop->latch->succs.items[1] == loop->back_edge;
    Edge *again = loop_chain_copies(ctx, loop, choice.copies, false);
    Block *first = loop->entry_edge->to, *last = again->from;
    Edge *out = last->succs.items[!back];
    edge_redirect(again, first);
    for (Block *copy = first; copy != loop->header; copy = copy->next)
        copy->hints = (LoopHints){.loc = copy->hints.loc, .unroll = 1, .no_vectorise = true};
    Value *zero = const_int(func, TYPE_I32, 0);

    Builder b = {func, block_new(func, loop->preheader), NULL, loop->latch->last->loc};
    Value *groups = inst_result(choice.groups), *rounds = inst_arg(choice.groups, 0);
    Value *is_short = build_compare(&b, COND_EQ, groups, zero);
    Edge *start = branch_to_original(&b, loop, is_short, loop->entry_edge, loop->entry_edge);
    start->hint = HINT_LIKELY;
    lead_to(loop->entry_edge, b.block);

    b.block = block_new(func, last);
    Value *rest = build_with_int(&b, OP_AND, rounds, choice.copies - 1);
    branch_to_original(&b, loop, build_compare(&b, COND_NE, rest, zero), again, out);
    lead_to(out, b.block);

    b = builder_at_end(last);
    Value *left = build_with_int(&b, OP_ADD, block_add_param(first, TYPE_I32), -1);
    edge_add_arg(start, groups);
    edge_add_arg(again, left);
    inst_set_arg(last->last, 0, build_compare(&b, back == 0 ? COND_NE : COND_EQ, left, zero));
    loop->header->hints.is_fallback = loop->header->hints.no_vectorise = true;
}

static void overlap_rounds(Context *ctx, Func *func) {
    const LoopForest *forest = loop_forest(func);
    Scev *scev = NULL;
    VEC(Choice) choices = {0};
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        if (!has_right_shape(forest->loops.items[i]))
            continue;
        scev = scev ? scev : scev_new(ctx, func);
        Choice choice = choose(ctx, scev, forest->loops.items[i]);
        if (choice.loop)
            vec_push(ctx->scratch, &choices, choice);
    }
    for (uint32_t i = 0; i < choices.count; i++)
        if (!ir_close_exits(&choices.items[i].loop->header, 1, ctx->scratch))
            choices.items[i].loop = NULL;
    for (uint32_t i = 0; i < choices.count; i++)
        if (choices.items[i].loop)
            unroll_with_rest(ctx, choices.items[i]);
}

const Pass overlap_rounds_pass = {"overlap-rounds", overlap_rounds, .needs = SIMPLE_LOOPS};
