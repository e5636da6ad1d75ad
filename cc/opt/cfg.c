#include "cc/opt/cfg.h"

#include "cc/opt/simplify.h"
#include "cc/support/bitset.h"

Edge *edge_taken_for(const Block *block, uint64_t bits) {
    if (block->last->op == OP_BRANCH)
        return block->succs.items[bits ? 0 : 1];
    for (uint32_t i = 1; i < block->succs.count; i++)
        if (block->succs.items[i]->case_value == bits)
            return block->succs.items[i];
    return block->succs.items[0];
}

Edge *edge_sure_to_be_taken(const Block *block) {
    if (block->last->op != OP_BRANCH && block->last->op != OP_SWITCH)
        return NULL;
    const Value *selector = inst_arg(block->last, 0);
    if (selector->kind == VALUE_UNDEF)
        return edge_taken_for(block, 0);
    return value_is_number(selector) ? edge_taken_for(block, selector->bits) : NULL;
}

bool edges_agree(const Edge *a, const Edge *b) {
    for (uint32_t i = 0; a->to == b->to && i < a->args.count; i++)
        if (edge_arg(a, i) != edge_arg(b, i))
            return false;
    return a->to == b->to;
}

void edge_copy_args(Edge *edge, const Edge *model) {
    for (uint32_t i = 0; i < model->args.count; i++)
        edge_add_arg(edge, edge_arg(model, i));
}

Edge *edge_new_like(Block *from, const Edge *model) {
    Edge *edge = edge_new(from, model->to);
    edge_copy_args(edge, model);
    return edge;
}

Builder block_retire_terminator(Block *block) {
    SourceLoc loc = block->last->loc;
    block_split_before(block->last);
    return (Builder){block->func, block, NULL, loc};
}

bool block_heads_cycle(const DomTree *tree, const Block *block) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (dom_rank(tree, block_pred(block, i)) >= dom_rank(tree, block))
            return true;
    return false;
}

static void exchange_edges(Block *block) {
    Edge *first = block->succs.items[0];
    block->succs.items[0] = block->succs.items[1];
    block->succs.items[1] = first;
    block->func->cfg_version++;
}

static void drop_needless_cases(Block *block) {
    Edge *otherwise = block->succs.items[0];
    uint32_t kept = 1, count = block->succs.count;
    for (uint32_t i = 1; i < count; i++) {
        Edge *edge = block->succs.items[i];
        if (!edges_agree(edge, otherwise)) {
            block->succs.items[kept++] = edge;
            continue;
        }
        // Removing it from an empty list spares a walk for each case.
        block->succs.count = 0;
        edge_remove(edge);
    }
    block->succs.count = kept;
    if (kept != 2)
        return;
    Builder b = builder_before(block->last);
    Value *selector = inst_arg(block->last, 0);
    Value *number = const_bits(b.func, selector->type, block->succs.items[1]->case_value);
    inst_set_arg(block->last, 0, build_compare(&b, COND_EQ, selector, number));
    block->last->op = OP_BRANCH;
    block->succs.items[1]->case_value = 0;
    exchange_edges(block);
}

static void tidy_terminator(Block *block) {
    Inst *terminator = block->last;
    if (terminator->op == OP_SWITCH)
        drop_needless_cases(block);
    if (terminator->op != OP_BRANCH && terminator->op != OP_SWITCH)
        return;
    Inst *selector = value_inst(inst_arg(terminator, 0));
    Edge *only = edge_sure_to_be_taken(block);
    if (block->succs.count == 1 ||
        (terminator->op == OP_BRANCH && edges_agree(block->succs.items[0], block->succs.items[1])))
        only = block->succs.items[0];
    if (only) {
        block_keep_only_edge(block, only);
    } else if (terminator->op == OP_BRANCH && selector && selector->op == OP_XOR &&
               value_equals(inst_arg(selector, 1), 1)) {
        inst_set_arg(terminator, 0, inst_arg(selector, 0));
        exchange_edges(block);
    }
    if (selector && !selector->results[0].uses)
        remove_if_dead(selector);
}

static Value *only_argument(const Value *param) {
    Value *only = NULL;
    for (uint32_t i = 0; i < param->block->preds.count; i++) {
        Value *arg = edge_arg(param->block->preds.items[i], param->position);
        if (arg != param && only && arg != only)
            return NULL;
        only = arg == param ? only : arg;
    }
    return only;
}

static bool drop_trivial_params(Context *ctx, Block *block) {
    bool *dead = NULL;
    for (uint32_t i = 0; i < block->params.count; i++) {
        Value *param = block->params.items[i], *only = only_argument(param);
        if (only)
            value_replace_uses(param, only);
        if (!param->uses) {
            dead = dead ? dead : NEW_ARRAY(ctx->scratch, bool, block->params.count);
            dead[i] = true;
        }
    }
    if (dead)
        block_remove_params(block, dead);
    return dead != NULL;
}

// Whether the block only jumps on, and nothing but that jump uses its parameters.
static bool is_passage(const Block *block) {
    if (block->first->op != OP_JUMP || block->address_taken || block_succ(block, 0) == block)
        return false;
    for (uint32_t i = 0; i < block->params.count; i++)
        for (const Use *use = block->params.items[i]->uses; use; use = use->next)
            if (use->user != block->first)
                return false;
    return true;
}

static void bypass(Context *ctx, Block *block) {
    const Edge *onward = block->succs.items[0];
    Value **args = NEW_ARRAY(ctx->scratch, Value *, onward->args.count);
    while (block->preds.count > 0) {
        Edge *edge = vec_last(&block->preds);
        for (uint32_t i = 0; i < onward->args.count; i++) {
            Value *arg = edge_arg(onward, i);
            bool is_own = arg->kind == VALUE_PARAM && arg->block == block;
            args[i] = is_own ? edge_arg(edge, arg->position) : arg;
        }
        edge_clear_args(edge);
        edge_redirect(edge, onward->to);
        for (uint32_t i = 0; i < onward->args.count; i++)
            edge_add_arg(edge, args[i]);
    }
    block_remove(block);
}

static bool can_absorb_successor(const Block *block) {
    if (block->last->op != OP_JUMP)
        return false;
    const Block *next = block_succ(block, 0);
    return next->preds.count == 1 && next != block && !next->address_taken;
}

// Edges are only removed or shortened here, so the order of the old tree stays a good one.
bool cfg_tidy(Context *ctx, Func *func) {
    analyses_prepare(ctx, func, DOMINATORS);
    const DomTree *tree = dom_tree(func);
    uint32_t version = func->cfg_version;
    for (uint32_t i = 0; i < tree->count; i++)
        tidy_terminator(tree->order[i]);
    if (func->cfg_version != version) {
        analyses_prepare(ctx, func, DOMINATORS);
        tree = dom_tree(func);
    }
    bool changed = false;
    for (uint32_t i = 0; i < tree->count; i++) {
        Block *block = tree->order[i];
        if (block->func && i > 0)
            changed |= drop_trivial_params(ctx, block);
        while (block->func && can_absorb_successor(block))
            block_merge_successor(block);
    }
    for (uint32_t i = tree->count; i-- > 1;) {
        Block *block = tree->order[i];
        if (block->func && is_passage(block) && !block_heads_cycle(tree, block))
            bypass(ctx, block);
    }
    return changed || func->cfg_version != version;
}
