// Primary expressions (C17 6.5.1), and the builtins that have a syntax of their own.
#include <string.h>

#include "cc/front/parse/parser.h"
#include "cc/front/sema/builtin.h"
#include "cc/front/sema/intrinsic.h"
#include "cc/front/sema/vector.h"

Expr *parse_string(Parser *parser) {
    if (!parser_at(parser, TOKEN_STRING)) {
        parser_expected(parser, "a string");
        return expr_invalid(parser->sema, parser->token.loc);
    }
    parser->strings.count = 0;
    Sema *sema = parser->sema;
    uint64_t bytes = 0; // if they turn out to be wide
    for (; parser_at(parser, TOKEN_STRING); parser_advance(parser)) {
        vec_push(sema->arena, &parser->strings, parser->token);
        bytes += (uint64_t)parser->token.name->length * sema->types->wchar_type->size;
    }
    SourceLoc loc = parser->strings.items[0].loc;
    if (sema->diag->stopped || !pp_has_room(sema->pp, bytes, loc) ||
        !sema_fits_object(sema, bytes, loc))
        return expr_invalid(sema, loc);
    return expr_string(sema, parser->strings.items, parser->strings.count);
}

static Expr *parse_unevaluated(Parser *parser, bool is_unevaluated) {
    parser->sema->unevaluated += is_unevaluated;
    Expr *expr = parse_assignment(parser);
    parser->sema->unevaluated -= is_unevaluated;
    return expr;
}

// The routines from here to `parse_special_form` read what is between the parentheses.
static Expr *parse_generic(Parser *parser) {
    Sema *sema = parser->sema;
    Expr *subject = expr_value(sema, parse_unevaluated(parser, true));
    Expr *chosen = NULL, *fallback = NULL;
    bool is_valid = !expr_is_invalid(subject);
    parser_expect(parser, TOKEN_COMMA);
    do {
        SourceLoc loc = parser->token.loc;
        bool is_default = parser_accept_keyword(parser, KEYWORD_DEFAULT);
        const CType *type = is_default ? NULL : parse_type_name(parser).type;
        is_valid &= !type || type->kind != CTYPE_ERROR;
        bool matches = type && is_valid && ctype_compatible(type, subject->type);
        parser_expect(parser, TOKEN_COLON);
        Expr *expr = parse_unevaluated(parser, !matches);
        if (is_default ? fallback != NULL : matches && chosen)
            sema_error(sema, loc, "'_Generic' has a second association for %s",
                       is_default ? "'default'" : sema_type_text(sema, subject->type));
        if (is_default || matches)
            *(is_default ? &fallback : &chosen) = expr;
    } while (parser_accept(parser, TOKEN_COMMA));
    if (!is_valid)
        return expr_invalid(sema, subject->loc);
    if (chosen || fallback)
        return chosen ? chosen : fallback;
    return expr_error(sema, subject, "'_Generic' has no association for %s",
                      sema_type_text(sema, subject->type));
}

static Expr *parse_va_arg(Parser *parser) {
    Expr *list = parse_assignment(parser);
    parser_expect(parser, TOKEN_COMMA);
    SourceLoc loc = parser->token.loc;
    return builtin_va_arg(parser->sema, list, parse_type_name(parser), loc);
}

static Expr *parse_convertvector(Parser *parser) {
    Expr *vector = parse_assignment(parser);
    parser_expect(parser, TOKEN_COMMA);
    return vector_convert_lanes(parser->sema, vector, parse_type_name(parser).type);
}

static Expr *parse_offsetof(Parser *parser) {
    Sema *sema = parser->sema;
    SourceLoc loc = parser->token.loc;
    const CType *pointer = derive_pointer(sema, parse_type_name(parser).type, loc);
    Expr *place = expr_unary(sema, EXPR_DEREF, expr_integer(sema, pointer, 0, loc), loc);
    Token name;
    parser_expect(parser, TOKEN_COMMA);
    do {
        SourceLoc op = parser->previous;
        if (parser->previous_kind == TOKEN_LBRACKET) {
            Expr *index = parse_expression(parser);
            place = expr_index(sema, place, index, parser_close(parser, TOKEN_RBRACKET, op));
        } else {
            bool is_arrow = parser->previous_kind == TOKEN_ARROW;
            if (parser_expect_name(parser, &name))
                place = expr_member(sema, place, is_arrow, op, &name);
        }
    } while (parser_accept(parser, TOKEN_DOT) || parser_accept(parser, TOKEN_ARROW) ||
             parser_accept(parser, TOKEN_LBRACKET));
    return builtin_offsetof(sema, place, loc);
}

static Expr *parse_choose_expr(Parser *parser) {
    uint64_t truth = 0;
    Expr *condition = parse_assignment(parser);
    bool is_valid = expr_require_integer(parser->sema, condition, "the condition", &truth);
    parser_expect(parser, TOKEN_COMMA);
    Expr *then = parse_unevaluated(parser, !truth);
    parser_expect(parser, TOKEN_COMMA);
    Expr *otherwise = parse_unevaluated(parser, truth);
    return !is_valid ? expr_invalid(parser->sema, condition->loc) : truth ? then : otherwise;
}

