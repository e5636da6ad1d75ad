// Jump threading. Where the way into a block settles its branch, that way gets a copy of the block
// that goes straight on. The deciding edge may lie a few small blocks further back, and then those
// are copied too. Branches that their dominators settle are folded on the way.
//
// A copy of a loop's header would give the loop a second entry, so that is left to the last run,
// after the loop passes, and done only for a `switch` on a state that the loop has just set.
#include "cc/analysis/range.h"
#include "cc/ir/eval.h"
#include "cc/opt/cfg.h"
#include "cc/opt/clone.h"
#include "cc/opt/cost.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"
#include "cc/support/bitset.h"

enum {
    MAX_PATH = 6,
    MAX_DEPTH = 4, // of the expression that is tested
    MAX_EDGES_TRIED = 96,
    USUAL_BUDGET = 8,
    STATE_BUDGET = 16,
    SIZE_BUDGET = 0,
    MAX_GROWTH = 600,
    MAX_STATES = 64,
    MAX_ROUNDS = 3,
    WIDEST_SWITCH = 512, // that every way in is tried for
    // How many blocks the repair of uses may search in one run.
    USUAL_SEARCH = 10000,
    SEARCH_PER_BLOCK = 4,
};

// Blocks to copy, from the branch backwards. `links[i]` leads from block i + 1 into block i.
typedef struct {
    Block *blocks[MAX_PATH];
    Edge *links[MAX_PATH];
    uint32_t length;
} Path;

typedef struct {
    Path path;
    EdgeVec entries; // into the path's earliest block
    Edge *taken;     // NULL if the copy keeps its branch
} Plan;

typedef struct {
    Context *ctx;
    const DomTree *tree;
    bool threads_states;
    Path path;
    BitSet heads_cycle; // by block id
    unsigned budget, tries, growth;
    int64_t search_left;
    VEC(Plan) plans;
    uint32_t first_plan; // of the current branch
} Threader;

// A number, or a value as it is before the path starts; neither if it is unknown.
typedef struct {
    const Value *value;
    bool is_number;
    uint64_t bits;
} Operand;

static Operand resolve(const Threader *t, const Value *value, uint32_t at, unsigned depth);

static Operand resolve_compare(const Threader *t, Cond cond, Operand x, Operand y, Type type) {
    const Edge *entry = t->path.links[t->path.length - 1];
    if (!(x.value || x.is_number) || !(y.value || y.is_number))
        return (Operand){0};
    Func *func = entry->from->func;
    Truth truth = range_decide_on_edge(cond, x.value ? x.value : const_bits(func, type, x.bits),
                                       y.value ? y.value : const_bits(func, type, y.bits), entry,
                                       RANGE_QUICK / 2);
    return (Operand){NULL, truth != UNKNOWN, truth};
}

static Operand resolve_inst(const Threader *t, const Inst *inst, uint32_t at, unsigned depth) {
    if (!op_has(inst->op, OP_IS_LANEWISE) || depth == 0 || type_is_vector(inst_result(inst)->type))
        return (Operand){0};
    Operand args[3] = {{0}};
    uint64_t bits[3], result;
    bool all_numbers = true;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        args[i] = resolve(t, inst_arg(inst, i), at, depth - 1);
        bits[i] = args[i].bits;
        all_numbers &= args[i].is_number;
        if (inst->op == OP_SELECT && all_numbers)
            return resolve(t, inst_arg(inst, bits[0] ? 1 : 2), at, depth - 1);
        bool is_logic =
            inst_result(inst)->type == TYPE_I1 && (inst->op == OP_AND || inst->op == OP_OR);
        if (is_logic && args[i].is_number && bits[i] == (inst->op == OP_OR))
            return args[i];
    }
    if (all_numbers && eval_lane(eval_op_of(inst), bits, &result) == EVAL_OK)
        return (Operand){NULL, true, result};
    if (inst->op == OP_ICMP)
        return resolve_compare(t, inst->cond, args[0], args[1], inst_arg(inst, 0)->type);
    return (Operand){0};
}

