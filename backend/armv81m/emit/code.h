// One function's code, as a stream of labels and instructions. Finishing it chooses encodings,
// relaxes branches, places literal pools and jump tables, and adds the result to the object.
// Until then the object is untouched, so to discard a function, just drop its Code.
#pragma once

#include "backend/armv81m/emit/object.h"

typedef struct Code Code;

enum { CODE_MAX_JUMP_TABLE = 16384 };

// Lifetime: that of `scratch`. `alignment` is in bytes, and at least 2 is used.
Code *code_begin(Object *object, Arena *scratch, SectionId section, SymbolId symbol,
                 uint32_t alignment);
void code_label(Code *code, Label label);
// Takes the general rows, and IT, VPST and VPT as instructions of their own. A CBZ or CBNZ must
// leave the flags dead: one that can't reach, or tests a high register, becomes CMP and a branch.
// `tag` is only for `code_finish` to hand back.
void code_inst(Code *code, const McInst *inst, uint32_t tag);
// Jumps to `targets[index]`, with no range check, and changes no register or flag. It becomes TBB
// or TBH; a target that is behind the table, or too far ahead, is reached through a branch.
void code_jump_table(Code *code, Reg index, const Label *targets, uint32_t count);
// Says that the next label heads a hot loop. If a 32-bit instruction follows, it is word-aligned,
// by widening an earlier instruction where possible.
void code_align_loop(Code *code);
// No literal pool is put between these, unless a load between them can reach no other. They nest.
void code_begin_span(Code *code);
void code_end_span(Code *code);

// How many things have been added, which is the position of the next.
uint32_t code_position(const Code *code);
// Marks are labels for debug information, which can't be branched to and don't sway the layout.
// They go in front of the thing at a position, after it but before any literals, or after it all.
Label code_mark_before(Code *code, uint32_t position);
Label code_mark_after(Code *code, uint32_t position);
Label code_mark_end(Code *code);

// ---- For inline assembly ----

// EXACT_POOLED: the last operand of LDR_LIT is a literal. Otherwise it is where to load from.
enum { EXACT_WIDE = 1 << 0, EXACT_POOLED = 1 << 1 };
// An instruction that nothing may stand in for. Unless it has a target, it is in its final row.
void code_exact_inst(Code *code, const McInst *inst, unsigned form, uint32_t tag);
void code_bytes(Code *code, const uint8_t *bytes, uint32_t size);
// A word that holds an MC_SYMBOL or MC_LABEL.
void code_address(Code *code, McOperand address);
// An instruction that is given as a number.
void code_bits(Code *code, uint32_t bits, uint32_t size);
void code_align(Code *code, uint32_t alignment);
// Defines the symbol here. It is local, unless it is weak or has been announced.
void code_symbol(Code *code, SymbolId symbol, bool is_function);
void code_symbol_end(Code *code, SymbolId symbol);
// Lines that appear only in the text, and come to at most `size` bytes, an even number. Unless that
// is 0, the object's own bytes are then of no use.
void code_text(Code *code, const char *text, uint32_t size);

// False if a WLS, WLSTP, LE, LETP or ADR can't reach its label, nor an exact instruction its own,
// or a branch must go over 16 MB. Then `failed_tag` is the tag of the first such, the object is as
// it was, and the function can be begun again, with the same labels or new ones.
bool code_finish(Code *code, uint32_t *failed_tag);
