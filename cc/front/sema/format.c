// -Wformat: checks the arguments of printf- and scanf-like calls against a literal format. As in
// GCC, a difference only of sign is no fault, but `int` for `long` is.
#include <string.h>

#include "cc/front/sema/attribute.h"
#include "cc/front/sema/warn.h"

typedef struct {
    Sema *sema;
    const Expr *format;
    Arguments arguments;
    uint32_t next;      // the argument that the next conversion takes
    bool has_arguments; // false if they come in a va_list
    bool is_scanf;
    const char *start, *at; // within the conversion being read
} FormatCheck;

typedef struct {
    const char *text;
    CTypeKind integer;
} LengthModifier;

static const LengthModifier modifiers[] = {
    {"hh", CTYPE_SCHAR},    {"h", CTYPE_SHORT}, {"ll", CTYPE_LONG_LONG}, {"l", CTYPE_LONG},
    {"j", CTYPE_LONG_LONG}, {"z", CTYPE_INT},   {"t", CTYPE_INT},        {"L", CTYPE_LONG_LONG},
    {"q", CTYPE_LONG_LONG}, {"", CTYPE_INT},
};

static CTypeKind signless_kind(const CType *type) {
    unsigned kind = ctype_underlying(type)->kind;
    if (kind < CTYPE_CHAR || kind > CTYPE_ULONG_LONG)
        return (CTypeKind)kind;
    return (CTypeKind)(CTYPE_SCHAR + (MAX(kind, CTYPE_SCHAR) - CTYPE_SCHAR) / 2 * 2);
}

static bool matches(const CType *given, const CType *wanted) {
    if (wanted->kind != CTYPE_POINTER)
        return signless_kind(given) == signless_kind(wanted);
    return given->kind == CTYPE_POINTER &&
           (wanted->base->kind == CTYPE_VOID || matches(given->base, wanted->base));
}

static const char *advice(const FormatCheck *check, const CType *given) {
    char conversion = check->at[-1];
    if (check->is_scanf || !ctype_is_integer(given) || !strchr("diouxX", conversion))
        return "";
    CTypeKind kind = signless_kind(given);
    const char *modifier = kind == CTYPE_LONG ? "l" : kind == CTYPE_LONG_LONG ? "ll" : "";
    if (!ctype_is_signed(given) && strchr("di", conversion))
        conversion = 'u';
    return arena_printf(check->sema->arena, "; did you mean '%%%s%c'?", modifier, conversion);
}

static void take_argument(FormatCheck *check, const CType *wanted) {
    Sema *sema = check->sema;
    int length = (int)(check->at - check->start);
    if (!check->has_arguments)
        return;
    if (check->next >= check->arguments.count) {
        expr_warning(sema, WARN_FORMAT, check->format, "'%.*s' has no argument; it needs %s",
                     length, check->start, sema_type_text(sema, wanted));
        check->has_arguments = false;
        return;
    }
    const Expr *argument = check->arguments.args[check->next++];
    if (!matches(argument->type, wanted))
        expr_warning(sema, WARN_FORMAT, argument, "'%.*s' needs %s, but the argument is %s%s",
                     length, check->start, sema_type_text(sema, wanted),
                     sema_type_text(sema, expr_as_written(argument)->type),
                     advice(check, argument->type));
}

static void read_count(FormatCheck *check) {
    if (*check->at == '*' && !check->is_scanf) {
        check->at++;
        take_argument(check, sema_basic(check->sema, CTYPE_INT));
    }
    check->at += strspn(check->at, "0123456789");
}

static const LengthModifier *read_modifier(FormatCheck *check) {
    const LengthModifier *modifier = modifiers;
    while (strncmp(check->at, modifier->text, strlen(modifier->text)) != 0)
        modifier++;
    check->at += strlen(modifier->text);
    return modifier;
}

