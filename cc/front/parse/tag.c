// The specifiers of structs, unions and enums (C17 6.7.2.1, 6.7.2.2).
#include "cc/front/parse/parser.h"

static void parse_member_declarator(Parser *parser, Tag *tag, const Specifiers *specifiers) {
    Declarator declarator = {.declaration = specifiers->common};
    Declaration *declaration = &declarator.declaration;
    declaration->loc = parser->token.loc;
    if (!parser_at(parser, TOKEN_COLON))
        parse_declarator(parser, specifiers, NAME_REQUIRED, &declarator);
    Expr *width = parser_accept(parser, TOKEN_COLON) ? parse_conditional(parser) : NULL;
    parse_attributes(parser, &declaration->attributes);
    if (declaration->name || width)
        tag_add_member(parser->sema, tag, declaration, width);
}

static void parse_member_declaration(Parser *parser, Tag *tag) {
    Sema *sema = parser->sema;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers, NULL);
    Declaration *common = &specifiers.common;
    if (specifiers.is_empty) {
        parser_expected(parser, "a member's type");
        return;
    }
    if (common->storage_class || common->is_thread || common->is_inline || specifiers.is_auto_type)
        sema_error(sema, common->loc, "a member cannot have a storage class or an inferred type");
    if (!parser_at(parser, TOKEN_SEMICOLON) && !specifiers.lacks_semicolon) {
        do
            parse_member_declarator(parser, tag, &specifiers);
        while (parser_accept(parser, TOKEN_COMMA));
    } else if (specifiers.defines_anonymous_record ||
               (sema->options->ms_extensions && ctype_is_record(common->type))) {
        sema_newer_feature(sema, common->loc, STD_C11, "anonymous structs and unions");
        tag_add_member(sema, tag, common, NULL);
    } else {
        sema_warning(sema, WARN_NONCONFORMING, common->loc, "this declares no member");
    }
    if (parser_at(parser, TOKEN_RBRACE))
        sema_warning(sema, WARN_NONCONFORMING, parser->previous, "no ';' after the last member");
    else if (!specifiers.lacks_semicolon)
        parser_expect_semicolon(parser, "a member");
}

static void parse_members(Parser *parser, Tag *tag) {
    Sema *sema = parser->sema;
    Brackets open = parser->open;
    uint32_t extension = sema->extension;
    while (parser_before(parser, TOKEN_RBRACE)) {
        while (parser_accept_keyword(parser, KEYWORD_EXTENSION))
            sema->extension++;
        if (parser_at_keyword(parser, KEYWORD_STATIC_ASSERT))
            parse_static_assert(parser);
        else if (!parser_accept(parser, TOKEN_SEMICOLON))
            parse_member_declaration(parser, tag);
        sema->extension = extension;
        tag->has_errors |= sema->muted;
        parser_recover(parser, open);
    }
}

static void parse_enumerators(Parser *parser, Tag *tag) {
    do {
        Token name;
        if (!parser_expect_name(parser, &name))
            return;
        Declaration declaration = {.name = name.name, .loc = name.loc};
        parse_attributes(parser, &declaration.attributes);
        Expr *value = parser_accept(parser, TOKEN_ASSIGN) ? parse_conditional(parser) : NULL;
        tag_add_enumerator(parser->sema, tag, &declaration, value);
        if (token_is_name(&parser->token))
            sema_error(parser->sema, parser->token.loc, "expected ',' between enumerators");
    } while (token_is_name(&parser->token) ||
             (parser_accept(parser, TOKEN_COMMA) && parser_before(parser, TOKEN_RBRACE)));
}

static void parse_definition(Parser *parser, Tag *tag, Attributes *attributes) {
    SourceLoc open = parser->token.loc;
    parser_advance(parser);
    tag->is_being_defined = true;
    if (tag->kind == CTYPE_ENUM)
        parse_enumerators(parser, tag);
    else
        parse_members(parser, tag);
    uint32_t pack_limit = parser->pack_limit;
    parser_close(parser, TOKEN_RBRACE, open);
    parse_attributes(parser, attributes);
    if (tag->kind == CTYPE_ENUM)
        tag_finish_enum(parser->sema, tag, attributes);
    else
        tag_finish_record(parser->sema, tag, attributes, pack_limit);
}

// A second type after a definition shows that the `;` between two declarations is missing.
static bool at_another_type(Parser *parser) {
    Keyword keyword = token_keyword(&parser->token);
    if (keyword != KEYWORD_NONE)
        return keyword <= KEYWORD_ENUM;
    return parser_starts_type(parser, &parser->token) &&
           (token_is_name(parser_peek(parser, 1)) || parser_peek(parser, 1)->kind == TOKEN_STAR);
}

const CType *parse_tag_specifier(Parser *parser, Specifiers *specifiers) {
    Sema *sema = parser->sema;
    Keyword keyword = token_keyword(&parser->token);
    CTypeKind kind = keyword == KEYWORD_STRUCT  ? CTYPE_STRUCT
                     : keyword == KEYWORD_UNION ? CTYPE_UNION
                                                : CTYPE_ENUM;
    Attributes attributes = {0};
    Token name = {.loc = parser->token.loc};
    parser_advance(parser);
    parse_attributes(parser, &attributes);
    if (token_is_name(&parser->token))
        parser_expect_name(parser, &name);

    Specifiers underlying = {0};
    if (kind == CTYPE_ENUM && parser_at(parser, TOKEN_COLON) &&
        parser_starts_type(parser, parser_peek(parser, 1))) {
        parser_advance(parser);
        parse_specifiers(parser, &underlying, NULL);
    }
    TagUse use = parser_at(parser, TOKEN_LBRACE)                              ? TAG_DEFINITION
                 : parser_at(parser, TOKEN_SEMICOLON) && specifiers->is_empty ? TAG_FORWARD
                                                                              : TAG_MENTION;
    if (!name.name && use != TAG_DEFINITION) {
        parser_expected(parser, "a tag or '{'");
        return sema_basic(sema, CTYPE_ERROR);
    }
    Tag *tag = tag_declare(sema, kind, name.name, name.loc, use);
    if (underlying.has_type)
        tag_fix_underlying_type(sema, tag, underlying.common.type, underlying.common.loc);
    specifiers->declares_tag = name.name || kind == CTYPE_ENUM;
    specifiers->defines_anonymous_record = !specifiers->declares_tag;
    if (use == TAG_DEFINITION) {
        parse_definition(parser, tag, &attributes);
        if ((specifiers->lacks_semicolon = at_another_type(parser)))
            parser_expect_semicolon(parser, "the definition");
    }
    return tag->type;
}
