// Parameter pruning. Take the graph in which a value leads to the parameters that it is passed to,
// and a root leads to every value that is no such parameter. A parameter only ever receives one
// value exactly when that value dominates it in this graph, whatever cycles lie between. Of the
// parameters that remain, one is live if an instruction uses it or it is passed to a live one.
#include "cc/ir/close.h"
#include "cc/ir/digraph.h"
#include "cc/ir/edit.h"

enum { ROOT = 0 };

typedef struct {
    Func *func;
    Arena *scratch;
    ValueVec values;      // by node: the root, then the parameters, then their other sources
    uint32_t param_limit; // the first node after the parameters
    uint32_t *node_of;    // by value id; 0 for none
    bool *is_live;        // by node
} Pruner;

static uint32_t add_node(Pruner *p, Value *value) {
    vec_push(p->scratch, &p->values, value);
    return p->values.count - 1;
}

static ArcVec trace_arguments(Pruner *p) {
    ArcVec arcs = {0};
    for (uint32_t node = 1; node < p->param_limit; node++) {
        const Value *param = p->values.items[node];
        for (uint32_t i = 0; i < param->block->preds.count; i++) {
            Value *source = edge_arg(param->block->preds.items[i], param->position);
            if (!p->node_of[source->id]) {
                p->node_of[source->id] = add_node(p, source);
                vec_push(p->scratch, &arcs, (Arc){ROOT, p->node_of[source->id]});
            }
            vec_push(p->scratch, &arcs, (Arc){p->node_of[source->id], node});
        }
    }
    return arcs;
}

static void forward_single_values(Pruner *p) {
    ArcVec arcs = trace_arguments(p);
    GraphDominators tree = digraph_dominators(p->scratch, p->values.count, ROOT, arcs);
    uint32_t *top = NEW_ARRAY(p->scratch, uint32_t, p->values.count);
    for (uint32_t i = 1; i < tree.reached; i++) {
        uint32_t node = tree.order[i];
        top[node] = tree.idom[node] == ROOT ? node : top[tree.idom[node]];
        value_replace_uses(p->values.items[node], p->values.items[top[node]]);
    }
}

static void mark_live(Pruner *p, U32Vec *pending, const Value *value) {
    uint32_t node = p->node_of[value->id];
    if (node != ROOT && node < p->param_limit && !p->is_live[node]) {
        p->is_live[node] = true;
        vec_push(p->scratch, pending, node);
    }
}

static void find_live(Pruner *p) {
    U32Vec pending = {0};
    p->is_live = NEW_ARRAY(p->scratch, bool, p->param_limit);
    for (uint32_t node = 1; node < p->param_limit; node++) {
        const Use *use = p->values.items[node]->uses;
        while (use && use->edge)
            use = use->next;
        if (use)
            mark_live(p, &pending, use->value);
    }
    while (pending.count > 0) {
        const Value *param = p->values.items[vec_pop(&pending)];
        for (uint32_t i = 0; i < param->block->preds.count; i++)
            mark_live(p, &pending, edge_arg(param->block->preds.items[i], param->position));
    }
}

// A block's parameters are consecutive nodes.
static bool remove_dead(Pruner *p) {
    bool *is_dead = NEW_ARRAY(p->scratch, bool, p->param_limit), any = false;
    for (uint32_t node = 1; node < p->param_limit; node++) {
        is_dead[node] = !p->is_live[node];
        any |= is_dead[node];
    }
    for (uint32_t node = 1; any && node < p->param_limit;) {
        Block *block = p->values.items[node]->block;
        const bool *dead = &is_dead[node];
        node += block->params.count;
        block_remove_params(block, dead);
    }
    return any;
}

static bool has_params(const Func *func) {
    for (const Block *block = func->entry->next; block; block = block->next)
        if (block->params.count > 0)
            return true;
    return false;
}

bool ir_prune_params(Func *func, Arena *scratch) {
    func->is_closed = false;
    if (!has_params(func))
        return false;
    func_remove_unreachable(func, scratch);
    Pruner p = {func, scratch, .node_of = NEW_ARRAY(scratch, uint32_t, func->value_count)};
    add_node(&p, NULL);
    for (const Block *block = func->entry->next; block; block = block->next)
        for (uint32_t i = 0; i < block->params.count; i++)
            p.node_of[block->params.items[i]->id] = add_node(&p, block->params.items[i]);
    p.param_limit = p.values.count;
    forward_single_values(&p);
    find_live(&p);
    return remove_dead(&p);
}