// What `value` is in the path's block number `at`.
static Operand resolve(const Threader *t, const Value *value, uint32_t at, unsigned depth) {
    if (value_is_number(value))
        return (Operand){value, true, value->bits};
    while (at < t->path.length && t->path.blocks[at] != value_block(value))
        at++;
    if (at < t->path.length)
        return value->kind == VALUE_RESULT
                   ? resolve_inst(t, value->inst, at, depth)
                   : resolve(t, edge_arg(t->path.links[at], value->position), at + 1, depth);
    const Edge *entry = t->path.links[t->path.length - 1];
    const Inst *fork = entry->from->last, *test = value_match(value, OP_ICMP);
    if (fork->op == OP_BRANCH && inst_arg(fork, 0) == value)
        return (Operand){NULL, true, entry == entry->from->succs.items[0]};
    if (fork->op == OP_SWITCH && inst_arg(fork, 0) == value && entry != entry->from->succs.items[0])
        return (Operand){NULL, true, entry->case_value};
    if (!test)
        return (Operand){value, false, 0};
    return resolve_compare(t, test->cond, (Operand){.value = inst_arg(test, 0)},
                           (Operand){.value = inst_arg(test, 1)}, TYPE_VOID);
}

// Whether going further back could tell more: the value comes from a parameter of a block there.
static bool depends_on_merge(const Threader *t, const Value *value, uint32_t at, unsigned depth) {
    while (at < t->path.length && t->path.blocks[at] != value_block(value))
        at++;
    if (value->kind == VALUE_PARAM && at < t->path.length)
        return depends_on_merge(t, edge_arg(t->path.links[at], value->position), at + 1, depth);
    if (value->kind == VALUE_PARAM)
        return value->block != value->block->func->entry;
    const Inst *inst = value_inst(value);
    return inst && depth > 0 && op_has(inst->op, OP_IS_LANEWISE) &&
           (inst->arg_count == 1 || value_is_constant(inst_arg(inst, 1))) &&
           depends_on_merge(t, inst_arg(inst, 0), at, depth - 1);
}

// What a copy would keep, without the test that it drops.
static unsigned copy_cost(const Block *block, bool is_last, unsigned limit) {
    unsigned cost = is_last ? 0 : cost_of_inst(block->last);
    const Inst *folded = is_last ? block->last : NULL;
    if (!block_can_be_cloned(block))
        return limit + 1;
    for (const Inst *inst = block->last->prev; inst && cost <= limit; inst = inst->prev) {
        if (folded && folded->arg_count > 0 && value_inst(inst_arg(folded, 0)) == inst &&
            op_has(inst->op, OP_IS_LANEWISE) && value_has_one_use(inst_result(inst)))
            folded = inst;
        else
            cost += inst->op == OP_ASM || op_has(inst->op, OP_IS_PINNED) || inst_has_vectors(inst)
                        ? limit + 1
                        : cost_of_inst(inst);
    }
    for (uint32_t i = 0; i < block->succs.count && cost <= limit; i++)
        if (block_succ(block, i) == block)
            return limit + 1;
    return cost;
}

static bool same_path(const Path *a, const Path *b) {
    for (uint32_t i = 0; a->length == b->length && i + 1 < a->length; i++)
        if (a->links[i] != b->links[i])
            return false;
    return a->length == b->length;
}

static void add_plan(Threader *t, Edge *entry, Edge *taken, unsigned cost) {
    uint32_t i = taken ? t->first_plan : t->plans.count;
    while (i < t->plans.count &&
           !(t->plans.items[i].taken == taken && same_path(&t->plans.items[i].path, &t->path)))
        i++;
    if (i == t->plans.count) {
        // Even a free copy has its uses repaired, which walks the blocks that its values reach.
        if (t->growth + cost >= MAX_GROWTH)
            return;
        t->growth += cost + 1;
        vec_push(t->ctx->scratch, &t->plans, (Plan){t->path, {0}, taken});
    }
    vec_push(t->ctx->scratch, &t->plans.items[i].entries, entry);
}

