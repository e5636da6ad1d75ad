// Puts one variable that has several definitions into SSA form. It searches backwards from each use
// and adds block parameters where different definitions meet. It needs no dominator tree, and the
// work is proportional to the blocks in which the variable is live.
#pragma once

#include "cc/ir/edit.h"

// Set the first three fields and zero the rest. Give every definition before the first query.
typedef struct {
    Func *func;
    Arena *arena;
    Type type;
    Map at_end, at_start; // by block id
    BlockVec visited;     // under -g, those whose value at the start has been worked out
} SsaVariable;

// The variable holds `value` when `block` ends.
void ssa_define(SsaVariable *variable, const Block *block, Value *value);
// What it holds at a block's start; undefined where no definition reaches.
Value *ssa_value_at_start(SsaVariable *variable, Block *block);
