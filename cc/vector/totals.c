// A loop that was unrolled by hand often keeps several sums and adds them up afterwards. If nothing
// but their total is ever seen, one sum can take the terms of all.
//
// Each value that the sums flow into, by additions and block arguments, is given the number of
// times that it holds each of them. Any other use must be of a value that holds all equally often.
#include "cc/vector/kernel.h"

enum { MAX_SUMS = 8, MAX_FLOW = 48 };

// A byte for each sum.
typedef uint64_t Shares;

typedef struct {
    const Kernel *kernel;
    unsigned count;
    Value *values[MAX_FLOW]; // the sums themselves come first
    Shares shares[MAX_FLOW];
} Flow;

static Shares shares_of(const Flow *flow, const Value *value) {
    for (unsigned i = 0; i < flow->count; i++)
        if (flow->values[i] == value)
            return flow->shares[i];
    return 0;
}

static bool is_total(const Flow *flow, Shares shares) {
    Shares each_once = 0x0101010101010101U & low_bits(8 * flow->kernel->reductions.count);
    return shares == 0 || shares == each_once;
}

// The value that the use makes the sums flow into, or NULL.
static Value *onward(const Use *use) {
    return use->edge ? use_param(use) : use->user->op == OP_ADD ? inst_result(use->user) : NULL;
}

// Another loop's plan, which nothing leads to yet, only does what that loop does.
static bool counts(const Flow *flow, const Use *use) {
    return use->edge != flow->kernel->loop->back_edge &&
           dom_is_reachable(flow->kernel->scev->dom, use->user->block);
}

static bool find_flow(Flow *flow) {
    for (unsigned i = 0; i < flow->count; i++) {
        FOR_USES(use, flow->values[i]) {
            Value *next = counts(flow, use) ? onward(use) : NULL;
            unsigned at = 0;
            while (at < flow->count && flow->values[at] != next)
                at++;
            if (next && at == MAX_FLOW)
                return false;
            if (next && at == flow->count)
                flow->values[flow->count++] = next;
        }
    }
    return true;
}

static Shares shares_from_operands(const Flow *flow, const Value *value) {
    if (value->kind == VALUE_RESULT)
        return shares_of(flow, inst_arg(value->inst, 0)) +
               shares_of(flow, inst_arg(value->inst, 1));
    Shares shares = 0;
    for (uint32_t i = 0; i < value->block->preds.count; i++)
        shares |= shares_of(flow, edge_arg(value->block->preds.items[i], value->position));
    return shares;
}

// Whether the edge is taken only before the loop has run, or instead of it.
static bool bypasses_loop(const Kernel *kernel, const Edge *edge) {
    const Block *from = edge->from;
    if (from->succs.count == 1 && from->preds.count == 1 && from->first == from->last)
        from = block_pred(from, 0);
    return dom_is_reachable(kernel->scev->dom, from) &&
           dom_dominates(kernel->scev->dom, from, kernel->loop->preheader);
}

// A parameter must get the same shares on every way from the loop. Nor may it keep a part until the
// loop has run again, since parts of different runs make no total.
static bool is_consistent(const Flow *flow, const Value *param, Shares shares) {
    const Kernel *kernel = flow->kernel;
    if (!is_total(flow, shares) &&
        dom_dominates(kernel->scev->dom, param->block, kernel->loop->header))
        return false;
    for (uint32_t i = 0; i < param->block->preds.count; i++) {
        const Edge *edge = param->block->preds.items[i];
        Shares passed = shares_of(flow, edge_arg(edge, param->position));
        if (is_total(flow, shares)        ? !is_total(flow, passed)
            : bypasses_loop(kernel, edge) ? passed != 0
                                          : passed != shares)
            return false;
    }
    return true;
}

// False, with nothing changed, if more than the total is seen.
static bool keep_only_total(const Kernel *kernel) {
    unsigned sums = kernel->reductions.count;
    Flow flow = {.kernel = kernel, .count = sums};
    for (unsigned i = 0; i < sums; i++) {
        flow.values[i] = kernel->reductions.items[i].next;
        flow.shares[i] = (Shares)1 << 8 * i;
    }
    if (!find_flow(&flow))
        return false;
    for (unsigned pass = sums; pass < flow.count; pass++)
        for (unsigned i = sums; i < flow.count; i++)
            flow.shares[i] = shares_from_operands(&flow, flow.values[i]);
    for (unsigned i = 0; i < flow.count; i++) {
        Value *value = flow.values[i];
        if (i >= sums &&
            (flow.shares[i] != shares_from_operands(&flow, value) ||
             (flow.shares[i] & ~0x0101010101010101U) ||
             (value->kind == VALUE_PARAM && !is_consistent(&flow, value, flow.shares[i]))))
            return false;
        FOR_USES(use, value)
            if (counts(&flow, use) && !onward(use) && !is_total(&flow, flow.shares[i]))
                return false;
    }
    // Shared out differently, a part may overflow although the total does not.
    for (unsigned i = sums; i < flow.count; i++)
        if (flow.values[i]->kind == VALUE_RESULT)
            flow.values[i]->inst->flags = 0;
    return true;
}

void kernel_merge_sums(Kernel *kernel) {
    Reduction *sums = kernel->reductions.items;
    uint32_t count = kernel->reductions.count;
    for (uint32_t i = 0; i < count; i++)
        if (sums[i].kind != REDUCTION_SUM || sums[i].bits != type_bits(sums[0].next->type) ||
            sums[i].next->type != sums[0].next->type)
            return;
    if (count < 2 || count > MAX_SUMS || !keep_only_total(kernel))
        return;
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t j = 0; j < sums[i].terms.count; j++)
            vec_push(kernel->graph->arena, &sums[0].terms, sums[i].terms.items[j]);
        sums[i].terms.count = 0;
    }
}
