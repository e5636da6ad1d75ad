// Reads rules: joins continued lines, stamps out the lists in braces, and parses by recursive
// descent. C expressions are kept as text.
#include <ctype.h>
#include <string.h>

#include "tools/rulegen/rulegen.h"

enum { MAX_RULES = 4096 };

typedef struct {
    RuleFile *file;
    Rule *rule;
    const char *at;
} Reader;

static _Noreturn void reject(const Reader *r, const char *message) {
    fail(r->file, r->rule->line, message, r->at);
}

static void skip_spaces(Reader *r) {
    r->at += strspn(r->at, " ");
}

static bool accept(Reader *r, const char *text) {
    skip_spaces(r);
    if (strncmp(r->at, text, strlen(text)) != 0)
        return false;
    r->at += strlen(text);
    return true;
}

static void expect(Reader *r, const char *text) {
    if (!accept(r, text))
        reject(r, format_text("expected '%s' at", text));
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_name_char(text[length]))
        length++;
    return length;
}

static char *read_word(Reader *r) {
    skip_spaces(r);
    size_t length = word_length(r->at);
    if (length == 0)
        reject(r, "expected a name at");
    r->at += length;
    return format_text("%.*s", (int)length, r->at - length);
}

// Up to one of `stops` or the word "if", outside any parentheses.
static char *read_expression(Reader *r, const char *stops) {
    skip_spaces(r);
    const char *start = r->at;
    for (int depth = 0; *r->at; r->at++) {
        if (depth == 0 && (strchr(stops, *r->at) || strncmp(r->at, " if ", 4) == 0))
            break;
        depth += (*r->at == '(') - (*r->at == ')');
    }
    size_t length = (size_t)(r->at - start);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    if (length == 0)
        reject(r, "expected an expression at");
    return format_text("%.*s", (int)length, start);
}

static int declare(Reader *r, const char *name, NameKind kind) {
    Rule *rule = r->rule;
    int index = *name ? find_name(rule, name, strlen(name)) : -1;
    if (index >= 0 && rule->name_kinds[index] != kind)
        fail(r->file, rule->line, "two kinds of thing are named", name);
    if (index >= 0)
        return index;
    if (rule->name_count == MAX_NAMES)
        reject(r, "too many names at");
    rule->names[rule->name_count] = name;
    rule->name_kinds[rule->name_count] = kind;
    return rule->name_count++;
}

static const Operation *operation_ahead(Reader *r) {
    skip_spaces(r);
    size_t length = word_length(r->at);
    if (!r->at[length] || !strchr("(.<[!", r->at[length]))
        return NULL;
    for (int i = 0; i < operation_count; i++)
        if (strlen(operations[i].text) == length && memcmp(operations[i].text, r->at, length) == 0)
            return &operations[i];
    return NULL;
}

