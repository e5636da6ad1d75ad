// The parser's entry point, its view of the tokens, and its recovery from syntax errors.
#include "cc/front/parse/parser.h"

#include <string.h>

#include "cc/front/sema/builtin.h"

typedef enum { IN_ANY, IN_GNU, IN_C99, IN_C99_OR_GNU, IN_C23, IN_C23_OR_GNU } Dialect;

static const struct {
    const char *spelling;
    Keyword keyword;
    Dialect dialect;
} spellings[] = {
#define KEYWORD(id, spelling, dialect, class) SPELLING(id, spelling, dialect)
#define SPELLING(id, spelling, dialect) {spelling, KEYWORD_##id, IN_##dialect},
#include "cc/front/parse/keywords.def"
#undef KEYWORD
#undef SPELLING
};

static bool is_in_dialect(const LanguageOptions *options, Dialect dialect) {
    switch (dialect) {
    case IN_GNU: return options->gnu;
    case IN_C99: return options->standard >= STD_C99;
    case IN_C99_OR_GNU: return options->standard >= STD_C99 || options->gnu;
    case IN_C23: return options->standard >= STD_C23;
    case IN_C23_OR_GNU: return options->standard >= STD_C23 || options->gnu;
    default: return true;
    }
}

static void add_keywords(Parser *parser) {
    Sema *sema = parser->sema;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!is_in_dialect(sema->options, spellings[i].dialect))
            continue;
        const Name *name = name_of(sema->ctx->names, spellings[i].spelling);
        vec_extend(sema->arena, &parser->keywords, name->id + 1);
        parser->keywords.items[name->id] = (uint8_t)spellings[i].keyword;
    }
}

static Token fetch(Parser *parser) {
    for (;;) {
        Token token = pp_next(parser->sema->pp);
        if (token.kind == TOKEN_IDENTIFIER) {
            uint32_t id = token.name->id;
            token.detail = id < parser->keywords.count ? parser->keywords.items[id] : KEYWORD_NONE;
        } else if (token.kind == TOKEN_PRAGMA && parse_free_pragma(parser, &token)) {
            continue;
        }
        return token;
    }
}

void parser_advance(Parser *parser) {
    Brackets *open = &parser->open;
    switch (parser->token.kind) {
    case TOKEN_EOF: return;
    case TOKEN_LBRACE: open->braces++; break;
    case TOKEN_RBRACE: open->braces -= open->braces > 0; break;
    case TOKEN_LPAREN: open->parentheses++; break;
    case TOKEN_RPAREN: open->parentheses -= open->parentheses > 0; break;
    default: break;
    }
    parser->previous = parser->token.loc;
    parser->previous_kind = parser->token.kind;
    parser->previous_name = parser->token.name;
    if (parser->ahead_count == 0) {
        parser->token = fetch(parser);
        return;
    }
    parser->token = parser->ahead[0];
    parser->ahead[0] = parser->ahead[1];
    parser->ahead_count--;
}

const Token *parser_peek(Parser *parser, uint32_t distance) {
    if (parser_at(parser, TOKEN_EOF))
        return &parser->token;
    while (parser->ahead_count < distance)
        parser->ahead[parser->ahead_count++] = fetch(parser);
    return &parser->ahead[distance - 1];
}

void parser_unwind(Parser *parser) {
    if (parser->sema->muted)
        return;
    parser->sema->muted = true;
    parser->sema->function.has_skipped_text = true;
    parser->held = parser->token;
    parser->token.kind = TOKEN_EOF;
}

// Just past the previous token, if that can be pointed at.
static SourceLoc after_previous(const Parser *parser) {
    if (!parser->previous || parser->previous_kind == TOKEN_EMBED)
        return parser->token.loc;
    if (source_in_macro(parser->previous))
        return parser->previous;
    Token token = {.kind = parser->previous_kind, .name = parser->previous_name};
    const char *spelling = token_text(&token);
    size_t length = strlen(spelling);
    const char *text = source_text(parser->sema->diag->sources, parser->previous);
    return parser->previous + (strncmp(text, spelling, length) == 0 ? (uint32_t)length : 0);
}

static bool is_on_new_line(const Parser *parser) {
    SourceManager *sources = parser->sema->diag->sources;
    return parser_at(parser, TOKEN_EOF) || source_position(sources, parser->token.loc).line !=
                                               source_position(sources, parser->previous).line;
}

void parser_expected(Parser *parser, const char *what) {
    const Token *token = &parser->token;
    if (parser->sema->muted)
        return;
    if (token->kind == TOKEN_EOF)
        sema_error(parser->sema, after_previous(parser), "expected %s at the end of the file",
                   what);
    else if (token->kind > TOKEN_NUMBER && token->kind <= TOKEN_EMBED)
        sema_error(parser->sema, token->loc, "expected %s before %s", what,
                   token_kind_text((TokenKind)token->kind));
    else
        sema_error(parser->sema, token->loc, "expected %s before '%s'", what, token_text(token));
    parser_unwind(parser);
}

