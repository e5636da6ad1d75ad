// Changes to a function that keep its use lists, predecessors and `cfg_version` right.
// Each takes constant time unless it says what it walks.
#pragma once

#include "cc/ir/ir.h"

// `value` may be NULL, which leaves the use empty for the time being.
void use_set(Use *use, Value *value);
void value_replace_uses(Value *old, Value *replacement);

static inline void inst_set_arg(Inst *inst, uint32_t index, Value *value) {
    use_set(&inst->args[index], value);
}

// An instruction in no block, with empty arguments. Its results have no type yet.
Inst *inst_new(Func *func, Op op, uint32_t arg_count, uint32_t result_count);
// Puts it before `before`, or at the block's end if that is NULL. It may come from another place,
// unless it is a terminator.
void inst_place(Inst *inst, Block *block, Inst *before);
// Drops its arguments, and a terminator's edges. Any uses of its results must go too, sooner or
// later.
void inst_remove(Inst *inst);
// Replaces the uses of its only result, and removes it.
void inst_replace(Inst *inst, Value *replacement);

// An empty block that follows `after` in the layout, or comes last if that is NULL.
Block *block_new(Func *func, Block *after);
void block_move_after(Block *block, Block *after);
// The caller adds the matching argument to each incoming edge.
Value *block_add_param(Block *block, Type type);
// Removes the parameters for which `dead[position]` is set, and their arguments from every edge.
void block_remove_params(Block *block, const bool *dead);
// Removes it with its instructions and outgoing edges. Incoming edges must go too, sooner or later.
void block_remove(Block *block);
// Moves `first` and all after it, with the outgoing edges, to a new block that follows in the
// layout. The old block is left without a terminator.
Block *block_split_before(Inst *first);
// `block` ends in a jump to a block that has no other predecessor: appends that one to it.
void block_merge_successor(Block *block);
// Replaces the terminator by a jump along one of its edges, which keeps its arguments.
void block_keep_only_edge(Block *block, Edge *kept);
// Removes the blocks that neither the entry nor a block whose address is taken leads to. Walks the
// function, and says whether there were any.
bool func_remove_unreachable(Func *func, Arena *scratch);

// Adds an edge, without arguments, to the terminator of `from`.
Edge *edge_new(Block *from, Block *to);
void edge_add_arg(Edge *edge, Value *value);
void edge_clear_args(Edge *edge);
// The arguments stay as they are.
void edge_redirect(Edge *edge, Block *to);
// Keeps the order of the other successors, which it walks.
void edge_remove(Edge *edge);
// Puts a new block on the edge, after the source in the layout. Its jump takes over the arguments.
Block *edge_split(Edge *edge);

static inline void edge_set_arg(Edge *edge, uint32_t index, Value *value) {
    use_set(&edge->args.items[index], value);
}
