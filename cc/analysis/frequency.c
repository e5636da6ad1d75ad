// Estimates how often blocks run. Each edge gets a weight, and frequencies flow forwards in reverse
// post-order. A header multiplies what enters it, and the loop's exits share that amount again.
#include "cc/analysis/analyses.h"

enum { USUAL_WEIGHT = 112, RARE_WEIGHT = 4, MAX_FREQUENCY = 1 << 30 };

typedef struct BlockEstimate {
    uint32_t frequency;
    uint32_t succ_weight; // the sum over its edges
    uint32_t entering;    // for a header, the frequency from outside the loop
    uint32_t exit_weight; // for a header, the sum over the loop's exits
    bool is_cold, has_likely_edge;
} BlockEstimate;

static bool is_cold(const BlockEstimate *estimates, const Block *block) {
    uint32_t cold_succs = 0;
    for (uint32_t i = 0; i < block->succs.count; i++)
        cold_succs += estimates[block_succ(block, i)->id].is_cold;
    if (block->last->op == OP_UNREACHABLE || (cold_succs > 0 && cold_succs == block->succs.count))
        return true;
    for (const Inst *inst = block->first; inst; inst = inst->next) {
        const Symbol *callee = inst->op == OP_CALL ? inst_callee(inst) : NULL;
        if (callee && (callee->flags & (SYMBOL_COLD | SYMBOL_NO_RETURN)))
            return true;
    }
    return false;
}

// The outermost loop that the edge leaves, or NULL.
static const Loop *loop_left(const LoopForest *forest, const Edge *edge) {
    const Loop *left = NULL;
    for (const Loop *loop = loop_of(forest, edge->from); loop && !loop_contains(loop, edge->to);
         loop = loop->parent)
        left = loop;
    return left;
}

// An equality test mostly fails.
static bool is_equal_side(const Edge *edge) {
    const Inst *branch = edge->from->last;
    const Inst *test = branch->op == OP_BRANCH ? value_match(inst_arg(branch, 0), OP_ICMP) : NULL;
    return test && cond_is_equality(test->cond) && !value_match(inst_arg(test, 0), OP_AND) &&
           (test->cond == COND_EQ) == (edge == edge->from->succs.items[0]);
}

static uint32_t edge_weight(const LoopForest *forest, const Edge *edge) {
    const BlockEstimate *estimates = forest->estimates;
    if (edge->hint == HINT_LIKELY)
        return USUAL_WEIGHT;
    if (edge->hint == HINT_UNLIKELY || estimates[edge->from->id].has_likely_edge)
        return RARE_WEIGHT;
    if (loop_left(forest, edge))
        return estimates[edge->to->id].is_cold ? 1 : USUAL_WEIGHT / (ASSUMED_TRIP_COUNT - 1);
    if (estimates[edge->to->id].is_cold)
        return 1;
    return is_equal_side(edge) ? USUAL_WEIGHT * 5 / 8 : USUAL_WEIGHT;
}

static uint32_t flow(const LoopForest *forest, const Edge *edge) {
    uint64_t weight = edge_weight(forest, edge);
    const Loop *left = loop_left(forest, edge);
    const BlockEstimate *source = &forest->estimates[left ? left->header->id : edge->from->id];
    uint64_t share = left ? source->entering * weight / source->exit_weight
                          : source->frequency * weight / MAX(source->succ_weight, 1);
    return (uint32_t)MAX(share, 1);
}

static void weigh_edges(const LoopForest *forest, const Block *block) {
    BlockEstimate *estimate = &forest->estimates[block->id];
    for (uint32_t i = 0; i < block->succs.count; i++)
        estimate->has_likely_edge |= block->succs.items[i]->hint == HINT_LIKELY;
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const Edge *edge = block->succs.items[i];
        uint32_t weight = edge_weight(forest, edge);
        estimate->succ_weight += weight;
        for (const Loop *loop = loop_of(forest, block); loop && !loop_contains(loop, edge->to);
             loop = loop->parent)
            forest->estimates[loop->header->id].exit_weight += weight;
    }
}

static uint64_t inflow(const LoopForest *forest, const DomTree *tree, const Block *block) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < block->preds.count; i++) {
        const Edge *edge = block->preds.items[i];
        if (dom_is_reachable(tree, edge->from) &&
            dom_rank(tree, edge->from) < dom_rank(tree, block))
            sum += flow(forest, edge);
    }
    return MIN(sum, MAX_FREQUENCY);
}

static const LoopForest *estimated_forest(Func *func) {
    loop_forest(func);
    LoopForest *forest = func->analyses->loops;
    if (forest->estimates)
        return forest;
    const DomTree *tree = dom_tree(func);
    forest->estimates = NEW_ARRAY(&func->analysis_arena, BlockEstimate, func->block_count);
    for (uint32_t i = tree->count; i-- > 0;)
        forest->estimates[tree->order[i]->id].is_cold = is_cold(forest->estimates, tree->order[i]);
    for (uint32_t i = 0; i < tree->count; i++)
        weigh_edges(forest, tree->order[i]);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Block *block = tree->order[i];
        const Loop *loop = loop_of(forest, block);
        uint64_t frequency = i == 0 ? ENTRY_FREQUENCY : inflow(forest, tree, block);
        forest->estimates[block->id].entering = (uint32_t)frequency;
        if (loop && loop->header == block && !block->hints.is_fallback)
            frequency *= ASSUMED_TRIP_COUNT;
        forest->estimates[block->id].frequency = (uint32_t)MIN(frequency, MAX_FREQUENCY);
    }
    return forest;
}

uint32_t block_frequency(Block *block) {
    uint32_t frequency = estimated_forest(block->func)->estimates[block->id].frequency;
    return MAX(frequency, 1);
}

uint32_t edge_frequency(Edge *edge) {
    return flow(estimated_forest(edge->from->func), edge);
}