// A way round a header may be copied if it leaves the loop, or if it is a state machine's. A copy
// that is entered from outside must lose its own branch, or it would lead into the loop's body,
// which would then head the loop without its hints.
static bool keeps_loops_whole(const Threader *t, const Edge *taken) {
    const LoopForest *forest = loop_forest(taken->from->func);
    for (uint32_t i = 0; i < t->path.length; i++) {
        const Block *block = t->path.blocks[i];
        if (!bitset_has(t->heads_cycle, block->id))
            continue;
        const Loop *loop = loop_of(forest, block);
        if (!loop || loop->header != block)
            return false;
        bool goes_round = loop_contains(loop, t->path.links[i]->from);
        bool is_state = t->threads_states && taken->from->last->op == OP_SWITCH && goes_round;
        if ((!is_state && loop_contains(loop, taken->to)) || (!goes_round && i > 0))
            return false;
    }
    return true;
}

// Whether the edge brings a comparison's result that the block only tests again. In a copy, the
// branch can use that comparison itself.
static bool brings_comparison(const Threader *t, const Edge *entry) {
    const Block *block = t->path.blocks[0];
    const Value *tested = inst_arg(block->last, 0);
    if (value_match(tested, OP_ICMP) && value_is_number(inst_arg(tested->inst, 1)))
        tested = inst_arg(tested->inst, 0);
    if (t->path.length > 1 || block->preds.count < 2 || entry->from->last->op != OP_JUMP ||
        tested->kind != VALUE_PARAM || tested->block != block ||
        bitset_has(t->heads_cycle, block->id))
        return false;
    const Value *arg = edge_arg(entry, tested->position);
    if (value_match(arg, OP_ZEXT))
        arg = inst_arg(arg->inst, 0);
    return arg->type == TYPE_I1 && value_block(arg) == entry->from && arg->kind == VALUE_RESULT;
}

static bool is_on_path(const Path *path, const Block *block) {
    for (uint32_t i = 0; i < path->length; i++)
        if (path->blocks[i] == block)
            return true;
    return false;
}

static void extend_path(Threader *t, Block *block, unsigned cost) {
    cost += copy_cost(block, t->path.length == 0, t->budget);
    if (cost > t->budget)
        return;
    uint32_t at = t->path.length++;
    t->path.blocks[at] = block;
    const Value *selector = inst_arg(t->path.blocks[0]->last, 0);
    for (uint32_t i = 0; i < block->preds.count && t->tries < MAX_EDGES_TRIED; i++) {
        Edge *entry = t->path.links[at] = block->preds.items[i];
        t->tries += at > 0 || block->succs.count > WIDEST_SWITCH;
        Operand known = block->preds.count > 1 ? resolve(t, selector, 0, MAX_DEPTH) : (Operand){0};
        Edge *taken = known.is_number ? edge_taken_for(t->path.blocks[0], known.bits) : NULL;
        if (taken ? keeps_loops_whole(t, taken) : brings_comparison(t, entry))
            add_plan(t, entry, taken, cost);
        else if (!taken && at + 1 < MAX_PATH && !is_on_path(&t->path, entry->from) &&
                 depends_on_merge(t, selector, 0, MAX_DEPTH))
            extend_path(t, entry->from, cost);
    }
    t->path.length--;
}

static bool fold_by_dominators(Block *block) {
    Value *selector = inst_arg(block->last, 0);
    if (value_block(selector) == block || value_is_constant(selector) || selector->type != TYPE_I1)
        return false;
    const Inst *test = value_match(selector, OP_ICMP);
    Truth truth =
        test ? range_decide(test->cond, inst_arg(test, 0), inst_arg(test, 1), block, RANGE_QUICK)
             : range_decide(COND_NE, selector, const_bits(block->func, TYPE_I1, 0), block,
                            RANGE_QUICK);
    if (truth != UNKNOWN)
        inst_set_arg(block->last, 0, const_bits(block->func, TYPE_I1, truth));
    return truth != UNKNOWN;
}

static uint32_t succ_index(const Edge *edge) {
    uint32_t index = 0;
    while (edge->from->succs.items[index] != edge)
        index++;
    return index;
}

