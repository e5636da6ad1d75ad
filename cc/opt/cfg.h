// Tidies control flow, and removes dead code.
#pragma once

#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"

// The edge that a branch or switch takes when its argument is `bits`.
Edge *edge_taken_for(const Block *block, uint64_t bits);
// The edge that a terminator with a constant argument must take; else NULL.
Edge *edge_sure_to_be_taken(const Block *block);
// Whether two edges lead to one block with the same arguments.
bool edges_agree(const Edge *a, const Edge *b);
// Gives `edge`, which has no arguments yet, those of `model`.
void edge_copy_args(Edge *edge, const Edge *model);
// Gives `from` an edge that agrees with `model`.
Edge *edge_new_like(Block *from, const Edge *model);
// Sets the terminator aside in a block that nothing leads to, with its edges intact, and gives a
// cursor for the one that replaces it.
Builder block_retire_terminator(Block *block);
// Whether some edge leads back to the block.
bool block_heads_cycle(const DomTree *tree, const Block *block);

// Folds constant branches, drops parameters that receive one value, merges straight lines and
// bypasses empty blocks. Says whether anything changed.
bool cfg_tidy(Context *ctx, Func *func);
// Removes the instructions and parameters that nothing with an effect depends on, cycles included.
bool remove_dead_code(Context *ctx, Func *func);
// Sends all indirect jumps through one block, and direct edges past the blocks whose address is
// taken. Each of those then has one predecessor, and so never needs a parameter.
void gather_indirect_jumps(Context *ctx, Func *func);
// Leaves one `return`, so that choosing a result looks like any other choice.
void gather_returns(Context *ctx, Func *func);
// Makes a `return` into a jump that passes its values.
void return_to_jump(Inst *exit, Block *to);
