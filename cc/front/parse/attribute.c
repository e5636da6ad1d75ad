// The syntax of `__attribute__((...))` and of C23's `[[...]]`.
#include "cc/front/parse/parser.h"

bool parser_at_attribute(Parser *parser) {
    return parser_at_keyword(parser, KEYWORD_ATTRIBUTE) ||
           (parser_at(parser, TOKEN_LBRACKET) && parser_peek(parser, 1)->kind == TOKEN_LBRACKET);
}

static void parse_attribute(Parser *parser, Attributes *attributes, bool is_standard) {
    const Name *scope = NULL;
    Token name = parser->token;
    parser_advance(parser);
    if (is_standard && parser_accept(parser, TOKEN_COLON) && parser_expect(parser, TOKEN_COLON)) {
        scope = name.name;
        name = parser->token;
        if (!parser_accept(parser, TOKEN_IDENTIFIER)) {
            parser_expected(parser, "an attribute's name");
            return;
        }
    }
    bool takes_word = false;
    const struct AttributeRow *row =
        attribute_find(parser->sema, scope, &name, is_standard, &takes_word);
    if (!row) {
        if (parser_at(parser, TOKEN_LPAREN))
            parser_skip_brackets(parser);
        return;
    }
    AttributeArguments arguments = {0};
    if (parser_accept(parser, TOKEN_LPAREN)) {
        if (takes_word && parser_at(parser, TOKEN_IDENTIFIER)) {
            arguments.word = parser->token.name;
            parser_advance(parser);
            if (!parser_at(parser, TOKEN_RPAREN))
                parser_expect(parser, TOKEN_COMMA);
        }
        Arguments list = parse_arguments(parser, name.loc);
        arguments.args = list.args;
        arguments.count = list.count;
    }
    attribute_add(parser->sema, attributes, row, name.loc, &arguments);
    parser->exprs.count -= arguments.count;
}

void parse_attributes(Parser *parser, Attributes *attributes) {
    while (parser_at_attribute(parser)) {
        bool is_standard = !parser_accept_keyword(parser, KEYWORD_ATTRIBUTE);
        if (is_standard)
            sema_newer_feature(parser->sema, parser->token.loc, STD_C23, "'[[...]]' attributes");
        for (unsigned i = 0; i < 2; i++)
            parser_expect(parser, is_standard ? TOKEN_LBRACKET : TOKEN_LPAREN);
        do {
            if (parser_at(parser, TOKEN_IDENTIFIER))
                parse_attribute(parser, attributes, is_standard);
        } while (parser_accept(parser, TOKEN_COMMA));
        for (unsigned i = 0; i < 2; i++)
            parser_expect(parser, is_standard ? TOKEN_RBRACKET : TOKEN_RPAREN);
    }
}