// The type of the argument, or NULL if the conversion is unknown.
static const CType *wanted_type(const FormatCheck *check, const LengthModifier *modifier,
                                char conversion) {
    Sema *sema = check->sema;
    bool is_pointer = check->is_scanf || conversion == 'n';
    bool is_long = modifier->integer == CTYPE_LONG || conversion == 'C' || conversion == 'S';
    const CType *type;
    if (strchr("diouxXbn", conversion)) {
        unsigned kind = is_pointer ? modifier->integer : MAX(modifier->integer, CTYPE_INT);
        type = sema_basic(sema, (CTypeKind)(kind + !strchr("din", conversion)));
    } else if (strchr("aAeEfFgG", conversion)) {
        type = sema_basic(sema, modifier->text[0] == 'L' ? CTYPE_LONG_DOUBLE
                                : is_pointer && !is_long ? CTYPE_FLOAT
                                                         : CTYPE_DOUBLE);
    } else if (strchr(check->is_scanf ? "cCsS[" : "cCsS", conversion)) {
        is_pointer |= conversion == 's' || conversion == 'S';
        type = is_long ? sema->types->wchar_type
                       : sema_basic(sema, is_pointer ? CTYPE_CHAR : CTYPE_INT);
    } else if (conversion == 'p') {
        type = sema->types->void_pointer;
    } else {
        return NULL;
    }
    return is_pointer ? ctype_pointer(sema->types, type) : type;
}

static void skip_scan_set(FormatCheck *check) {
    check->at += *check->at == '^';
    check->at += *check->at == ']';
    check->at += strcspn(check->at, "]");
    check->at += *check->at == ']';
}

// False if nothing after it can be checked.
static bool check_conversion(FormatCheck *check) {
    check->at = check->start + 1;
    if (check->at[strspn(check->at, "0123456789")] == '$')
        return false;
    bool is_suppressed = check->is_scanf && *check->at == '*';
    check->at += strspn(check->at, check->is_scanf ? "*'" : "-+ #0'");
    read_count(check);
    if (*check->at == '.' && !check->is_scanf) {
        check->at++;
        read_count(check);
    }
    if (*check->at == 'm' && check->is_scanf)
        return false;
    const LengthModifier *modifier = read_modifier(check);
    char conversion = *check->at;
    check->at += conversion != '\0';
    if (conversion == '%' || conversion == 'm')
        return true;
    const CType *wanted = conversion ? wanted_type(check, modifier, conversion) : NULL;
    if (!wanted) {
        expr_warning(check->sema, WARN_FORMAT, check->format, "%s conversion '%.*s' in the format",
                     conversion ? "unknown" : "incomplete",
                     (int)(check->at - check->start) - (conversion == '\n'), check->start);
        return false;
    }
    if (conversion == '[')
        skip_scan_set(check);
    if (!is_suppressed)
        take_argument(check, wanted);
    return true;
}

void warn_format(Sema *sema, const Decl *function, Arguments arguments) {
    const DeclExtras *extras = function->extras;
    if (extras->format_index == 0 || extras->format_index > arguments.count)
        return;
    const Expr *format = arguments.args[extras->format_index - 1];
    while (format->kind == EXPR_CONVERT || format->kind == EXPR_ADDRESS)
        format = format->a;
    if (format->kind != EXPR_STRING || format->string->align != 1 ||
        !diag_enabled(sema->diag, WARN_FORMAT, format->loc))
        return;
    FormatCheck check = {.sema = sema, .format = format, .arguments = arguments};
    check.has_arguments = extras->format_first != 0;
    check.next = extras->format_first - 1U;
    check.is_scanf = extras->format_kind == FORMAT_SCANF;
    check.at = (const char *)format->string->bytes;
    while ((check.start = strchr(check.at, '%')) != NULL)
        if (!check_conversion(&check))
            return;
    if (check.has_arguments && check.next < arguments.count)
        expr_warning(sema, WARN_FORMAT_EXTRA_ARGS, arguments.args[check.next],
                     "the format does not use this argument");
}
