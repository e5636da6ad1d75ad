// Finds which directive a line holds, and runs the conditionals (C17 6.10.1) and the small ones.
#include <string.h>

#include "cc/front/lex/characters.h"
#include "cc/front/lex/literal.h"
#include "cc/front/pp/state.h"

typedef enum {
    UNKNOWN,
    IF,
    IFDEF,
    IFNDEF,
    ELIF,
    ELIFDEF,
    ELIFNDEF,
    ELSE,
    ENDIF,
    DEFINE,
    UNDEF,
    INCLUDE,
    INCLUDE_NEXT,
    EMBED,
    LINE,
    ERROR,
    WARNING,
    PRAGMA,
    IDENT,
    SCCS,
    DIRECTIVE_COUNT
} Directive;

static const char *const directive_names[DIRECTIVE_COUNT] = {
    [IF] = "if",           [IFDEF] = "ifdef",     [IFNDEF] = "ifndef",
    [ELIF] = "elif",       [ELIFDEF] = "elifdef", [ELIFNDEF] = "elifndef",
    [ELSE] = "else",       [ENDIF] = "endif",     [DEFINE] = "define",
    [UNDEF] = "undef",     [INCLUDE] = "include", [INCLUDE_NEXT] = "include_next",
    [EMBED] = "embed",     [LINE] = "line",       [ERROR] = "error",
    [WARNING] = "warning", [PRAGMA] = "pragma",   [IDENT] = "ident",
    [SCCS] = "sccs"};

void directive_init(Preprocessor *pp) {
    for (unsigned i = IF; i < DIRECTIVE_COUNT; i++) {
        const Name *name = name_of(pp->ctx->names, directive_names[i]);
        map_slot(pp->arena, &pp->directives, name->id)->number = i;
    }
}

static Directive directive_of(const Preprocessor *pp, Token token) {
    if (token.kind != TOKEN_IDENTIFIER)
        return UNKNOWN;
    const MapValue *value = map_find(&pp->directives, token.name->id);
    return value ? (Directive)value->number : UNKNOWN;
}

static void expect_end(Preprocessor *pp, Warning warning, const char *directive) {
    if (lexer_peek(&pp->lexer) != '\n' && !pp->options->assembler)
        diag_warning(pp->diag, warning, lexer_location(&pp->lexer),
                     "extra tokens at the end of #%s", directive);
}

void directive_expect_end(Preprocessor *pp, const char *directive) {
    expect_end(pp, WARN_NONCONFORMING, directive);
}

// The X of a line that is only `!defined X` or `!defined(X)`.
static const Name *negated_macro(const Preprocessor *pp) {
    Lexer ahead = pp->lexer;
    ahead.diag = NULL;
    if (lexer_next(&ahead).kind != TOKEN_BANG || lexer_next(&ahead).name != pp->defined)
        return NULL;
    Token name = lexer_next(&ahead);
    if (name.kind == TOKEN_LPAREN) {
        name = lexer_next(&ahead);
        if (lexer_next(&ahead).kind != TOKEN_RPAREN)
            return NULL;
    }
    return name.kind == TOKEN_IDENTIFIER && lexer_peek(&ahead) == '\n' ? name.name : NULL;
}

// Reads the test of an #if or #elif of any kind. If `guard` is given, it is set to the macro whose
// absence is all that is tested.
static bool read_test(Preprocessor *pp, Directive directive, const Name **guard) {
    if (directive == IF || directive == ELIF) {
        if (guard)
            *guard = negated_macro(pp);
        bool holds = condition_evaluate(pp, TOKEN_LINE_END) != 0;
        expand_abandon(pp);
        return holds;
    }
    Token name;
    if (!macro_read_name(pp, &name))
        return false;
    directive_expect_end(pp, directive_names[directive]);
    if (guard && directive == IFNDEF)
        *guard = name.name;
    return macro_is_defined(pp, name.name) == (directive == IFDEF || directive == ELIFDEF);
}

static void end_condition(Preprocessor *pp) {
    const Name *guard = vec_pop(&pp->conditions).guard;
    expect_end(pp, WARN_ENDIF_LABELS, "endif");
    if (!guard)
        return;
    Lexer ahead = pp->lexer;
    ahead.diag = NULL;
    ahead.in_directive = false;
    if (lexer_peek(&ahead) == '\0')
        vec_last(&pp->files).found.header->guard = guard;
}

// An #elif, #else or #endif of the innermost condition. Says whether the lines after it are kept.
static bool continue_condition(Preprocessor *pp, Directive directive, SourceLoc loc) {
    if (directive == ENDIF) {
        end_condition(pp);
        return true;
    }
    Condition *condition = &vec_last(&pp->conditions);
    condition->guard = NULL;
    if (condition->else_loc) {
        diag_error(pp->diag, loc, "#%s after #else", directive_names[directive]);
        diag_note(pp->diag, condition->else_loc, "the #else is here");
    }
    if (directive == ELSE) {
        condition->else_loc = loc;
        expect_end(pp, WARN_ENDIF_LABELS, "else");
    }
    if (condition->was_taken)
        return false;
    return condition->was_taken = directive == ELSE || read_test(pp, directive, NULL);
}

// Skips to the directive that ends a false group, and runs that.
static void skip_group(Preprocessor *pp) {
    for (uint32_t depth = 0;;) {
        lexer_skip_line(&pp->lexer);
        if (!lexer_skip_to_directive(&pp->lexer))
            return;
        pp->condition_tokens++;
        Token name = lexer_next(&pp->lexer);
        Directive directive = directive_of(pp, name);
        if (directive >= IF && directive <= IFNDEF)
            depth++;
        else if (directive == ENDIF && depth > 0)
            depth--;
        else if (directive >= ELIF && directive <= ENDIF && depth == 0 &&
                 continue_condition(pp, directive, name.loc))
            return;
    }
}

