// The text of an `asm` statement, and what its %0, %1 and so on stand for.
#pragma once

#include "backend/armv81m/data.h"
#include "backend/armv81m/mir/mir.h"

typedef enum { FILL_NOTHING, FILL_REGISTER, FILL_PAIR, FILL_MEMORY, FILL_CONSTANT } FillKind;

typedef struct {
    uint8_t kind;    // FillKind
    uint8_t operand; // of the machine instruction; a pair's high word is the next
} Fill;

// A PSEUDO_ASM's last operand is an index into `MFunc.templates`.
typedef struct AsmTemplate {
    const char *text;
    const Fill *fills;
    uint32_t fill_count;
    // Of an `asm goto`. Its labels take the numbers from that of the last fill, which is the
    // result.
    uint32_t label_count;
} AsmTemplate;

// Whether the text names operand `number` at all.
bool template_mentions(const char *text, uint32_t number);
// The text with the operands of an allocated instruction, or NULL after an error. `serial` is what
// %= gives, and is unique within the unit.
const char *template_expand(Context *ctx, DataPlan *data, const MInst *inst, uint32_t serial);
