// Simplifications of block parameters that look at the instructions behind their arguments.
#pragma once

#include "cc/analysis/dom.h"

// An earlier parameter of the same block that always holds the same value, or NULL.
Value *param_twin(const Value *param);
// If every argument is made by the same operation, and differs in one operand at most, does that
// operation once, at the start of the block. Says whether it did.
bool param_absorb_operation(const DomTree *tree, Value *param);
