// The typing rules of the operations.
#pragma once

#include "cc/ir/ir.h"

// Whether a value can have this type.
bool ir_type_is_valid(Type type);
// The rule that `inst` breaks, in words, or NULL. Its arguments must be set, and all its types be
// valid. Edges are not looked at.
const char *ir_typing_fault(const Inst *inst);
const char *ir_signature_fault(const Signature *signature);