// Stops after a `;` or a block at the construct's own level, or before the `}` that encloses it.
// A `;` within parentheses may be that of a `for`, so counts only at the end of a line.
static void skip_construct(Parser *parser, Brackets open) {
    while (!parser_at(parser, TOKEN_EOF)) {
        TokenKind kind = (TokenKind)parser->token.kind;
        if (kind == TOKEN_RBRACE && open.braces > 0 && parser->open.braces <= open.braces)
            return;
        parser_advance(parser);
        if (parser->open.braces > open.braces || parser_at_keyword(parser, KEYWORD_ELSE))
            continue;
        if (kind == TOKEN_SEMICOLON &&
            (parser->open.parentheses <= open.parentheses || is_on_new_line(parser)))
            return;
        if (kind == TOKEN_RBRACE && is_on_new_line(parser))
            return;
    }
}

void parser_recover(Parser *parser, Brackets open) {
    if (!parser->sema->muted || parser->held.kind == TOKEN_EOF)
        return;
    parser->token = parser->held;
    skip_construct(parser, open);
    parser->open.parentheses = open.parentheses;
    parser->held = parser->token;
    parser->sema->muted = parser_at(parser, TOKEN_EOF);
}

bool parser_expect(Parser *parser, TokenKind kind) {
    if (parser_accept(parser, kind))
        return true;
    if (!parser->sema->muted)
        parser_expected(parser, arena_printf(parser->sema->arena, "'%s'", token_kind_text(kind)));
    return false;
}

SourceLoc parser_close(Parser *parser, TokenKind kind, SourceLoc open) {
    bool was_muted = parser->sema->muted;
    if (!parser_expect(parser, kind) && !was_muted)
        diag_note(parser->sema->diag, open, "to match this '%c'",
                  kind == TOKEN_RPAREN   ? '('
                  : kind == TOKEN_RBRACE ? '{'
                                         : '[');
    return parser->previous;
}

// If it was only forgotten, at the end of a line, carry on as if it were there.
void parser_expect_semicolon(Parser *parser, const char *after) {
    if (parser_accept(parser, TOKEN_SEMICOLON) || parser->sema->muted)
        return;
    sema_error(parser->sema, after_previous(parser), "expected ';' after %s", after);
    if (!is_on_new_line(parser) && !parser_at(parser, TOKEN_RBRACE))
        parser_unwind(parser);
}

bool parser_expect_name(Parser *parser, Token *name) {
    *name = parser->token;
    if (token_is_name(name))
        return parser_accept(parser, TOKEN_IDENTIFIER);
    parser_expected(parser, "a name");
    return false;
}

void parser_skip_brackets(Parser *parser) {
    uint32_t depth = 0;
    do {
        if (parser_at(parser, TOKEN_LPAREN) || parser_at(parser, TOKEN_LBRACE))
            depth++;
        else if (parser_at(parser, TOKEN_RPAREN) || parser_at(parser, TOKEN_RBRACE))
            depth--;
        parser_advance(parser);
    } while (depth > 0 && !parser_at(parser, TOKEN_EOF));
}

void parser_enter(Parser *parser) {
    if (++parser->nesting <= MAX_NESTING || parser_at(parser, TOKEN_EOF))
        return;
    limit_report(parser->sema->diag, parser->token.loc, LIMIT_NESTING);
    parser->token.kind = TOKEN_EOF;
    parser_unwind(parser);
}

static void parse_external_declaration(Parser *parser) {
    Sema *sema = parser->sema;
    uint32_t extension = sema->extension;
    sema->function.errors_before = sema->diag->error_count;
    while (parser_accept_keyword(parser, KEYWORD_EXTENSION))
        sema->extension++;
    if (parser_accept(parser, TOKEN_SEMICOLON))
        sema_extension(sema, parser->previous, "an extra ';' outside a function");
    else if (parser_accept(parser, TOKEN_RBRACE))
        sema_error(sema, parser->previous, "this '}' closes nothing");
    else if (parser_at_keyword(parser, KEYWORD_ASM))
        parse_file_asm(parser);
    else
        parse_declaration(parser, NULL, NULL);
    sema->extension = extension;
    sema->early_locals.count = 0;
}

TranslationUnit *parse_unit(Context *ctx, const LanguageOptions *options, Preprocessor *pp) {
    Sema sema;
    Scope file_scope;
    sema_init(&sema, ctx, options, &file_scope);
    sema.pp = pp;
    Parser parser = {.sema = &sema};
    add_keywords(&parser);
    parser.token = fetch(&parser);
    while (!parser_at(&parser, TOKEN_EOF)) {
        parse_external_declaration(&parser);
        parser_recover(&parser, (Brackets){0});
    }
    sema_finish_unit(&sema);
    return sema.unit;
}

uint32_t parse_has_feature(const Context *ctx, FeatureKind kind, const char *scope,
                           const char *name) {
    (void)ctx;
    if (kind != FEATURE_BUILTIN)
        return attribute_version(scope, name, kind == FEATURE_C_ATTRIBUTE);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(spellings[i].spelling, name) == 0)
            return strncmp(name, "__builtin_", strlen("__builtin_")) == 0;
    return builtin_exists(name);
}
