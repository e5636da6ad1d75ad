// #pragma and _Pragma (C17 6.10.6, 6.10.9). A table says which pragmas are run here, which go to
// the parser as tokens, and which are known to be safe to ignore.
#include <string.h>

#include "cc/front/lex/literal.h"
#include "cc/front/pp/state.h"

// What follows a pragma's name.
typedef struct {
    SourceLoc loc;
    const Token *tokens;
    uint32_t count;
} Operands;

// The operands' one string, which may be in several parts and in parentheses; else NULL.
static const char *string_operand(Preprocessor *pp, Operands operands) {
    const Token *tokens = operands.tokens;
    uint32_t count = operands.count;
    if (count > 2 && tokens[0].kind == TOKEN_LPAREN && tokens[count - 1].kind == TOKEN_RPAREN) {
        tokens++;
        count -= 2;
    }
    bool is_string = count > 0;
    for (uint32_t i = 0; i < count; i++)
        is_string &= tokens[i].kind == TOKEN_STRING && tokens[i].name->text[0] == '"';
    if (is_string)
        return literal_string(pp->diag, pp->arena, tokens, count).bytes;
    diag_warning(pp->diag, WARN_PRAGMAS, operands.loc,
                 "this pragma needs a string, and is ignored");
    return NULL;
}

static void once(Preprocessor *pp, Operands operands) {
    (void)operands;
    Header *header = vec_last(&pp->files).found.header;
    if (!header->is_once)
        vec_push(pp->arena, &pp->once_headers, header);
    header->is_once = true;
}

static void push_macro(Preprocessor *pp, Operands operands) {
    const char *text = string_operand(pp, operands);
    if (!text)
        return;
    const Name *name = name_of(pp->ctx->names, text);
    vec_push(pp->arena, &pp->pushed_macros, (PushedMacro){name, macro_find(pp, name)});
}

static void pop_macro(Preprocessor *pp, Operands operands) {
    const char *text = string_operand(pp, operands);
    for (uint32_t i = pp->pushed_macros.count; text && i-- > 0;) {
        PushedMacro *pushed = &pp->pushed_macros.items[i];
        if (strcmp(pushed->name->text, text) == 0) {
            macro_set(pp, pushed->name, pushed->macro);
            memmove(pushed, pushed + 1, (--pp->pushed_macros.count - i) * sizeof *pushed);
            return;
        }
    }
}

static void system_header(Preprocessor *pp, Operands operands) {
    if (pp->files.count == 1) {
        diag_warning(pp->diag, WARN_GENERAL, operands.loc,
                     "'#pragma GCC system_header' is ignored in the main file");
        return;
    }
    SourceLoc here = lexer_location(&pp->lexer);
    SourcePosition position = source_position(pp->diag->sources, here);
    source_mark_line(pp->diag->sources, here, position.path, position.line, true);
    vec_last(&pp->files).found.is_system = true;
    print_file_change(pp, FILE_RENAMED, here);
}

// As in GCC, a macro that was defined before the name was poisoned may still use it.
static bool report_poisoned(Preprocessor *pp, Token *token) {
    const SourceManager *sources = pp->diag->sources;
    SourceLoc poisoned_at = macro_find(pp, token->name)->name_loc;
    if (!source_precedes(sources, source_spelling(sources, token->loc), poisoned_at)) {
        diag_error(pp->diag, token->loc, "use of the poisoned name '%s'", token->name->text);
        diag_note(pp->diag, poisoned_at, "it is poisoned here");
    }
    token->flags |= TOKEN_NO_EXPAND;
    return true;
}

static void poison(Preprocessor *pp, Operands operands) {
    for (uint32_t i = 0; i < operands.count; i++) {
        Token name = operands.tokens[i];
        if (name.kind != TOKEN_IDENTIFIER) {
            pp_expected(pp, name, "a name to poison");
            return;
        }
        Macro *macro = NEW(pp->arena, Macro);
        *macro = (Macro){name.name, report_poisoned, .name_loc = name.loc, .is_poisoned = true};
        macro_set(pp, name.name, macro);
    }
}

static void warning(Preprocessor *pp, Operands operands) {
    const char *text = string_operand(pp, operands);
    if (text)
        diag_warning(pp->diag, WARN_GENERAL, operands.loc, "%s", text);
}