static Expr *parse_types_compatible(Parser *parser) {
    SourceLoc loc = parser->token.loc;
    const CType *a = parse_type_name(parser).type;
    parser_expect(parser, TOKEN_COMMA);
    const CType *b = parse_type_name(parser).type;
    return expr_integer(parser->sema, sema_basic(parser->sema, CTYPE_INT),
                        ctype_compatible_unqualified(a, b), loc);
}

static Expr *parse_special_form(Parser *parser, Expr *(*parse_contents)(Parser *)) {
    SourceLoc first = parser->token.loc;
    parser_advance(parser);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    Expr *expr = parse_contents(parser);
    expr->is_parenthesised = true;
    return expr_located(expr, expr->loc, first, parser_close(parser, TOKEN_RPAREN, open));
}

static bool is_raw_prefix(const Name *name) {
    static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strcmp(name->text, prefixes[i]) == 0)
            return true;
    return false;
}

static Expr *parse_name(Parser *parser) {
    Sema *sema = parser->sema;
    Token name = parser->token;
    const Binding *binding = scope_find(sema, name.name);
    if (binding && binding->decl->kind == DECL_TYPEDEF) {
        parser_expected(parser, "an expression, not a type,");
        return expr_invalid(sema, name.loc);
    }
    parser_advance(parser);
    if (parser_at(parser, TOKEN_STRING) && is_raw_prefix(name.name)) {
        sema_error(sema, name.loc, "raw string literals are not supported");
        parser_advance(parser);
        return expr_invalid(sema, name.loc);
    }
    bool is_called = parser_at(parser, TOKEN_LPAREN);
    const Overloads *overloads = is_called && !binding ? intrinsic_find(sema, name.name) : NULL;
    if (!overloads && (!is_called || (binding && name.name->text[0] != '_') ||
                       !builtin_is_intrinsic(name.name->text)))
        return expr_identifier(sema, name.name, name.loc, is_called);
    parser_advance(parser);
    Arguments arguments = parse_arguments(parser, name.loc);
    Expr *call = overloads ? intrinsic_call(sema, name.name, overloads, arguments)
                           : builtin_call(sema, name.name, arguments);
    parser->exprs.count -= arguments.count;
    call->is_parenthesised = true;
    return expr_located(call, name.loc, name.loc, arguments.close);
}

static Expr *parse_parenthesised(Parser *parser) {
    SourceLoc open = parser->token.loc;
    parser_advance(parser);
    if (parser_at_keyword(parser, KEYWORD_STATIC) || parser_at_keyword(parser, KEYWORD_REGISTER)) {
        sema_error(parser->sema, parser->token.loc,
                   "a storage class in a cast or a compound literal is not supported");
        parser_unwind(parser);
    }
    Expr *expr = parser_at(parser, TOKEN_LBRACE) ? parse_statement_expression(parser, open)
                                                 : parse_expression(parser);
    expr->is_parenthesised = true;
    return expr_located(expr, expr->loc, open, parser_close(parser, TOKEN_RPAREN, open));
}

// NULL unless the token is an expression by itself.
static Expr *lone_token(Sema *sema, const Token *token) {
    if (token->kind == TOKEN_NUMBER)
        return expr_number(sema, token);
    if (token->kind == TOKEN_CHARACTER)
        return expr_character(sema, token);
    switch (token_keyword(token)) {
    case KEYWORD_FUNC: return expr_function_name(sema, token->loc);
    case KEYWORD_TRUE: return expr_integer(sema, sema_basic(sema, CTYPE_BOOL), 1, token->loc);
    case KEYWORD_FALSE: return expr_integer(sema, sema_basic(sema, CTYPE_BOOL), 0, token->loc);
    case KEYWORD_NULLPTR: return expr_integer(sema, sema->types->nullptr_type, 0, token->loc);
    default: return NULL;
    }
}

Expr *parse_primary(Parser *parser) {
    if (token_is_name(&parser->token))
        return parse_name(parser);
    if (parser_at(parser, TOKEN_LPAREN))
        return parse_parenthesised(parser);
    if (parser_at(parser, TOKEN_STRING))
        return parse_string(parser);
    Expr *expr = lone_token(parser->sema, &parser->token);
    if (expr) {
        parser_advance(parser);
        return expr;
    }
    switch (token_keyword(&parser->token)) {
    case KEYWORD_GENERIC: return parse_special_form(parser, parse_generic);
    case KEYWORD_CONVERTVECTOR: return parse_special_form(parser, parse_convertvector);
    case KEYWORD_VA_ARG: return parse_special_form(parser, parse_va_arg);
    case KEYWORD_OFFSETOF: return parse_special_form(parser, parse_offsetof);
    case KEYWORD_CHOOSE_EXPR: return parse_special_form(parser, parse_choose_expr);
    case KEYWORD_COMPATIBLE: return parse_special_form(parser, parse_types_compatible);
    default:
        parser_expected(parser, "an expression");
        return expr_invalid(parser->sema, parser->token.loc);
    }
}