static const char *suffix_in_c(const Operation *op, char *word) {
    if (strcmp(word, "nsz") == 0)
        return "FLAG_NO_SIGNED_ZEROS";
    for (char *c = word; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    if (!is_comparison(op) || strcmp(word, "FINITE") == 0)
        return format_text("FLAG_%s", word);
    return format_text(op->text[0] == 'f' && word[0] != 'F' ? "COND_F%s" : "COND_%s", word);
}

static Node *read_operation(Reader *r, const Operation *op, Node *(*read_operand)(Reader *)) {
    Node *node = allocate(sizeof *node);
    node->op = op;
    r->at += strlen(op->text);
    while (!accept(r, "(")) {
        if (accept(r, "!")) {
            node->one_use = true;
        } else if (accept(r, "[")) {
            node->detail = read_expression(r, "]");
            expect(r, "]");
        } else if (accept(r, "<")) {
            node->type = read_expression(r, ">");
            expect(r, ">");
        } else {
            expect(r, ".");
            const char *suffix = suffix_in_c(op, read_word(r));
            if (strncmp(suffix, "COND", 4) == 0)
                node->cond = suffix;
            else
                node->flags = node->flags ? format_text("%s | %s", node->flags, suffix) : suffix;
        }
    }
    do {
        if (node->operand_count == MAX_OPERANDS)
            reject(r, "too many operands at");
        node->operands[node->operand_count++] = read_operand(r);
    } while (accept(r, ","));
    expect(r, ")");
    if (node->operand_count != op->arg_count)
        fail(r->file, r->rule->line, "wrong number of operands for", op->text);
    return node;
}

static Node *leaf(NodeKind kind, int name, const char *text) {
    Node *node = allocate(sizeof *node);
    *node = (Node){.kind = kind, .name = name, .text = text};
    return node;
}

static Node *read_pattern(Reader *r) {
    const Operation *op = operation_ahead(r);
    if (op) {
        Node *node = read_operation(r, op, read_pattern);
        if (node->detail)
            node->cond_name = declare(r, node->detail, NAME_COND);
        return node;
    }
    if (accept(r, "#(")) {
        Node *node = leaf(NODE_EXPRESSION, declare(r, "", NAME_NUMBER), read_expression(r, ")"));
        expect(r, ")");
        return node;
    }
    if (accept(r, "#"))
        return leaf(NODE_NUMBER, declare(r, read_word(r), NAME_NUMBER), NULL);
    if (*r->at == '-' || isdigit((unsigned char)*r->at))
        return leaf(NODE_LITERAL, 0, read_expression(r, ",)"));
    const char *word = read_word(r);
    if (*r->at == '(')
        fail(r->file, r->rule->line, "no operation is called", word);
    int name = declare(r, word, NAME_VALUE);
    if (!accept(r, "@"))
        return leaf(NODE_VALUE, name, NULL);
    Node *node = read_pattern(r);
    if (node->kind != NODE_OP)
        fail(r->file, r->rule->line, "expected an operation after the name", word);
    node->name = name;
    return node;
}

static Node *read_result(Reader *r) {
    const Operation *op = operation_ahead(r);
    if (op)
        return read_operation(r, op, read_result);
    const char *text = read_expression(r, ",)");
    int name = find_name(r->rule, text, strlen(text));
    if (name >= 0 && r->rule->name_kinds[name] == NAME_VALUE)
        return leaf(NODE_VALUE, name, NULL);
    return leaf(NODE_EXPRESSION, 0, text);
}

static void read_rule(RuleFile *file, const char *text, int line) {
    if (file->count == MAX_RULES)
        fail(file, line, "too many rules at", text);
    Reader r = {file, &file->rules[file->count++], text};
    r.rule->line = line;
    declare(&r, "root", NAME_VALUE);
    r.rule->name = read_word(&r);
    expect(&r, ":");
    r.rule->pattern = read_pattern(&r);
    if (r.rule->pattern->kind != NODE_OP)
        fail(file, line, "the pattern is no operation in", r.rule->name);
    expect(&r, "=>");
    r.rule->result = read_result(&r);
    if (accept(&r, "if "))
        r.rule->guard = read_expression(&r, "");
    skip_spaces(&r);
    if (*r.at)
        reject(&r, "expected the end of the rule at");
}

// The text with each list replaced by its item at `position`; NULL if the lists are shorter.
static char *stamp(const RuleFile *file, const char *text, int position, int line) {
    char *copy = allocate(strlen(text) + 1), *out = copy;
    int lists = 0, short_lists = 0;
    for (const char *c = text; *c; c++) {
        if (*c != '{') {
            *out++ = *c;
            continue;
        }
        int item = 0, depth = 0;
        for (c++; *c != '}'; c++) {
            if (!*c)
                fail(file, line, "a brace is not closed in", text);
            depth += (*c == '(') - (*c == ')');
            if (*c == ',' && depth == 0)
                item++;
            else if (item == position)
                *out++ = *c;
        }
        lists++;
        short_lists += item < position;
    }
    if (short_lists > 0 && short_lists < lists)
        fail(file, line, "the lists differ in length in", text);
    return position > 0 && short_lists == lists ? NULL : copy;
}

static void read_family(RuleFile *file, const char *text, int line) {
    const char *one;
    for (int position = 0; *text && (one = stamp(file, text, position, line)); position++)
        read_rule(file, one, line);
}

void read_rules(RuleFile *file, const char *text) {
    file->rules = allocate(MAX_RULES * sizeof *file->rules);
    const char *pending = "";
    for (int line = 1, first_line = 1; *text || *pending; line++) {
        size_t length = strcspn(text, "\n");
        char *content = format_text("%.*s", (int)length, text), *comment = strstr(content, "//");
        if (comment)
            *comment = '\0';
        if (*text != ' ') {
            read_family(file, pending, first_line);
            pending = "";
            first_line = line;
        }
        if (content[strspn(content, " ")])
            pending = format_text("%s %s", pending, content);
        text += length + (text[length] == '\n');
    }
}
