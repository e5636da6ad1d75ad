// One line of assembly as an instruction: the inverse of isa/print.h.
#pragma once

#include "backend/armv81m/asm/scan.h"

// The predicate that an IT or VPT block gives the line. All zero outside any.
typedef struct {
    uint8_t cond, vpt;
} AsmSlot;

typedef struct {
    // In its final row, unless it has a target. The last operand is then still to be filled in.
    McInst inst;
    AsmValue target;
    uint8_t part; // AddressPart
    bool has_target;
    bool is_pooled; // the target is the value to load, as in `ldr r0, =x`
    bool is_wide;   // ".w" was written
} AsmInst;

// Returns NULL, or why no row fits. `features` are those that the hardware has.
const char *asm_match(Arena *arena, Scanner line, AsmSlot slot, unsigned features, AsmInst *out);

// For alias.c, which offers the other ways to write a line. The mnemonic is in lower case.
typedef struct {
    const char *mnemonic, *operands;
} AsmSpelling;

// Rewrites a synonym or shorthand as the table spells it, and says whether it was one.
bool asm_resolve_alias(Arena *arena, NameTable *names, AsmSpelling *spelling);
