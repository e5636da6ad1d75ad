// The simple form of the algorithm, with path compression and no recursion. After the search, nodes
// go by their depth-first numbers, which start at 1 so that 0 can mean none.
#include "cc/ir/digraph.h"

typedef struct {
    uint32_t parent, semi, idom;
    uint32_t ancestor, best; // in the forest of finished nodes
    uint32_t bucket, next_in_bucket;
} Node;

// The arcs at each node, as lists of 1 + the arc's index.
typedef struct {
    uint32_t *first, *next;
} ArcLists;

typedef struct {
    ArcVec arcs;
    ArcLists out, in;
    uint32_t *number, *stack;
    Node *nodes;
    GraphDominators result;
} Search;

static ArcLists list_arcs(Arena *arena, uint32_t node_count, ArcVec arcs, bool by_source) {
    ArcLists lists = {NEW_ARRAY(arena, uint32_t, node_count),
                      NEW_ARRAY(arena, uint32_t, arcs.count)};
    for (uint32_t i = 0; i < arcs.count; i++) {
        uint32_t *first = &lists.first[by_source ? arcs.items[i].from : arcs.items[i].to];
        lists.next[i] = *first;
        *first = i + 1;
    }
    return lists;
}

static uint32_t discover(Search *s, uint32_t node, uint32_t parent) {
    s->result.order[s->result.reached] = node;
    uint32_t number = s->number[node] = ++s->result.reached;
    s->nodes[number] = (Node){.parent = parent, .semi = number, .best = number};
    return number;
}

static void number_depth_first(Search *s, uint32_t root) {
    for (uint32_t at = discover(s, root, 0); at;) {
        uint32_t *arc = &s->out.first[s->result.order[at - 1]];
        if (!*arc) {
            at = s->nodes[at].parent;
            continue;
        }
        uint32_t to = s->arcs.items[*arc - 1].to;
        *arc = s->out.next[*arc - 1];
        if (!s->number[to])
            at = discover(s, to, at);
    }
}

// The node with the least semidominator on the forest's path to `start`, leaving out its root.
static uint32_t best_on_path(Search *s, uint32_t start) {
    Node *nodes = s->nodes;
    uint32_t depth = 0;
    for (uint32_t at = start; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
        s->stack[depth++] = at;
    while (depth > 0) {
        Node *node = &nodes[s->stack[--depth]], *above = &nodes[node->ancestor];
        if (nodes[above->best].semi < nodes[node->best].semi)
            node->best = above->best;
        node->ancestor = above->ancestor;
    }
    return nodes[start].best;
}

static void finish_node(Search *s, uint32_t at) {
    Node *nodes = s->nodes, *node = &nodes[at], *parent = &nodes[node->parent];
    for (uint32_t arc = s->in.first[s->result.order[at - 1]]; arc; arc = s->in.next[arc - 1]) {
        uint32_t from = s->number[s->arcs.items[arc - 1].from];
        uint32_t semi = from ? nodes[best_on_path(s, from)].semi : node->semi;
        node->semi = MIN(node->semi, semi);
    }
    node->next_in_bucket = nodes[node->semi].bucket;
    nodes[node->semi].bucket = at;
    node->ancestor = node->parent;
    for (uint32_t waiting = parent->bucket; waiting; waiting = nodes[waiting].next_in_bucket) {
        uint32_t best = best_on_path(s, waiting);
        nodes[waiting].idom = nodes[best].semi < nodes[waiting].semi ? best : node->parent;
    }
    parent->bucket = 0;
}

GraphDominators digraph_dominators(Arena *arena, uint32_t node_count, uint32_t root, ArcVec arcs) {
    Search s = {
        .arcs = arcs,
        .out = list_arcs(arena, node_count, arcs, true),
        .in = list_arcs(arena, node_count, arcs, false),
        .number = NEW_ARRAY(arena, uint32_t, node_count),
        .stack = NEW_ARRAY(arena, uint32_t, node_count),
        .nodes = NEW_ARRAY(arena, Node, node_count + 1),
        .result = {NEW_ARRAY(arena, uint32_t, node_count), NEW_ARRAY(arena, uint32_t, node_count),
                   0},
    };
    number_depth_first(&s, root);
    for (uint32_t at = s.result.reached; at > 1; at--)
        finish_node(&s, at);
    for (uint32_t i = 0; i < node_count; i++)
        s.result.idom[i] = NO_NODE;
    s.result.idom[root] = root;
    for (uint32_t at = 2; at <= s.result.reached; at++) {
        Node *node = &s.nodes[at];
        if (node->idom != node->semi)
            node->idom = s.nodes[node->idom].idom;
        s.result.idom[s.result.order[at - 1]] = s.result.order[node->idom - 1];
    }
    return s.result;
}
