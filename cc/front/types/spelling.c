// Writes a type as C does: what comes before the place of a declared name, then what comes after.
#include <string.h>

#include "cc/front/types/ctype.h"
#include "cc/support/buffer.h"

// Typedefs can build types whose full spelling is exponentially long.
enum { SPELLING_LIMIT = 400 };

typedef struct {
    Buffer text;
    bool resolved;
} Speller;

static void write_type(Speller *speller, const CType *type);

static void write_word(Speller *speller, const char *word) {
    Buffer *text = &speller->text;
    if (text->size > 0 && !strchr("*( ", text->data[text->size - 1]))
        buffer_char(text, ' ');
    buffer_text(text, word);
}

static void write_quals(Speller *speller, unsigned quals) {
    static const char *const words[] = {"const", "volatile", "restrict", "_Atomic"};
    for (unsigned i = 0; i < COUNT_OF(words); i++)
        if (quals >> i & 1)
            write_word(speller, words[i]);
}

static bool uses_typedef_name(const Speller *speller, const CType *type) {
    return type->typedef_name && (!speller->resolved || (type->tag && !type->tag->name));
}

static bool is_derived(const Speller *speller, const CType *type) {
    return type->kind >= CTYPE_POINTER && type->kind <= CTYPE_FUNCTION && !type->is_nullptr &&
           !uses_typedef_name(speller, type);
}

static bool needs_parentheses(const Speller *speller, const CType *pointer) {
    return is_derived(speller, pointer->base) && pointer->base->kind != CTYPE_POINTER;
}

static void write_specifiers(Speller *speller, const CType *type) {
    static const char *const words[] = {
        [CTYPE_ERROR] = "int",
        [CTYPE_VOID] = "void",
        [CTYPE_ENUM] = "enum",
        [CTYPE_BOOL] = "_Bool",
        [CTYPE_CHAR] = "char",
        [CTYPE_SCHAR] = "signed char",
        [CTYPE_UCHAR] = "unsigned char",
        [CTYPE_SHORT] = "short",
        [CTYPE_USHORT] = "unsigned short",
        [CTYPE_INT] = "int",
        [CTYPE_UINT] = "unsigned int",
        [CTYPE_LONG] = "long",
        [CTYPE_ULONG] = "unsigned long",
        [CTYPE_LONG_LONG] = "long long",
        [CTYPE_ULONG_LONG] = "unsigned long long",
        [CTYPE_FP16] = "__fp16",
        [CTYPE_FLOAT16] = "_Float16",
        [CTYPE_FLOAT] = "float",
        [CTYPE_DOUBLE] = "double",
        [CTYPE_LONG_DOUBLE] = "long double",
        [CTYPE_COMPLEX] = "_Complex",
        [CTYPE_POINTER] = "nullptr_t",
        [CTYPE_STRUCT] = "struct",
        [CTYPE_UNION] = "union",
    };
    write_quals(speller, type->quals);
    if (uses_typedef_name(speller, type)) {
        write_word(speller, type->typedef_name->text);
        return;
    }
    if (type->kind == CTYPE_VECTOR) {
        write_word(speller, "__vector");
        buffer_printf(&speller->text, "(%u) ", (unsigned)type->count);
        type = type->base;
    }
    write_word(speller, words[type->kind]);
    if (type->kind == CTYPE_COMPLEX)
        write_word(speller, words[type->base->kind]);
    if (type->tag)
        write_word(speller, type->tag->name ? type->tag->name->text : "(unnamed)");
}

static void write_before(Speller *speller, const CType *type) {
    if (!is_derived(speller, type)) {
        write_specifiers(speller, type);
        return;
    }
    write_before(speller, type->base);
    if (type->kind == CTYPE_POINTER) {
        write_word(speller, needs_parentheses(speller, type) ? "(*" : "*");
        write_quals(speller, type->quals);
    }
}

static void write_parameters(Speller *speller, const CType *function) {
    Buffer *text = &speller->text;
    if (text->data[text->size - 1] == ')')
        buffer_char(text, '(');
    else
        write_word(speller, "(");
    for (uint32_t i = 0; i < function->count; i++) {
        buffer_text(text, i ? ", " : "");
        if (text->size > SPELLING_LIMIT) {
            buffer_text(text, "etc.");
            break;
        }
        write_type(speller, function->params[i]);
    }
    if (function->is_variadic)
        buffer_text(text, function->count ? ", ..." : "...");
    else if (function->has_prototype && function->count == 0)
        buffer_text(text, "void");
    buffer_char(text, ')');
    if (function->is_non_secure)
        write_word(speller, "__attribute__((cmse_nonsecure_call))");
    if (function->base_pcs)
        write_word(speller, "__attribute__((pcs(\"aapcs\")))");
}

static void write_type(Speller *speller, const CType *type) {
    write_before(speller, type);
    for (; is_derived(speller, type); type = type->base) {
        if (type->kind == CTYPE_FUNCTION)
            write_parameters(speller, type);
        else if (type->kind == CTYPE_POINTER)
            buffer_text(&speller->text, needs_parentheses(speller, type) ? ")" : "");
        else if (type->bound == ARRAY_FIXED)
            buffer_printf(&speller->text, "[%u]", (unsigned)type->count);
        else
            buffer_text(&speller->text, type->bound == ARRAY_VARIABLE ? "[*]" : "[]");
    }
}

const char *ctype_spelling(Arena *arena, const CType *type, bool resolved) {
    Speller speller = {.resolved = resolved};
    write_type(&speller, type);
    const char *text = arena_text(arena, speller.text.data, speller.text.size);
    buffer_free(&speller.text);
    return text;
}