static void error(Preprocessor *pp, Operands operands) {
    const char *text = string_operand(pp, operands);
    diag_error(pp->diag, operands.loc, "%s", text ? text : "#pragma GCC error");
}

static void remark(Diagnostics *diag, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);

static void remark(Diagnostics *diag, SourceLoc loc, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_report(diag, SEVERITY_REMARK, WARN_GENERAL, loc, (SourceRange){0}, format, args);
    va_end(args);
}

static void message(Preprocessor *pp, Operands operands) {
    const char *text = pp->printer ? NULL : string_operand(pp, operands);
    if (text)
        remark(pp->diag, operands.loc, "#pragma message: %s", text);
}

static void diagnostic(Preprocessor *pp, Operands operands) {
    static const char *const actions[] = {
        [DIAG_IGNORED] = "ignored", [DIAG_WARNING] = "warning", [DIAG_ERROR] = "error"};
    // In a macro, the arguments that came before the pragma are written after it.
    SourceLoc from = operands.loc;
    if (source_precedes(pp->diag->sources, from, pp->last_loc) && !source_in_macro(pp->last_loc))
        from = pp->last_loc + 1;
    const char *verb = operands.count ? token_text(operands.tokens) : "";
    size_t action = 0;
    while (action < COUNT_OF(actions) && strcmp(verb, actions[action]) != 0)
        action++;
    if (strcmp(verb, "push") == 0) {
        diag_pragma_push(pp->diag);
    } else if (strcmp(verb, "pop") == 0) {
        diag_pragma_pop(pp->diag, from);
    } else if (action < COUNT_OF(actions)) {
        const char *flag =
            string_operand(pp, (Operands){operands.loc, operands.tokens + 1, operands.count - 1});
        if (flag && (strncmp(flag, "-W", 2) != 0 ||
                     !diag_pragma_set(pp->diag, from, flag + 2, (DiagAction)action)))
            diag_warning(pp->diag, WARN_PRAGMAS, operands.tokens[1].loc,
                         "'%s' is not a warning option", flag);
    } else if (strcmp(verb, "ignored_attributes") != 0) {
        diag_warning(pp->diag, WARN_PRAGMAS, operands.loc,
                     "expected 'push', 'pop', 'ignored', 'warning' or 'error' after 'diagnostic'");
    }
}

// For the pragmas whose neglect would change what the program does.
static void unsupported(Preprocessor *pp, Operands operands) {
    if (!pp->printer && !(operands.count && strcmp(token_text(operands.tokens), "default") == 0))
        diag_error(pp->diag, operands.loc, "'#pragma scalar_storage_order' is not supported");
}

typedef struct {
    const char *space, *name; // with no name, the row is for the whole space
    void (*run)(Preprocessor *pp, Operands operands);
    PragmaKind kind;  // if it goes to the parser
    bool expands;     // macros in its operands
    bool is_consumed; // and so is left out of -E output
} Pragma;

static const Pragma pragmas[] = {
    {NULL, "push_macro", push_macro, .is_consumed = true},
    {NULL, "pop_macro", pop_macro, .is_consumed = true},
    {NULL, "once", once, .is_consumed = true},
    {NULL, "message", message, .expands = true},
    {NULL, "pack", .kind = PRAGMA_PACK},
    {NULL, "weak", .kind = PRAGMA_WEAK},
    {NULL, "redefine_extname", .kind = PRAGMA_REDEFINE_EXTNAME, .expands = true},
    {NULL, "scalar_storage_order", .run = unsupported},
    {NULL, "region", .run = NULL},
    {NULL, "endregion", .run = NULL},
    {"GCC", "diagnostic", .run = diagnostic},
    {"GCC", "system_header", system_header, .is_consumed = true},
    {"GCC", "poison", poison, .is_consumed = true},
    {"GCC", "warning", warning, .is_consumed = true},
    {"GCC", "error", error, .is_consumed = true},
    {"GCC", "unroll", .kind = PRAGMA_UNROLL, .expands = true},
    {"GCC", "ivdep", .kind = PRAGMA_IVDEP},
    {"GCC", "novector", .kind = PRAGMA_NOVECTOR},
    {"GCC", "target", .kind = PRAGMA_TARGET},
    {"GCC", "optimize", .kind = PRAGMA_OPTIMIZE},
    {"GCC", "push_options", .kind = PRAGMA_PUSH_OPTIONS},
    {"GCC", "pop_options", .kind = PRAGMA_POP_OPTIONS},
    {"GCC", "reset_options", .kind = PRAGMA_RESET_OPTIONS},
    {"GCC", "visibility", .run = NULL},
    {"GCC", "dependency", .is_consumed = true},
    {"mcc", .kind = PRAGMA_MCC},
    {"clang", .run = NULL},
};

