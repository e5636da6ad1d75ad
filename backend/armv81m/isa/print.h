// Instructions as assembly text in unified syntax.
#pragma once

#include "backend/armv81m/isa/inst.h"
#include "cc/support/buffer.h"

// Set `symbol_name` if any operand is a symbol. Label n is always written `.Ln`.
typedef struct {
    const char *(*symbol_name)(const void *owner, SymbolId symbol);
    const void *owner;
} SymbolNamer;

// Appends the mnemonic, a space and the operands. `wide_suffix` adds ".w".
void inst_print(Buffer *out, const McInst *inst, bool wide_suffix, SymbolNamer namer);
// Appends an MC_SYMBOL or MC_LABEL with its addend.
void inst_print_address(Buffer *out, const McOperand *address, SymbolNamer namer);

// Whether ".w" may be written on a 32-bit row that stands for an instruction with a 16-bit form.
bool inst_takes_wide_suffix(InstKind kind);
// Whether GNU as 2.40 rejects the instruction's text, or makes other bits of it.
bool inst_misread_by_gnu_as(const McInst *inst);
