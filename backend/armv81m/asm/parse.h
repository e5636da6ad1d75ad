// A piece of assembly text as a list of instructions, labels, data and directives. Parsing changes
// nothing else, so text that turns out to be beyond it can still go to GNU as.
#pragma once

#include "backend/armv81m/asm/match.h"
#include "cc/support/vec.h"

typedef enum {
    ASM_ITEM_INST,
    ASM_ITEM_LABEL,    // `name` is its digits if it is numeric, or "." for the line that follows
    ASM_ITEM_VALUE,    // `size` bytes that hold `value`
    ASM_ITEM_BYTES,    // zeros if `bytes` is NULL
    ASM_ITEM_RAW_INST, // of `size` bytes
    ASM_ITEM_ALIGN,    // to `size` bytes
    ASM_ITEM_GLOBAL,
    ASM_ITEM_WEAK,
    ASM_ITEM_FUNCTION, // `name` is one
    ASM_ITEM_SIZE,     // `name` ends here
} AsmItemKind;

typedef struct {
    AsmItemKind kind;
    const char *line; // as it was written
    const Name *name;
    uint32_t size;
    union {
        AsmInst inst;
        AsmValue value;
        const uint8_t *bytes;
    };
} AsmItem;

typedef struct {
    VEC(AsmItem) items;
    const char *failure; // NULL, or the first line that is beyond the parser, and why
} AsmText;

// `allows_text` says that ".text" would change nothing.
AsmText asm_parse(Arena *arena, NameTable *names, const char *text, unsigned features,
                  bool allows_text);
// The lines, without comments, and parted at semicolons too.
TextVec asm_split_lines(Arena *arena, const char *text);
// Reads a label's definition, if the line starts with one.
const Name *asm_take_label(Scanner *line);
