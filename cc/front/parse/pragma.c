// The pragmas that the preprocessor passes on. Those of loops are part of the grammar; the others
// take effect as the tokens go by.
#include <string.h>

#include "cc/front/lex/literal.h"
#include "cc/front/parse/parser.h"
#include "cc/front/sema/intrinsic.h"

enum { MAX_PRAGMA_TOKENS = 32, MAX_PACK = 16 };

// A pragma's tokens. Those past its end are TOKEN_EOF.
typedef struct {
    Token tokens[MAX_PRAGMA_TOKENS + 1];
    uint32_t count;
} PragmaLine;

static PragmaLine read_line(Parser *parser) {
    PragmaLine line = {0};
    for (;;) {
        Token token = pp_next(parser->sema->pp);
        if (token.kind == TOKEN_PRAGMA_END || token.kind == TOKEN_EOF)
            return line;
        if (line.count < MAX_PRAGMA_TOKENS)
            line.tokens[line.count++] = token;
    }
}

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && strcmp(token->name->text, word) == 0;
}

static void pop_pack(Parser *parser, const Name *name, SourceLoc loc) {
    uint32_t depth = parser->pack_stack.count;
    while (name && depth > 0 && parser->pack_stack.items[depth - 1].name != name)
        depth--;
    if (depth == 0) {
        sema_warning(parser->sema, WARN_PRAGMAS, loc, "'#pragma pack(pop)' has no matching 'push'");
        depth = parser->pack_stack.count;
    }
    if (depth > 0) {
        parser->pack_limit = parser->pack_stack.items[depth - 1].limit;
        parser->pack_stack.count = depth - 1;
    }
}

// pack(), pack(N), pack(push[, NAME][, N]) or pack(pop[, NAME]).
static bool obey_pack(Parser *parser, const Token *at, SourceLoc loc) {
    const Name *name = NULL;
    if (at++->kind != TOKEN_LPAREN)
        return false;
    bool pushes = is_word(at, "push"), pops = is_word(at, "pop");
    uint64_t limit = pushes ? parser->pack_limit : 0;
    if (pushes || pops) {
        at++;
        if (at[0].kind == TOKEN_COMMA && at[1].kind == TOKEN_IDENTIFIER) {
            name = at[1].name;
            at += 2;
        }
        at += at->kind == TOKEN_COMMA;
    }
    if (at->kind == TOKEN_NUMBER && !pops)
        limit = literal_number(parser->sema->diag, at++, false).bits;
    if (at->kind != TOKEN_RPAREN || limit > MAX_PACK || (limit && !is_power_of_two(limit)))
        return false;
    if (pushes)
        vec_push(parser->sema->arena, &parser->pack_stack, (PackEntry){name, parser->pack_limit});
    if (pops)
        pop_pack(parser, name, loc);
    else
        parser->pack_limit = (uint32_t)limit;
    return true;
}

// weak NAME [= OTHER], or redefine_extname NAME OTHER.
static bool obey_symbol_pragma(Sema *sema, const PragmaLine *line, bool is_weak) {
    const Token *name = &line->tokens[0], *other = &line->tokens[is_weak ? 2 : 1];
    bool is_plain_weak = is_weak && line->count == 1;
    if (name->kind != TOKEN_IDENTIFIER || (!is_plain_weak && other->kind != TOKEN_IDENTIFIER))
        return false;
    SymbolPragma pragma = {name->name, other->name, name->loc, is_weak};
    vec_push(sema->arena, &sema->symbol_pragmas, pragma);
    return true;
}

static void obey_target(Sema *sema, const Token *option) {
    if (strcmp(option->name->text, "\"general-regs-only\"") == 0)
        sema->safeguards |= SAFEGUARD_GENERAL_REGS;
    else if (strcmp(option->name->text, "\"thumb\"") != 0)
        sema_warning(sema, WARN_PRAGMAS, option->loc,
                     "'#pragma GCC target' does not support %s, which is ignored; use a flag",
                     option->name->text);
}

// Says whether the pragma was one of those that set options.
static bool obey_option_pragma(Parser *parser, PragmaKind kind, const PragmaLine *line) {
    Sema *sema = parser->sema;
    switch (kind) {
    case PRAGMA_OPTIMIZE:
        for (const Token *at = line->tokens; at->kind != TOKEN_EOF; at++)
            if (at->kind == TOKEN_STRING || at->kind == TOKEN_NUMBER)
                sema->safeguards = safeguards_after(sema->safeguards, at->name->text);
        return true;
    case PRAGMA_TARGET:
        for (const Token *at = line->tokens; at->kind != TOKEN_EOF; at++)
            if (at->kind == TOKEN_STRING)
                obey_target(sema, at);
        return true;
    case PRAGMA_PUSH_OPTIONS:
        vec_push(sema->arena, &parser->saved_safeguards, sema->safeguards);
        return true;
    case PRAGMA_POP_OPTIONS:
        if (parser->saved_safeguards.count > 0)
            sema->safeguards = vec_pop(&parser->saved_safeguards);
        return true;
    case PRAGMA_RESET_OPTIONS: sema->safeguards = 0; return true;
    default: return false;
    }
}

bool parse_free_pragma(Parser *parser, const Token *pragma) {
    PragmaKind kind = (PragmaKind)pragma->detail;
    if (kind == PRAGMA_UNROLL || kind == PRAGMA_IVDEP || kind == PRAGMA_NOVECTOR)
        return false;
    PragmaLine line = read_line(parser);
    if (obey_option_pragma(parser, kind, &line))
        return true;
    if (kind == PRAGMA_MCC && is_word(&line.tokens[0], "mve_intrinsics")) {
        intrinsics_enable(parser->sema, is_word(&line.tokens[1], "prefixed"), pragma->loc);
        return true;
    }
    Diagnostics *diag = parser->sema->diag;
    if (kind != PRAGMA_PACK && kind != PRAGMA_WEAK && kind != PRAGMA_REDEFINE_EXTNAME)
        diag_warning(diag, WARN_UNKNOWN_PRAGMAS, pragma->loc, "unknown pragma is ignored");
    else if (kind == PRAGMA_PACK ? !obey_pack(parser, line.tokens, pragma->loc)
                                 : !obey_symbol_pragma(parser->sema, &line, kind == PRAGMA_WEAK))
        diag_warning(diag, WARN_PRAGMAS, pragma->loc, "malformed pragma is ignored");
    return true;
}

LoopPragmas parse_loop_pragmas(Parser *parser) {
    LoopPragmas pragmas = {0};
    while (parser_at(parser, TOKEN_PRAGMA)) {
        PragmaKind kind = (PragmaKind)parser->token.detail;
        uint64_t count;
        parser_advance(parser);
        pragmas.ivdep |= kind == PRAGMA_IVDEP;
        pragmas.no_vector |= kind == PRAGMA_NOVECTOR;
        if (kind == PRAGMA_UNROLL) {
            Expr *expr = parse_conditional(parser);
            if (!expr_require_integer(parser->sema, expr, "the count of '#pragma GCC unroll'",
                                      &count))
                count = 0;
            else if (count >= UINT16_MAX)
                expr_error(parser->sema, expr, "the count must be from 0 to %d", UINT16_MAX - 1);
            pragmas.unroll = (uint16_t)MAX(count, 1);
        }
        if (!parser_accept(parser, TOKEN_PRAGMA_END))
            parser_expected(parser, "the end of the '#pragma'");
    }
    return pragmas;
}
