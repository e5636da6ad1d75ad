// The syntax of initialisers (C17 6.7.9), with GNU's ranges and its older forms of designator.
#include "cc/front/sema/init.h"
#include "cc/front/parse/parser.h"

static void parse_index_designator(Parser *parser, InitBuilder *builder) {
    SourceLoc open = parser->previous;
    Expr *low = parse_conditional(parser), *high = NULL;
    if (parser_accept(parser, TOKEN_ELLIPSIS)) {
        sema_extension(parser->sema, parser->previous, "a range of indices");
        high = parse_conditional(parser);
    }
    parser_close(parser, TOKEN_RBRACKET, open);
    init_designate_index(builder, low, high);
}

static void parse_designators(Parser *parser, InitBuilder *builder) {
    Token name = parser->token;
    if (token_is_name(&name) && parser_peek(parser, 1)->kind == TOKEN_COLON) {
        sema_extension(parser->sema, name.loc, "a designator that ends in ':'");
        parser_advance(parser);
        parser_advance(parser);
        init_designate_member(builder, &name);
        return;
    }
    unsigned indices = 0, members = 0;
    for (;;) {
        if (parser_accept(parser, TOKEN_LBRACKET)) {
            parse_index_designator(parser, builder);
            indices++;
        } else if (parser_accept(parser, TOKEN_DOT) && parser_expect_name(parser, &name)) {
            init_designate_member(builder, &name);
            members++;
        } else {
            break;
        }
    }
    if (indices == 1 && members == 0)
        parser_accept(parser, TOKEN_ASSIGN);
    else if (indices + members > 0)
        parser_expect(parser, TOKEN_ASSIGN);
}

static void parse_element(Parser *parser, InitBuilder *builder) {
    Token token = parser->token;
    if (parser_accept(parser, TOKEN_EMBED)) {
        init_bytes(builder, (const uint8_t *)token.name->text, token.name->length, token.loc);
        return;
    }
    if (!parser_accept(parser, TOKEN_LBRACE)) {
        init_value(builder, parse_assignment(parser));
        return;
    }
    parser_enter(parser);
    init_open_brace(builder, token.loc);
    while (parser_before(parser, TOKEN_RBRACE)) {
        parse_designators(parser, builder);
        parse_element(parser, builder);
        if (!parser_accept(parser, TOKEN_COMMA))
            break;
    }
    parser_close(parser, TOKEN_RBRACE, token.loc);
    init_close_brace(builder);
    parser_leave(parser);
}

void parse_initialiser(Parser *parser, Decl *decl) {
    InitBuilder builder;
    init_begin(&builder, parser->sema, decl);
    parse_element(parser, &builder);
    init_finish(&builder);
}
