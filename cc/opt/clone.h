// Copies blocks and instructions, within a function or into another. The work is proportional to
// what is copied. Of the original, only the debug points change.
#pragma once

#include "cc/analysis/dom.h"
#include "cc/ir/build.h"

// Set `into` and `arena`, and zero the rest. One Cloner makes one copy.
typedef struct {
    Func *into;
    Arena *arena;
    Func *from; // set only when it is another function: constants are then remade, slots too
    Map values, blocks;
    SourceLoc call; // with `from`: that of the call that is inlined
    struct DebugCopy *debug;
    // Optional. It spares `clone_repair_uses` long searches, and may be stale only if each path
    // since made runs through the same blocks as an old one, or through copies of loop headers.
    const DomTree *tree;
    uint32_t blocks_searched; // by `clone_repair_uses`
} Cloner;

// Says what stands for `original` in the copy.
void clone_set_value(Cloner *cloner, const Value *original, Value *copy);
// The copy of a value or block; for one that was not copied, itself.
Value *clone_value(Cloner *cloner, Value *original);
Block *clone_block(const Cloner *cloner, Block *original);

// Copies an instruction other than a terminator to the cursor, and records its results.
Inst *clone_inst(Cloner *cloner, Builder *b, const Inst *inst);
// Gives `from` a copy of `edge`, with its arguments, hint and case.
Edge *clone_edge(Cloner *cloner, Block *from, const Edge *edge);
// Copies blocks, given in an order that puts definitions before uses (such as reverse post-order),
// and lays them out after `after`. Edges among them go to the copies, and edges out of them to the
// same blocks as before. Nothing leads into the copy yet. Gives the last new block.
Block *clone_blocks(Cloner *cloner, Block *const *blocks, uint32_t count, Block *after);
// Call this once the copy is wired in, unless the blocks were in closed form: it makes each use
// outside them take the original value or its copy, whichever reaches it.
void clone_repair_uses(Cloner *cloner, Block *const *blocks, uint32_t count);

// False if the block's address is taken, or it ends in an indirect jump.
bool block_can_be_cloned(const Block *block);
