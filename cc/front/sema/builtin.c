// Builtins with fixed signatures, and known library functions. They are looked up by name when
// first called, so that a unit pays nothing for those that it does not use.
#include "cc/front/sema/builtin.h"

#include <string.h>

#include "cc/front/sema/decl.h"

typedef struct BuiltinRow {
    const char *name, *signature;
    Builtin id;
    CTypeKind real; // what `r` stands for
} BuiltinRow;

static const BuiltinRow intrinsic_rows[] = {
#define INTRINSIC(id, name, signature) {name, signature, BUILTIN_##id, CTYPE_DOUBLE},
#include "cc/front/builtins.def"
};

static const BuiltinRow library_rows[] = {
#define LIBRARY(id, name, signature) {name, signature, BUILTIN_##id, CTYPE_DOUBLE},
#define MATH(id, name, signature)                                                                  \
    {name, signature, BUILTIN_##id, CTYPE_DOUBLE},                                                 \
        {name "f", signature, BUILTIN_##id, CTYPE_FLOAT},                                          \
        {name "l", signature, BUILTIN_##id, CTYPE_LONG_DOUBLE},
#include "cc/front/builtins.def"
};

// What follows "__builtin_", or NULL.
static const char *after_prefix(const char *name) {
    static const char prefix[] = "__builtin_";
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : NULL;
}

static const BuiltinRow *find_row(const BuiltinRow *rows, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].name[0] == name[0] && strcmp(rows[i].name, name) == 0)
            return &rows[i];
    return NULL;
}

static const CType *read_signature_type(Sema *sema, const BuiltinRow *row, const char **text) {
    static const char letters[] = "vbcHiIlLqQzhfde";
    static const CTypeKind kinds[] = {
        CTYPE_VOID, CTYPE_BOOL,    CTYPE_CHAR,  CTYPE_USHORT,    CTYPE_INT,
        CTYPE_UINT, CTYPE_LONG,    CTYPE_ULONG, CTYPE_LONG_LONG, CTYPE_ULONG_LONG,
        CTYPE_UINT, CTYPE_FLOAT16, CTYPE_FLOAT, CTYPE_DOUBLE,    CTYPE_LONG_DOUBLE};
    const CType *type;
    char letter = *(*text)++;
    switch (letter) {
    case 'r': type = sema_basic(sema, row->real); break;
    case 'x': type = ctype_complex(sema->types, sema_basic(sema, row->real)); break;
    case 'a': type = sema->types->va_list_type; break;
    case '?': type = sema->types->void_pointer; break;
    default: type = sema_basic(sema, kinds[strchr(letters, letter) - letters]);
    }
    for (; **text == '*' || **text == 'k'; ++*text)
        type = **text == '*' ? ctype_pointer(sema->types, type)
                             : ctype_qualified(sema->types, type, QUAL_CONST);
    return type;
}

static const CType *row_type(Sema *sema, const BuiltinRow *row) {
    const char *text = row->signature + (row->signature[0] == '!');
    CType *function = ctype_function(sema->types, read_signature_type(sema, row, &text));
    const CType **params = NEW_ARRAY(sema->arena, const CType *, strlen(text));
    while (*text && *text != '.')
        params[function->count++] = read_signature_type(sema, row, &text);
    function->params = params;
    function->has_prototype = true;
    function->is_variadic = *text == '.';
    function->is_noreturn = row->signature[0] == '!';
    return function;
}

// ---- The C library ----

static const BuiltinRow *find_library_row(const char *name) {
    const BuiltinRow *row = find_row(library_rows, COUNT_OF(library_rows), name);
    if (row || strcmp(name, "alloca") != 0)
        return row;
    return find_row(intrinsic_rows, COUNT_OF(intrinsic_rows), name);
}

const CType *builtin_library_type(Sema *sema, const char *name) {
    const BuiltinRow *row = find_library_row(name);
    return row ? row_type(sema, row) : NULL;
}

Expr *builtin_library_function(Sema *sema, const Name *name, SourceLoc loc) {
    const char *plain = after_prefix(name->text);
    const BuiltinRow *row = plain ? find_library_row(plain) : NULL;
    if (!row)
        return NULL;
    const CType *type = row_type(sema, row);
    Decl *decl = decl_implicit_function(sema, name_of(sema->ctx->names, plain), type, loc);
    Expr *function = expr_of_decl(sema, decl, loc);
    function->type = type;
    function->is_explicit = true;
    return function;
}

static bool is_passed_alike(const CType *a, const CType *b) {
    return (a->kind == CTYPE_POINTER && b->kind == CTYPE_POINTER) ||
           ctype_compatible_unqualified(a, b) ||
           (ctype_is_integer(a) && ctype_is_integer(b) && ctype_size(a) == ctype_size(b) &&
            ctype_is_signed(a) == ctype_is_signed(b));
}

static bool matches_library(const CType *declared, const CType *known) {
    if (!is_passed_alike(declared->base, known->base) || declared->base_pcs)
        return false;
    if (!declared->has_prototype)
        return true;
    if (declared->count != known->count || declared->is_variadic != known->is_variadic)
        return false;
    for (uint32_t i = 0; i < known->count; i++)
        if (!is_passed_alike(declared->params[i], known->params[i]))
            return false;
    return true;
}

// The format is the last parameter before the `...`.
static void learn_format(Sema *sema, Decl *function, const CType *known) {
    if (!known->is_variadic || function->extras->format_kind)
        return;
    DeclExtras *extras = attribute_own_extras(sema, &function->extras);
    extras->format_kind = strstr(function->name->text, "scanf") ? FORMAT_SCANF : FORMAT_PRINTF;
    extras->format_index = (uint8_t)known->count;
    extras->format_first = (uint8_t)(known->count + 1);
}

Builtin builtin_recognise(Sema *sema, Decl *function, bool by_prefix, uint32_t argument_count,
                          const CType **type) {
    bool may_be_library = library_is_known(sema->ctx, function->name->text) && !function->body &&
                          function->linkage == C_LINKAGE_EXTERNAL && !function->extras->asm_label;
    if (!by_prefix && !may_be_library)
        return BUILTIN_NONE;
    if (!function->is_library_known) {
        function->is_library_known = true;
        function->library = find_library_row(function->name->text);
    }
    if (!function->library)
        return BUILTIN_NONE;
    const CType *known = row_type(sema, function->library);
    bool has_enough =
        known->is_variadic ? argument_count >= known->count : argument_count == known->count;
    if (!has_enough || !matches_library(*type, known))
        return BUILTIN_NONE;
    if (!(*type)->has_prototype)
        *type = known;
    if (known->is_noreturn && may_be_library)
        function->attrs |= ATTR_NORETURN;
    learn_format(sema, function, known);
    return function->library->id;
}

// ---- Calls ----

bool builtin_is_intrinsic(const char *name) {
    const char *plain = after_prefix(name);
    if (!plain)
        return builtin_is_atomic(name);
    return find_row(intrinsic_rows, COUNT_OF(intrinsic_rows), plain) || builtin_is_generic(plain);
}

bool builtin_exists(const char *name) {
    const char *plain = after_prefix(name);
    return builtin_is_intrinsic(name) || find_library_row(plain ? plain : name);
}

static Expr *call_intrinsic(Sema *sema, const BuiltinRow *row, const char *name,
                            Arguments arguments) {
    const CType *type = row_type(sema, row);
    if (!expr_convert_arguments(sema, type, name, arguments))
        return expr_invalid(sema, arguments.loc);
    return expr_call_node(sema, NULL, row->id, type->base, arguments);
}

Expr *builtin_call(Sema *sema, const Name *name, Arguments arguments) {
    const char *plain = after_prefix(name->text);
    if (!plain)
        return builtin_atomic_call(sema, name, arguments);
    const BuiltinRow *row = find_row(intrinsic_rows, COUNT_OF(intrinsic_rows), plain);
    Expr *result = row ? call_intrinsic(sema, row, name->text, arguments)
                       : builtin_generic_call(sema, name->text, plain, arguments);
    result->is_from_builtin = true;
    return result;
}
