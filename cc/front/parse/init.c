// The syntax of initialisers (C17 6.7.9), with GNU's ranges and its older forms of designator.
#include <stdlib.h>

#include "cc/front/parse/parser.h"
#include "cc/front/sema/init.h"
#include "cc/support/buffer.h"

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

// The value of an integer constant of up to 32 bits with no suffix; else -1.
static int64_t plain_number(const Token *token) {
    if (token->kind != TOKEN_NUMBER || token->name->length > 10)
        return -1;
    const char *text = token->name->text;
    char *end;
    unsigned long long value = strtoull(text, &end, text[0] == '0' && text[1] != 'x' ? 8 : 0);
    return *end == '\0' && value <= UINT32_MAX ? (int64_t)value : -1;
}

// Takes a run of numbers that each fit the element and end in a comma, as the bulk of a table does.
static void parse_table_run(Parser *parser, InitBuilder *builder) {
    InitTable table = init_long_table(builder);
    if (table.room == 0)
        return;
    int64_t max = (int64_t)low_bits(MIN(table.size * 8 - table.is_signed, 32));
    Buffer bytes = {0};
    uint32_t count = 0;
    for (; count < table.room; count++) {
        unsigned is_negative = parser->token.kind == TOKEN_MINUS && table.is_signed;
        int64_t number = plain_number(is_negative ? parser_peek(parser, 1) : &parser->token);
        if (number < 0 || number > (is_negative ? MIN(max + 1, INT32_MAX) : max) ||
            parser_peek(parser, 1 + is_negative)->kind != TOKEN_COMMA)
            break;
        buffer_little_endian(&bytes, (uint64_t)(is_negative ? -number : number), table.size);
        for (unsigned i = 0; i < 2 + is_negative; i++)
            parser_advance(parser);
    }
    init_table_elements(builder, arena_copy(parser->sema->arena, bytes.data, bytes.size), count);
    buffer_free(&bytes);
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
        parse_table_run(parser, builder);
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
