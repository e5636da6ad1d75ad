// The text of an `asm` statement, in the one form that the back end reads.
#include <string.h>

#include "cc/front/lower/lowering.h"
#include "cc/support/buffer.h"
#include "cc/support/diag.h"

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// -1 if nothing has that name.
static int number_of(const CAsm *source, const Name *name, uint32_t first_label) {
    for (uint32_t i = 0; i < source->outputs.count; i++)
        if (source->outputs.items[i].name == name)
            return (int)i;
    for (uint32_t i = 0; i < source->inputs.count; i++)
        if (source->inputs.items[i].name == name)
            return (int)(source->outputs.count + i);
    for (uint32_t i = 0; i < source->labels.count; i++)
        if (source->labels.items[i]->name == name)
            return (int)(first_label + i);
    return -1;
}

// `at` is at the '['. Returns what follows the name.
static const char *write_number(Lowering *l, const Stmt *stmt, uint32_t first_label, const char *at,
                                Buffer *out) {
    size_t length = strcspn(++at, "]");
    int number = number_of(stmt->assembly, name_intern(l->ctx->names, at, length), first_label);
    if (number < 0 || !at[length])
        diag_error(l->ctx->diag, stmt->loc, "this 'asm' has no operand named '%.*s'", (int)length,
                   at);
    buffer_printf(out, "%d", number);
    return at + length + (at[length] != '\0');
}

const char *asm_numbered_text(Lowering *l, const Stmt *stmt, uint32_t first_label) {
    const CAsm *source = stmt->assembly;
    Buffer out = {0};
    for (const char *at = source->text; *at;) {
        buffer_char(&out, *at);
        if (*at++ != '%')
            continue;
        if (source->is_basic || *at == '%') {
            buffer_char(&out, '%');
            at += !source->is_basic;
            continue;
        }
        if (is_letter(*at) && at[1] == '[')
            buffer_char(&out, *at++);
        if (*at == '[')
            at = write_number(l, stmt, first_label, at, &out);
    }
    const char *text = arena_text(l->ctx->arena, buffer_string(&out), out.size);
    buffer_free(&out);
    vec_push(l->ctx->arena, &l->owner->assembly_texts, text);
    return text;
}

// 0 for a number, as for anything else that is no name.
static size_t name_length(const char *text) {
    size_t length = 0;
    for (char c = *text;
         is_letter(c) || (c && strchr("_.$", c)) || (length && c >= '0' && c <= '9');)
        c = text[++length];
    return length;
}

// A label that is neither a number nor made unique by %=.
bool asm_defines_symbol(const char *text) {
    for (const char *line = text; *line; line += strcspn(line, "\n;"), line += *line != '\0') {
        const char *start = line + strspn(line, " \t"), *end = start + name_length(start);
        if (end > start && end[strspn(end, " \t")] == ':')
            return true;
    }
    return false;
}

// The first word of a line is a mnemonic or a label, and so no use of a symbol.
static void keep_symbols_in(UnitLowering *u, const char *text) {
    bool starts_line = true;
    for (const char *at = text; *at;) {
        size_t length = name_length(at);
        Symbol *symbol = length && !starts_line
                             ? unit_find_symbol(u->unit, name_intern(u->ctx->names, at, length))
                             : NULL;
        if (symbol && symbol->linkage == LINKAGE_INTERNAL)
            symbol->flags |= SYMBOL_USED;
        starts_line = !length && (starts_line || *at == '\n' || *at == ';');
        at += MAX(length, 1);
    }
}

void asm_keep_named_symbols(UnitLowering *u) {
    for (uint32_t i = 0; i < u->assembly_texts.count; i++)
        keep_symbols_in(u, u->assembly_texts.items[i]);
}
