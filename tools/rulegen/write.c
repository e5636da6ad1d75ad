// Writes the tables and functions that cc/opt/rules.c runs.
#include <string.h>

#include "tools/rulegen/rulegen.h"

typedef struct {
    const RuleFile *file;
    const Rule *rule;
    FILE *out;
    int index, temporaries;
} Writer;

// What the words of a C expression stand for. A call's opening parenthesis is part of the word.
static const char *const spellings[][2] = {
    {"width", "m->width"},
    {"all_ones", "rule_mask(m->width)"},
    {"sign_bit", "rule_bit(m->width - 1)"},
    {"range(", "rule_range(r, "},
    {"fits_signed(", "rule_fits_signed(r, "},
    {"fits_unsigned(", "rule_fits_unsigned(r, "},
    {"non_negative(", "rule_non_negative(r, "},
    {"known_zero(", "rule_known_zero(r, "},
    {"bits(", "rule_bits("},
    {"type(", "rule_type("},
    {"sized(", "rule_sized("},
    {"twice(", "rule_twice("},
    {"half(", "rule_half("},
    {"flags(", "rule_flags("},
    {"is_pow2(", "rule_is_pow2("},
    {"log2(", "rule_log2("},
    {"mask(", "rule_mask("},
    {"bit(", "rule_bit("},
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Translates the word at `*text`, and moves past it. Numbers stay values inside `signed()`,
// `value()` and the helpers that take a value.
static const char *translate_word(const Writer *w, const char **text, const char *before) {
    const char *word = *text;
    size_t length = 0;
    while (is_name_char(word[length]))
        length++;
    *text += length;
    int name = word[length] == '(' ? -1 : find_name(w->rule, word, length);
    if (name >= 0 && w->rule->name_kinds[name] == NAME_COND)
        return format_text("m->conds[%d]", name);
    if (name >= 0) {
        static const char *const takers[] = {"value_signed(", "rule_value(", "rule_bits(",
                                             "rule_type("};
        bool as_bits = w->rule->name_kinds[name] == NAME_NUMBER;
        for (size_t i = 0; i < sizeof takers / sizeof takers[0]; i++)
            as_bits &= strcmp(before, takers[i]) != 0;
        return format_text(as_bits ? "m->values[%d]->bits" : "m->values[%d]", name);
    }
    if (word[length] == '(' && (starts_with(word, "signed(") || starts_with(word, "value("))) {
        ++*text;
        return word[0] == 's' ? "value_signed(" : "rule_value(";
    }
    size_t whole = length + (word[length] == '(');
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        if (strlen(spellings[i][0]) == whole && starts_with(word, spellings[i][0])) {
            *text = word + whole;
            return spellings[i][1];
        }
    }
    return format_text("%.*s", (int)length, word);
}

static const char *translate(const Writer *w, const char *text) {
    const char *result = "", *piece = "";
    while (*text) {
        size_t member = *text == '.' ? 1 : starts_with(text, "->") ? 2 : 0;
        if (is_name_char(*text)) {
            piece = translate_word(w, &text, piece);
        } else {
            size_t length = member ? member : 1;
            while (member && is_name_char(text[length]))
                length++;
            piece = format_text("%.*s", (int)length, text);
            text += length;
        }
        result = format_text("%s%s", result, piece);
    }
    return result;
}

static bool is_constant(const Node *node) {
    return node->kind != NODE_OP && node->kind != NODE_VALUE;
}

// Constants are on the right, so an operation on one is matched only that way round.
static bool can_swap(const Node *node) {
    return (strstr(node->op->properties, "COMMUTES") || is_comparison(node->op)) &&
           !is_constant(node->operands[1]);
}

static void write_computations(const Writer *w, const Node *node) {
    if (node->kind == NODE_EXPRESSION)
        fprintf(w->out,
                "static uint64_t compute_%d_%d(const RuleMatch *m) {\n    (void)m;\n"
                "    return (uint64_t)(%s);\n}\n",
                w->index, node->name, translate(w, node->text));
    for (int i = 0; i < node->operand_count; i++)
        write_computations(w, node->operands[i]);
}

static void write_pattern(const Writer *w, const Node *node) {
    static const char *const kinds[] = {"OP", "VALUE", "NUMBER", "LITERAL", "COMPUTED"};
    fprintf(w->out, "    {PATTERN_%s, .name = %d", kinds[node->kind], node->name);
    if (node->kind == NODE_OP)
        fprintf(w->out, ", .op = %s, .cond_name = %d, .one_use = %d, .can_swap = %d",
                node->op->constant, node->cond_name, node->one_use, can_swap(node));
    if (node->cond)
        fprintf(w->out, ", .cond = %s", node->cond);
    if (node->flags)
        fprintf(w->out, ", .flags = %s", node->flags);
    if (node->kind == NODE_LITERAL)
        fprintf(w->out, ", .literal = %s", node->text);
    if (node->kind == NODE_EXPRESSION)
        fprintf(w->out, ", .compute = compute_%d_%d", w->index, node->name);
    fputs("},\n", w->out);
    for (int i = 0; i < node->operand_count; i++)
        write_pattern(w, node->operands[i]);
}

static bool is_op(const Node *node, const char *text) {
    return strcmp(node->op->text, text) == 0;
}

static bool has_shape(const Node *node, const char *shape) {
    return strcmp(node->op->shape, shape) == 0;
}

// Whether the result's type follows from the node alone.
static bool knows_its_type(const Node *node) {
    if (node->kind != NODE_OP)
        return node->kind == NODE_VALUE;
    if (has_shape(node, "CONVERT") || is_comparison(node->op) || node->type)
        return node->type || is_comparison(node->op);
    for (int i = is_op(node, "select"); i < node->operand_count; i++)
        if (knows_its_type(node->operands[i]))
            return true;
    return false;
}