static bool is_word(const TokenVec *line, uint32_t index, const char *word) {
    return index < line->count && line->items[index].kind == TOKEN_IDENTIFIER &&
           strcmp(line->items[index].name->text, word) == 0;
}

static const Pragma *find_pragma(const TokenVec *line) {
    for (const Pragma *row = pragmas; row < pragmas + COUNT_OF(pragmas); row++)
        if ((!row->space || is_word(line, 0, row->space)) &&
            (!row->name || is_word(line, row->space != NULL, row->name)))
            return row;
    return NULL;
}

static void hand_on(Preprocessor *pp, PragmaKind kind, Operands operands) {
    TokenVec out = list_take(pp);
    vec_push(pp->arena, &out, (Token){TOKEN_PRAGMA, 0, (uint16_t)kind, operands.loc, NULL});
    for (uint32_t i = 0; i < operands.count; i++) {
        vec_push(pp->arena, &out, operands.tokens[i]);
        vec_last(&out).flags |= TOKEN_NO_EXPAND;
    }
    vec_push(pp->arena, &out, (Token){.kind = TOKEN_PRAGMA_END, .loc = operands.loc});
    expand_push(pp, out);
}

static void expand_operands(Preprocessor *pp, TokenVec *line, uint32_t words) {
    TokenVec expanded = list_take(pp);
    for (uint32_t i = 0; i < words; i++)
        vec_push(pp->arena, &expanded, line->items[i]);
    expand_list(pp, line->items + words, line->count - words, &expanded);
    list_recycle(pp, *line);
    *line = expanded;
}

// Runs the pragma in what is left of the lexer's line. With `is_operator` its text has no
// locations of its own.
static void run_pragma(Preprocessor *pp, Lexer *lexer, SourceLoc loc, bool is_operator) {
    TokenVec line = list_take(pp);
    for (Token token; !ends_input(token = lexer_next(lexer));) {
        token.loc = is_operator ? loc : token.loc;
        vec_push(pp->arena, &line, token);
    }
    const Pragma *pragma = find_pragma(&line);
    if (pragma) {
        uint32_t words = pragma->space && pragma->name ? 2 : 1;
        if (pragma->expands)
            expand_operands(pp, &line, words);
        Operands operands = {line.items[words - 1].loc, line.items + words, line.count - words};
        if (pragma->run)
            pragma->run(pp, operands);
        if (pragma->kind != PRAGMA_OTHER && !pp->printer)
            hand_on(pp, pragma->kind, operands);
    } else if (line.count && !pp->printer) {
        Buffer text = {0};
        substitute_spell(&text, line.items, MIN(line.count, 2));
        diag_warning(pp->diag, WARN_UNKNOWN_PRAGMAS, line.items[0].loc, "ignoring '#pragma %s'",
                     text.data);
        buffer_free(&text);
    }
    if (pp->printer && !(pragma && pragma->is_consumed))
        hand_on(pp, PRAGMA_OTHER, (Operands){loc, line.items, line.count});
    list_recycle(pp, line);
}

void pragma_directive(Preprocessor *pp, SourceLoc loc) {
    run_pragma(pp, &pp->lexer, loc, false);
}

// In a macro's argument it waits until the argument is in place, so that pragmas run in order.
bool pragma_operator(Preprocessor *pp, Token *token) {
    if (pp->nesting > 1 || pp->lexer.in_directive)
        return true;
    Token string;
    if (expand_next(pp).kind != TOKEN_LPAREN || (string = expand_next(pp)).kind != TOKEN_STRING ||
        expand_next(pp).kind != TOKEN_RPAREN) {
        diag_error(pp->diag, token->loc, "'_Pragma' takes one string in parentheses");
        return false;
    }
    Buffer text = {0};
    const char *end = string.name->text + string.name->length - 1;
    for (const char *at = strchr(string.name->text, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
        buffer_char(&text, *at);
    }
    buffer_text(&text, "\n\n");
    Lexer lexer = pp_line_lexer(pp, text.data, text.size, 0);
    run_pragma(pp, &lexer, token->loc, true);
    buffer_free(&text);
    return false;
}
