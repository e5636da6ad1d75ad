// The words, registers and expressions of assembly text. Each routine skips leading blanks, and
// moves the cursor only if it succeeds. Keywords and registers may be in either letter case.
#pragma once

#include "backend/armv81m/isa/inst.h"
#include "cc/support/name.h"

typedef struct {
    const char *at; // within one terminated line
    NameTable *names;
} Scanner;

// A number, or a name plus a number. The name may be a numeric label's "1f" or "2b", or ".".
typedef struct {
    const Name *name;
    int64_t number;
} AsmValue;

char asm_lower(char c);
size_t asm_word_length(const char *text);
// REG_NONE unless the text names a core, S, D or Q register.
Reg asm_register_named(const char *text, size_t length);

char scan_peek(Scanner *s);
bool scan_char(Scanner *s, char c);
// A whole word, which is given in lower case.
bool scan_keyword(Scanner *s, const char *word);
bool scan_name(Scanner *s, const Name **name);
bool scan_register(Scanner *s, Reg *reg);
// Registers and ranges in braces, as units. APSR stands for the flags, and VPR for p0.
bool scan_list(Scanner *s, uint64_t *units);
bool scan_condition(Scanner *s, ArmCond *cond);
// With the operators and precedence of GNU as. Any term may start with '#'.
bool scan_expression(Scanner *s, AsmValue *value);
bool scan_number(Scanner *s, int64_t *number);
bool scan_float(Scanner *s, double *number);

// The length of the condition's name at the start of lower-case text, or 0 if there is none.
size_t asm_condition_at(const char *text, ArmCond *cond);
