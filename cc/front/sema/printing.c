// Replaces a call of the printf family that has nothing to format, and whose result is not used,
// with a plainer function. A program that only prints fixed text then links without the formatter.
// The cases are GCC's, so that firmware needs no function from its library that it did not before.
#include <string.h>

#include "cc/front/sema/builtin.h"
#include "cc/front/sema/decl.h"

typedef struct {
    const char *name;
    uint8_t format; // its index among the arguments
    bool has_stream, has_va_list;
} PrinterRow;

static const PrinterRow printers[] = {
    {"printf", 0, false, false},       {"vprintf", 0, false, true},
    {"fprintf", 1, true, false},       {"vfprintf", 1, true, true},
    {"__printf_chk", 1, false, false}, {"__vprintf_chk", 1, false, true},
    {"__fprintf_chk", 2, true, false}, {"__vfprintf_chk", 2, true, true},
};

// Where the text goes. `stream` is NULL for standard output.
typedef struct {
    Sema *sema;
    Expr *stream;
    SourceLoc loc;
} Output;

// A program's own printf may do anything. The checked forms have reserved names, so they can't.
static const PrinterRow *find_printer(const Sema *sema, const Expr *callee) {
    if (callee->kind != EXPR_ADDRESS || callee->a->kind != EXPR_DECL)
        return NULL;
    const Decl *decl = callee->a->decl;
    if (!decl->name || decl->linkage != C_LINKAGE_EXTERNAL || decl->extras->asm_label)
        return NULL;
    for (const PrinterRow *row = printers; row < printers + COUNT_OF(printers); row++)
        if (strcmp(row->name, decl->name->text) == 0 && (!decl->body || row->name[0] == '_'))
            return library_is_known(sema->ctx, row->name) ? row : NULL;
    return NULL;
}

static const char *literal_text(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->type->kind == CTYPE_POINTER)
        expr = expr->a;
    if (expr->kind != EXPR_ADDRESS || expr->a->kind != EXPR_STRING || expr->a->string->align != 1)
        return NULL;
    return (const char *)expr->a->string->bytes;
}

// Gives NULL unless the function has been declared, and is not the program's own.
static Expr *call_library(const Output *out, const char *name, Expr *what) {
    Sema *sema = out->sema;
    const Name *interned = name_of(sema->ctx->names, name);
    const Decl *own = scope_info(sema, interned)->linked;
    if (!own || own->kind != DECL_FUNCTION || own->body || own->linkage != C_LINKAGE_EXTERNAL ||
        !library_is_known(sema->ctx, name))
        return NULL;
    const CType *type = builtin_library_type(sema, name);
    Expr *callee =
        expr_of_decl(sema, decl_implicit_function(sema, interned, type, out->loc), out->loc);
    callee->type = type;
    Expr *args[] = {expr_convert(sema, what, type->params[0]), out->stream};
    return expr_call_node(sema, expr_value(sema, callee), BUILTIN_NONE, type->base,
                          (Arguments){args, type->count, out->loc, out->loc});
}

static Expr *put_character(const Output *out, Expr *character) {
    return call_library(out, out->stream ? "fputc" : "putchar", character);
}

static Expr *put_text(const Output *out, const char *text) {
    Sema *sema = out->sema;
    size_t length = strlen(text);
    Expr *first = expr_integer(sema, sema_basic(sema, CTYPE_INT), (uint8_t)text[0], out->loc);
    if (length == 0)
        return out->stream ? out->stream : first;
    if (length == 1)
        return put_character(out, first);
    if (!out->stream && text[length - 1] != '\n')
        return NULL;
    Expr *string = expr_text(sema, arena_text(sema->arena, text, length - !out->stream), out->loc);
    return call_library(out, out->stream ? "fputs" : "puts", expr_value(sema, string));
}

static Expr *put_argument(const Output *out, const char *format, Expr *argument) {
    if (strcmp(format, "%c") == 0 && argument->type->kind == CTYPE_INT)
        return put_character(out, argument);
    if (argument->type->kind != CTYPE_POINTER)
        return NULL;
    if (strcmp(format, "%s") == 0 && literal_text(argument))
        return put_text(out, literal_text(argument));
    if (strcmp(format, out->stream ? "%s" : "%s\n") == 0)
        return call_library(out, out->stream ? "fputs" : "puts", argument);
    return NULL;
}

Expr *builtin_plainer_printing(Sema *sema, Expr *expr) {
    if (expr->kind != EXPR_CALL || sema->ctx->options.level == LEVEL_O0)
        return expr;
    const CCall *call = expr->call;
    const PrinterRow *row = find_printer(sema, call->callee);
    const char *format =
        row && call->count > row->format ? literal_text(call->args[row->format]) : NULL;
    if (!format || (row->has_stream && call->args[0]->type->kind != CTYPE_POINTER))
        return expr;
    uint32_t extras = call->count - row->format - 1;
    bool has_argument = extras == 1 && !row->has_va_list;
    // The stream and the one argument are evaluated still, and nothing else is.
    for (uint32_t i = row->has_stream; i < call->count - has_argument; i++)
        if (call->args[i]->has_effects)
            return expr;
    Output out = {sema, row->has_stream ? call->args[0] : NULL, expr->loc};
    Expr *plainer = NULL;
    if (has_argument)
        plainer = put_argument(&out, format, call->args[call->count - 1]);
    else if (!strchr(format, '%'))
        plainer = put_text(&out, format);
    return plainer ? plainer : expr;
}