static void conditional(Preprocessor *pp, Directive directive, SourceLoc hash, SourceLoc loc) {
    const OpenFile *file = &vec_last(&pp->files);
    bool is_kept = true;
    if (directive <= IFNDEF) {
        Condition condition = {.loc = loc};
        is_kept = read_test(pp, directive, hash == file->first_loc ? &condition.guard : NULL);
        condition.was_taken = is_kept;
        vec_push(pp->arena, &pp->conditions, condition);
    } else if (pp->conditions.count == file->outer_conditions) {
        diag_error(pp->diag, loc, "#%s without #if", directive_names[directive]);
    } else {
        is_kept = continue_condition(pp, directive, loc);
    }
    const char *start = pp->lexer.at;
    if (!is_kept)
        skip_group(pp);
    pp->skipped_bytes += (uint64_t)(pp->lexer.at - start);
}

static bool read_line_number(Token token, uint32_t *line) {
    if (token.kind != TOKEN_NUMBER)
        return false;
    uint64_t value = 0;
    for (const char *at = token.name->text; *at; at++) {
        if (*at == '\'')
            continue;
        value = value * 10 + digit_value(*at);
        if (!is_digit(*at) || value > UINT32_MAX)
            return false;
    }
    *line = (uint32_t)value;
    return true;
}

// #line, or the `# 12 "file" 3` of -E output, whose flag 3 marks a system header.
static void line_directive(Preprocessor *pp, Token number, bool is_marker) {
    SourceManager *sources = pp->diag->sources;
    SourceLoc here = lexer_location(&pp->lexer);
    const char *path = source_position(sources, here).path;
    bool is_system = source_in_system_header(sources, here);
    uint32_t line = 0;
    bool is_valid = read_line_number(number, &line);
    Token token = is_valid ? expand_next(pp) : number;
    if (is_valid && token.kind == TOKEN_STRING && token.name->text[0] == '"') {
        path = literal_string(pp->diag, pp->arena, &token, 1).bytes;
        is_system &= !is_marker;
        while ((token = expand_next(pp)).kind == TOKEN_NUMBER && is_marker)
            is_system |= strcmp(token.name->text, "3") == 0;
        if (!ends_input(token))
            diag_warning(pp->diag, WARN_NONCONFORMING, token.loc,
                         "extra tokens at the end of #line");
    } else if (!is_valid || !ends_input(token)) {
        pp_expected(pp, token, is_valid ? "a file name in quotes" : "a line number");
        is_valid = false;
    }
    expand_abandon(pp);
    lexer_skip_line(&pp->lexer);
    SourceLoc next_line = lexer_location(&pp->lexer) + 1;
    if (is_valid && pp->lexer.at + 1 < pp->lexer.end) {
        source_mark_line(sources, next_line, path, line, is_system);
        print_file_change(pp, FILE_RENAMED, next_line);
    }
}

static void message_directive(Preprocessor *pp, Token name, bool is_error) {
    Buffer text = {0};
    for (Token token = name; !ends_input(token); token = lexer_next(&pp->lexer))
        buffer_printf(&text, "%s%s", text.size && token.flags & SPACING ? " " : "",
                      token_text(&token));
    if (is_error)
        diag_error(pp->diag, name.loc, "#%s", text.data);
    else
        diag_warning(pp->diag, WARN_CPP, name.loc, "#%s", text.data);
    buffer_free(&text);
}

static void unknown_directive(Preprocessor *pp, Token name) {
    Suggestion suggestion = {.typed = token_text(&name)};
    for (unsigned i = IF; i < DIRECTIVE_COUNT; i++)
        suggestion_offer(&suggestion, directive_names[i]);
    if (strcmp(suggestion.typed, "elseif") == 0)
        suggestion.best = "elif";
    if (suggestion.best)
        diag_error(pp->diag, name.loc, "unknown directive '#%s'; did you mean '#%s'?",
                   suggestion.typed, suggestion.best);
    else
        diag_error(pp->diag, name.loc, "unknown directive '#%s'", suggestion.typed);
}

static void dispatch(Preprocessor *pp, Directive directive, Token hash, Token name) {
    switch (directive) {
    case DEFINE: macro_define(pp); break;
    case UNDEF: macro_undefine(pp); break;
    case INCLUDE:
    case INCLUDE_NEXT: include_directive(pp, directive == INCLUDE_NEXT); break;
    case EMBED: embed_directive(pp); break;
    case LINE: line_directive(pp, expand_next(pp), false); break;
    case ERROR:
    case WARNING: message_directive(pp, name, directive == ERROR); break;
    case PRAGMA: pragma_directive(pp, hash.loc); break;
    case IDENT:
    case SCCS: break; // a comment for the object file
    case UNKNOWN:
        if (name.kind == TOKEN_NUMBER)
            line_directive(pp, name, true);
        else if (!ends_input(name))
            unknown_directive(pp, name);
        break;
    default: conditional(pp, directive, hash.loc, name.loc);
    }
}

bool directive_run(Preprocessor *pp, Token hash) {
    Lexer *lexer = &pp->lexer;
    const char *after_hash = lexer->at;
    lexer->in_directive = true;
    Token name = lexer_next(lexer);
    Directive directive = directive_of(pp, name);
    if (directive == UNKNOWN && pp->options->assembler && !ends_input(name)) {
        lexer->at = after_hash;
        lexer->in_directive = false;
        return false;
    }
    pp->pending_spacing = 0;
    dispatch(pp, directive, hash, name);
    if (lexer->in_directive) // not so if a file has been entered or has ended
        lexer_skip_line(lexer);
    lexer->in_directive = false;
    return true;
}