// An earlier plan may have taken one of this path's edges elsewhere.
static void carry_out(Threader *t, const Plan *plan) {
    const Path *path = &plan->path;
    for (uint32_t i = 0; i + 1 < path->length; i++)
        if (path->links[i]->to != path->blocks[i])
            return;
    EdgeVec entries = plan->entries;
    for (uint32_t at = path->length; at-- > 0;) {
        Block *block = path->blocks[at];
        Cloner cloner = {.into = block->func, .arena = t->ctx->scratch};
        Block *copy = clone_blocks(&cloner, &block, 1, entries.items[0]->from);
        copy->hints = (LoopHints){0};
        for (uint32_t i = 0; i < entries.count; i++)
            if (entries.items[i]->to == block)
                edge_redirect(entries.items[i], copy);
        const Edge *onward = at > 0 ? path->links[at - 1] : plan->taken;
        entries.items[0] = onward ? copy->succs.items[succ_index(onward)] : NULL;
        entries.count = 1;
        if (at == 0 && onward)
            block_keep_only_edge(copy, entries.items[0]);
        clone_repair_uses(&cloner, &block, 1);
        t->search_left -= cloner.blocks_searched;
    }
}

static bool thread_round(Threader *t, Func *func) {
    analyses_prepare(t->ctx, func, DOMINATORS);
    t->tree = dom_tree(func);
    t->plans.count = 0;
    t->heads_cycle = bitset_new(t->ctx->scratch, func->block_count);
    for (uint32_t i = 0; i < t->tree->count; i++)
        if (block_heads_cycle(t->tree, t->tree->order[i]))
            bitset_add(t->heads_cycle, t->tree->order[i]->id);
    bool folded = false;
    for (uint32_t i = 1; i < t->tree->count; i++) {
        Block *block = t->tree->order[i];
        if (block->last->op != OP_BRANCH && block->last->op != OP_SWITCH)
            continue;
        bool is_state = t->threads_states && block->last->op == OP_SWITCH;
        t->budget = optimising_for_size(t->ctx) ? SIZE_BUDGET
                    : is_state                  ? STATE_BUDGET
                                                : USUAL_BUDGET;
        t->first_plan = t->plans.count;
        t->tries = 0;
        if (fold_by_dominators(block))
            folded = true;
        else if (t->search_left > 0)
            extend_path(t, block, 0);
    }
    for (uint32_t i = 0; i < t->plans.count && t->search_left > 0; i++)
        carry_out(t, &t->plans.items[i]);
    return folded || t->plans.count > 0;
}

static void thread_jumps(Context *ctx, Func *func, bool threads_states) {
    Threader t = {.ctx = ctx, .threads_states = threads_states};
    t.search_left = USUAL_SEARCH + (int64_t)SEARCH_PER_BLOCK * func->block_count;
    for (unsigned round = 0;
         round < MAX_ROUNDS && !func->calls_returns_twice && thread_round(&t, func); round++)
        simplify_function(ctx, func);
}

static void thread_run(Context *ctx, Func *func) {
    thread_jumps(ctx, func, false);
}

// The case of `fork` that alone leads to `block`, or NULL.
static const Edge *case_above(const DomTree *tree, const Block *fork, const Block *block) {
    for (unsigned depth = 0; block && depth < MAX_EDGES_TRIED;
         depth++, block = dom_parent(tree, block))
        if (dom_parent(tree, block) == fork)
            return block->preds.count == 1 && block->preds.items[0] != fork->succs.items[0]
                       ? block->preds.items[0]
                       : NULL;
    return NULL;
}

// A case that keeps the state passes on a known number too.
static void name_kept_states(const DomTree *tree, const Block *fork, Value *state) {
    FOR_USES(use, state) {
        const Edge *taken = use->edge ? case_above(tree, fork, use->user->block) : NULL;
        if (taken)
            use_set(use, const_bits(fork->func, state->type, taken->case_value));
    }
}

static void thread_states_run(Context *ctx, Func *func) {
    const DomTree *tree = dom_tree(func);
    bool any = false;
    for (uint32_t i = 0; i < tree->count; i++) {
        const Block *fork = tree->order[i];
        Value *state = fork->last->op == OP_SWITCH ? inst_arg(fork->last, 0) : NULL;
        if (state && state->kind == VALUE_PARAM && fork->succs.count <= MAX_STATES &&
            block_heads_cycle(tree, state->block)) {
            name_kept_states(tree, fork, state);
            any = true;
        }
    }
    if (any)
        thread_jumps(ctx, func, true);
}

const Pass thread_pass = {"thread", .run = thread_run};
const Pass thread_states_pass = {"thread-states", .run = thread_states_run, .needs = DOMINATORS};