static const char *write_result(Writer *w, const Node *node, const char *type);

// Operands of one type: those that know it come first, and tell the others.
static void write_alike(Writer *w, const Node *node, int first, const char *type,
                        const char **args) {
    for (int i = first; i < node->operand_count; i++) {
        if (knows_its_type(node->operands[i])) {
            args[i] = write_result(w, node->operands[i], NULL);
            type = format_text("%s->type", args[i]);
        }
    }
    for (int i = first; i < node->operand_count; i++)
        if (!knows_its_type(node->operands[i]))
            args[i] = write_result(w, node->operands[i], type);
}

static const char *stated_type(const Writer *w, const Node *node) {
    int name = find_name(w->rule, node->type, strlen(node->type));
    return name >= 0 ? format_text("m->values[%d]->type", name) : translate(w, node->type);
}

// Each step gets a statement of its own, since C leaves the order of arguments open.
static const char *write_result(Writer *w, const Node *node, const char *type) {
    if (node->kind == NODE_VALUE)
        return format_text("m->values[%d]", node->name);
    type = node->type ? stated_type(w, node) : type;
    if (!type && (node->kind != NODE_OP || has_shape(node, "CONVERT")))
        fail(w->file, w->rule->line, "cannot tell the type of",
             node->op ? node->op->text : node->text);
    const char *args[MAX_OPERANDS] = {"NULL", "NULL", "NULL"};
    if (node->kind != NODE_OP) {
        fprintf(w->out, "    Value *t%d = const_bits(r->builder.func, %s, (uint64_t)(%s));\n",
                w->temporaries, type, translate(w, node->text));
        return format_text("t%d", w->temporaries++);
    }
    if (is_op(node, "select") || is_op(node, "ptr_add")) {
        args[0] =
            write_result(w, node->operands[0], is_op(node, "select") ? "TYPE_I1" : "TYPE_PTR");
        write_alike(w, node, 1, is_op(node, "select") ? type : "TYPE_I32", args);
    } else {
        write_alike(w, node, 0, has_shape(node, "INT") || has_shape(node, "FLOAT") ? type : NULL,
                    args);
    }
    const char *detail = node->detail ? translate(w, node->detail)
                         : node->cond ? node->cond
                                      : node->flags;
    fprintf(w->out, "    Value *t%d = rule_build(r, %s, %s, (unsigned)(%s), %s, %s, %s);\n",
            w->temporaries, node->op->constant, has_shape(node, "CONVERT") ? type : "TYPE_VOID",
            detail ? detail : "0", args[0], args[1], args[2]);
    return format_text("t%d", w->temporaries++);
}

static void write_rule(Writer *w) {
    const Rule *rule = w->rule;
    fprintf(w->out, "\n// %s, line %d\n", rule->name, rule->line);
    write_computations(w, rule->pattern);
    fprintf(w->out, "static const PatternNode pattern_%d[] = {\n", w->index);
    write_pattern(w, rule->pattern);
    fprintf(w->out, "};\nstatic Value *apply_%d(Rewriter *r, const RuleMatch *m) {\n", w->index);
    fputs("    (void)r;\n", w->out);
    if (rule->guard)
        fprintf(w->out, "    if (!(%s))\n        return NULL;\n", translate(w, rule->guard));
    fprintf(w->out, "    return %s;\n}\n", write_result(w, rule->result, "m->values[0]->type"));
}

static const char *key_of(const Node *node) {
    if (!node || node->kind == NODE_VALUE)
        return "KEY_ANY";
    return node->kind == NODE_OP ? node->op->constant : "KEY_NUMBER";
}

// The rules by the opcode of their root, each with the operands that it needs.
static void write_index(const RuleFile *file, FILE *out) {
    const char *starts = "";
    int count = 0;
    fputs("\nstatic const RuleEntry rule_entries[] = {\n", out);
    for (int op = 0; op < operation_count; op++) {
        starts = format_text("%s%d,%s", starts, count, op % 16 == 15 ? "\n    " : " ");
        for (int i = 0; i < file->count; i++) {
            const Node *root = file->rules[i].pattern;
            for (int swap = 0; root->op == &operations[op] && swap <= can_swap(root); swap++) {
                fprintf(out, "    RULE_ENTRY(%d, %d, %s, %s, %s),\n", i, swap,
                        key_of(root->operands[swap]), key_of(root->operands[!swap]),
                        key_of(root->operands[2]));
                count++;
            }
        }
    }
    fprintf(out,
            "    {0},\n};\n\nstatic const uint16_t rule_starts[OP_COUNT + 1] = {\n    %s%d};\n",
            starts, count);
}

void write_rules(const RuleFile *file, const char *set_name, FILE *out) {
    fprintf(out, "// Generated from %s.\n", file->path);
    for (int i = 0; i < file->count; i++)
        write_rule(&(Writer){file, &file->rules[i], out, i, 0});
    fputs("\nstatic const RuleInfo rule_infos[] = {\n", out);
    for (int i = 0; i < file->count; i++)
        fprintf(out, "    {\"%s\", pattern_%d, apply_%d},\n", file->rules[i].name, i, i);
    fputs("    {0},\n};\n", out);
    write_index(file, out);
    fprintf(out,
            "\nextern const RuleSet %s_rules; // NOLINT(readability-redundant-declaration)\n"
            "static Value *rewrite_by_rules(Rewriter *r, Inst *inst) {\n"
            "    return rules_rewrite(&%s_rules, r, inst);\n}\n"
            "const RuleSet %s_rules = {rewrite_by_rules, rule_infos, rule_entries, rule_starts};\n",
            set_name, set_name, set_name);
}
