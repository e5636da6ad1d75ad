// From McInst to bits, and the choice among an instruction's encodings.
#pragma once

#include "backend/armv81m/isa/inst.h"

// Encodes by the very row that `inst` names. False if an operand, size or predicate is one that
// the row or the architecture forbids. Labels, symbols and literals must have been resolved.
bool inst_encode(const McInst *inst, uint32_t *bits);
// The address from which the MC_OFFSET of an instruction at `address` counts.
uint32_t inst_pc_base(InstKind kind, uint32_t address);

// Rewrites `inst` as the shortest instruction with the same effect, and gives its bits. That may
// be a 16-bit row, have its operands exchanged, or be a twin with another immediate: ADD for SUB,
// ADDW, MOVW, MVN, BIC for AND, CMN for CMP and so on. With `keep_wide`, it prefers 32 bits.
// Returns the size in bytes, or 0 if nothing can encode it.
unsigned inst_choose_encoding(McInst *inst, bool keep_wide, uint32_t *bits);
// Moves `inst` to a 16-bit row with the very same operands, or leaves it as it was.
bool inst_try_narrow(McInst *inst, uint32_t *bits);
// Whether some 16-bit row can stand for this general one.
bool inst_has_narrow_form(InstKind kind);
// Whether `kind` or a twin can encode `value` as its last operand, so that layout will accept it.
// Twins that would set the flags differently, or can't set them, count only without `sets_flags`.
bool inst_reaches_immediate(InstKind kind, int64_t value, bool sets_flags);
