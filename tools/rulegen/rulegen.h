// The rule generator: it reads a file in the language that cc/opt/rules.h describes, and writes
// pattern tables and one C function for each rule's guard and result.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { MAX_OPERANDS = 3, MAX_NAMES = 16 };

typedef struct {
    const char *constant, *text, *shape, *properties;
    int arg_count;
} Operation;

typedef enum { NODE_OP, NODE_VALUE, NODE_NUMBER, NODE_LITERAL, NODE_EXPRESSION } NodeKind;

typedef struct Node {
    NodeKind kind;
    const Operation *op;
    int name;                 // index among the rule's names; 0 for none
    int cond_name;            // likewise, for `icmp[c]`
    const char *text;         // of a literal or a C expression
    const char *flags, *cond; // what follows the dots, as C
    const char *detail;       // the C expression in brackets
    const char *type;         // the text in angle brackets
    bool one_use;
    struct Node *operands[MAX_OPERANDS];
    int operand_count;
} Node;

typedef enum { NAME_VALUE, NAME_NUMBER, NAME_COND } NameKind;

typedef struct {
    const char *name, *guard;
    int line;
    Node *pattern, *result;
    const char *names[MAX_NAMES]; // the first is "root"
    NameKind name_kinds[MAX_NAMES];
    int name_count;
} Rule;

typedef struct {
    const char *path;
    Rule *rules;
    int count;
} RuleFile;

extern const Operation operations[];
extern const int operation_count;

// Memory is never freed: the program is short-lived.
void *allocate(size_t size);
char *format_text(const char *format, ...);
_Noreturn void fail(const RuleFile *file, int line, const char *message, const char *detail);

bool is_name_char(char c);
bool is_comparison(const Operation *op);
// The index of the name that is `length` bytes at `text`, or -1.
int find_name(const Rule *rule, const char *text, size_t length);

void read_rules(RuleFile *file, const char *text);
void write_rules(const RuleFile *file, const char *set_name, FILE *out);
