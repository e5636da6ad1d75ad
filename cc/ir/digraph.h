// Immediate dominators of any directed graph, after Lengauer and Tarjan. The verifier uses it on
// blocks, and parameter pruning on the flow of values. Passes use cc/analysis instead.
#pragma once

#include "cc/support/vec.h"

typedef struct {
    uint32_t from, to;
} Arc;

typedef VEC(Arc) ArcVec;

#define NO_NODE UINT32_MAX

typedef struct {
    uint32_t *idom;  // by node; NO_NODE if the root doesn't lead to it, and the root for the root
    uint32_t *order; // the nodes that it leads to, each after its dominator
    uint32_t reached;
} GraphDominators;

GraphDominators digraph_dominators(Arena *arena, uint32_t node_count, uint32_t root, ArcVec arcs);
