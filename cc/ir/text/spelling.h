// What the printer and the parser must agree on: the words, and what the text may leave unsaid.
#pragma once

#include "cc/ir/ir.h"

// A table of these ends with an empty text.
typedef struct {
    char text[20];
    uint32_t value;
} Spelling;

extern const Spelling element_spellings[], flag_spellings[], symbol_flag_spellings[];
extern const Spelling linkage_spellings[], visibility_spellings[], ordering_spellings[];
extern const Spelling hint_spellings[], role_spellings[], extension_spellings[];

// NULL if the value has none, as is so for a default.
const char *spelling_of(const Spelling *table, uint32_t value);

static inline bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == '$';
}

static inline bool op_has_cond(Op op) {
    return op == OP_ICMP || op == OP_FCMP || op == OP_PAIR_CMP;
}

// The type of a number that is written without one as argument `index`. It depends on the results'
// types, on earlier arguments, and on later ones that are not numbers or `undef`.
Type implied_arg_type(const Inst *inst, uint32_t index);
// The alignment of an access that states none: that of one lane.
uint8_t implied_alignment(const Inst *inst);
