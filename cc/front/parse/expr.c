// Expressions from postfix operators up (C17 6.5.2 to 6.5.17), by precedence climbing.
#include "cc/front/parse/parser.h"
#include "cc/front/sema/init.h"
#include "cc/front/sema/warn.h"

typedef struct {
    uint8_t op;         // an ExprKind
    uint8_t precedence; // 0 for a token that is no binary operator
} BinaryRow;

enum { ASSIGNS = 1, LOWEST_BINARY = 2 };

static const BinaryRow binary_rows[TOKEN_KIND_COUNT] = {
    [TOKEN_STAR] = {EXPR_MUL, 11},
    [TOKEN_SLASH] = {EXPR_DIV, 11},
    [TOKEN_PERCENT] = {EXPR_REM, 11},
    [TOKEN_PLUS] = {EXPR_ADD, 10},
    [TOKEN_MINUS] = {EXPR_SUB, 10},
    [TOKEN_SHL] = {EXPR_SHL, 9},
    [TOKEN_SHR] = {EXPR_SHR, 9},
    [TOKEN_LT] = {EXPR_LT, 8},
    [TOKEN_GT] = {EXPR_GT, 8},
    [TOKEN_LE] = {EXPR_LE, 8},
    [TOKEN_GE] = {EXPR_GE, 8},
    [TOKEN_EQ] = {EXPR_EQ, 7},
    [TOKEN_NE] = {EXPR_NE, 7},
    [TOKEN_AMP] = {EXPR_BIT_AND, 6},
    [TOKEN_CARET] = {EXPR_BIT_XOR, 5},
    [TOKEN_PIPE] = {EXPR_BIT_OR, 4},
    [TOKEN_AMP_AMP] = {EXPR_AND, 3},
    [TOKEN_PIPE_PIPE] = {EXPR_OR, LOWEST_BINARY},
    [TOKEN_ASSIGN] = {EXPR_ASSIGN, ASSIGNS},
    [TOKEN_PLUS_ASSIGN] = {EXPR_ADD, ASSIGNS},
    [TOKEN_MINUS_ASSIGN] = {EXPR_SUB, ASSIGNS},
    [TOKEN_STAR_ASSIGN] = {EXPR_MUL, ASSIGNS},
    [TOKEN_SLASH_ASSIGN] = {EXPR_DIV, ASSIGNS},
    [TOKEN_PERCENT_ASSIGN] = {EXPR_REM, ASSIGNS},
    [TOKEN_AMP_ASSIGN] = {EXPR_BIT_AND, ASSIGNS},
    [TOKEN_PIPE_ASSIGN] = {EXPR_BIT_OR, ASSIGNS},
    [TOKEN_CARET_ASSIGN] = {EXPR_BIT_XOR, ASSIGNS},
    [TOKEN_SHL_ASSIGN] = {EXPR_SHL, ASSIGNS},
    [TOKEN_SHR_ASSIGN] = {EXPR_SHR, ASSIGNS},
};

static Expr *parse_unary(Parser *parser);

static void push_embedded(Parser *parser, const Token *embed) {
    Sema *sema = parser->sema;
    for (uint32_t i = 0; i < embed->name->length; i++) {
        uint8_t byte = (uint8_t)embed->name->text[i];
        Expr *value = expr_integer(sema, sema_basic(sema, CTYPE_INT), byte, embed->loc);
        vec_push(sema->arena, &parser->exprs, value);
    }
}

Arguments parse_arguments(Parser *parser, SourceLoc loc) {
    uint32_t mark = parser->exprs.count;
    SourceLoc open = parser->previous;
    for (bool more = !parser_at(parser, TOKEN_RPAREN); more;
         more = parser_accept(parser, TOKEN_COMMA)) {
        Token token = parser->token;
        if (parser_accept(parser, TOKEN_EMBED)) {
            push_embedded(parser, &token);
            continue;
        }
        Expr *argument = parse_assignment(parser);
        vec_push(parser->sema->arena, &parser->exprs, argument);
    }
    SourceLoc close = parser_close(parser, TOKEN_RPAREN, open);
    uint32_t count = parser->exprs.count - mark;
    return (Arguments){count ? parser->exprs.items + mark : NULL, count, loc, close};
}

static Expr *parse_suffix(Parser *parser, Expr *expr) {
    Sema *sema = parser->sema;
    Token op = parser->token, name;
    parser_advance(parser);
    switch (op.kind) {
    case TOKEN_LBRACKET: {
        Expr *index = parse_expression(parser);
        return expr_index(sema, expr, index, parser_close(parser, TOKEN_RBRACKET, op.loc));
    }
    case TOKEN_LPAREN: {
        Arguments arguments = parse_arguments(parser, expr->loc);
        expr = expr_call(sema, expr, arguments);
        parser->exprs.count -= arguments.count;
        return expr;
    }
    case TOKEN_PLUS_PLUS: return expr_increment(sema, EXPR_ADD, expr, true, op.loc);
    case TOKEN_MINUS_MINUS: return expr_increment(sema, EXPR_SUB, expr, true, op.loc);
    default:
        if (!parser_expect_name(parser, &name))
            return expr_invalid(sema, op.loc);
        return expr_member(sema, expr, op.kind == TOKEN_ARROW, op.loc, &name);
    }
}

static Expr *parse_suffixes(Parser *parser, Expr *expr) {
    for (;;) {
        switch (parser->token.kind) {
        case TOKEN_LBRACKET:
        case TOKEN_LPAREN:
        case TOKEN_DOT:
        case TOKEN_ARROW:
        case TOKEN_PLUS_PLUS:
        case TOKEN_MINUS_MINUS: expr = parse_suffix(parser, expr); break;
        default: return expr;
        }
    }
}

// `(name)` or `(name *)` before an operand, with an undeclared name, can only be a cast.
static bool at_cast_to_unknown_type(Parser *parser) {
    const Token *name = parser_peek(parser, 1);
    if (!token_is_name(name) || scope_find(parser->sema, name->name))
        return false;
    const Token *next = parser_peek(parser, 2);
    const NameInfo *info = scope_info(parser->sema, name->name);
    return (next->kind == TOKEN_RPAREN || next->kind == TOKEN_STAR) &&
           (info->is_unknown_type || info->tag ||
            (name->name->length > 2 && name->name->text[name->name->length - 2] == '_' &&
             name->name->text[name->name->length - 1] == 't'));
}

static bool at_parenthesised_type(Parser *parser) {
    return parser_at(parser, TOKEN_LPAREN) &&
           (parser_starts_type(parser, parser_peek(parser, 1)) || at_cast_to_unknown_type(parser));
}

static TypeName parse_parenthesised_type(Parser *parser) {
    SourceLoc open = parser->token.loc;
    parser_advance(parser);
    TypeName type = parse_type_name(parser);
    parser_close(parser, TOKEN_RPAREN, open);
    return type;
}

static Expr *parse_compound_literal(Parser *parser, TypeName type, SourceLoc open) {
    sema_newer_feature(parser->sema, open, STD_C99, "compound literals");
    Decl *object = init_literal_object(parser->sema, type.type, open);
    parse_initialiser(parser, object);
    Expr *literal = init_literal(parser->sema, object, type.sizes);
    return parse_suffixes(parser, expr_located(literal, open, open, parser->previous));
}

static Expr *parse_cast(Parser *parser) {
    SourceLoc open = parser->token.loc;
    TypeName type = parse_parenthesised_type(parser);
    if (parser_at(parser, TOKEN_LBRACE))
        return parse_compound_literal(parser, type, open);
    return expr_cast(parser->sema, type, parse_unary(parser), open);
}

static Expr *parse_sizeof(Parser *parser) {
    Sema *sema = parser->sema;
    bool is_size = parser_at_keyword(parser, KEYWORD_SIZEOF);
    SourceLoc loc = parser->token.loc;
    TypeName type = {0};
    Expr *operand = NULL;
    parser_advance(parser);
    sema->unevaluated++;
    if (at_parenthesised_type(parser)) {
        SourceLoc open = parser->token.loc;
        type = parse_parenthesised_type(parser);
        if (parser_at(parser, TOKEN_LBRACE))
            operand = parse_compound_literal(parser, type, open);
    } else {
        operand = parse_unary(parser);
    }
    sema->unevaluated--;
    if (operand)
        type = (TypeName){operand->type, NULL};
    Expr *result = is_size ? expr_sizeof(sema, type, operand, loc)
                           : expr_alignof(sema, type.type, operand, loc);
    return expr_located(result, loc, loc, parser->previous);
}

static Expr *parse_label_address(Parser *parser) {
    Sema *sema = parser->sema;
    SourceLoc loc = parser->token.loc;
    Token name;
    parser_advance(parser);
    if (!parser_expect_name(parser, &name))
        return expr_invalid(sema, loc);
    Expr *address = expr_leaf(sema, EXPR_LABEL_ADDRESS, sema->types->void_pointer, loc);
    address->range.last = name.loc;
    if (!sema->function.decl)
        return expr_error(sema, address, "a label can be used only within a function");
    sema_extension(sema, loc, "taking the address of a label");
    address->label = stmt_use_label(sema, &name);
    address->label->is_address_taken = true;
    return address;
}

static Expr *parse_prefixed(Parser *parser, ExprKind op, bool is_increment) {
    SourceLoc loc = parser->token.loc;
    parser_advance(parser);
    Expr *operand = parse_unary(parser);
    return is_increment ? expr_increment(parser->sema, op, operand, false, loc)
                        : expr_unary(parser->sema, op, operand, loc);
}

static Expr *parse_extension(Parser *parser) {
    parser_advance(parser);
    parser->sema->extension++;
    Expr *operand = parse_unary(parser);
    parser->sema->extension--;
    return operand;
}

static Expr *parse_unary_or_cast(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_PLUS_PLUS: return parse_prefixed(parser, EXPR_ADD, true);
    case TOKEN_MINUS_MINUS: return parse_prefixed(parser, EXPR_SUB, true);
    case TOKEN_PLUS: return parse_prefixed(parser, EXPR_ADD, false);
    case TOKEN_MINUS: return parse_prefixed(parser, EXPR_NEG, false);
    case TOKEN_TILDE: return parse_prefixed(parser, EXPR_BIT_NOT, false);
    case TOKEN_BANG: return parse_prefixed(parser, EXPR_NOT, false);
    case TOKEN_AMP: return parse_prefixed(parser, EXPR_ADDRESS, false);
    case TOKEN_STAR: return parse_prefixed(parser, EXPR_DEREF, false);
    case TOKEN_AMP_AMP: return parse_label_address(parser);
    default: break;
    }
    switch (token_keyword(&parser->token)) {
    case KEYWORD_SIZEOF:
    case KEYWORD_ALIGNOF: return parse_sizeof(parser);
    case KEYWORD_REAL: return parse_prefixed(parser, EXPR_REAL, false);
    case KEYWORD_IMAG: return parse_prefixed(parser, EXPR_IMAG, false);
    case KEYWORD_EXTENSION: return parse_extension(parser);
    default:
        return at_parenthesised_type(parser) ? parse_cast(parser)
                                             : parse_suffixes(parser, parse_primary(parser));
    }
}

static Expr *parse_unary(Parser *parser) {
    parser_enter(parser);
    Expr *expr = parse_unary_or_cast(parser);
    parser_leave(parser);
    return expr;
}

// Whether a folded condition has the value `truth`, so that some operand is never evaluated.
static bool is_known_to_be(const Expr *condition, bool truth) {
    return condition->kind == EXPR_INT && (condition->bits != 0) == truth;
}

static Expr *parse_binary(Parser *parser, unsigned lowest) {
    Sema *sema = parser->sema;
    Expr *left = parse_unary(parser);
    while (binary_rows[parser->token.kind].precedence >= lowest) {
        BinaryRow row = binary_rows[parser->token.kind];
        ExprKind op = (ExprKind)row.op;
        SourceLoc loc = parser->token.loc;
        bool is_dead = (op == EXPR_AND || op == EXPR_OR) && is_known_to_be(left, op == EXPR_OR);
        parser_advance(parser);
        sema->unevaluated += is_dead;
        Expr *right = parse_binary(parser, row.precedence + 1U);
        sema->unevaluated -= is_dead;
        warn_precedence(sema, op, left, right);
        left = expr_binary(sema, op, left, right, loc);
    }
    return left;
}

static Expr *parse_arm(Parser *parser, Expr *(*parse)(Parser *), bool is_dead) {
    parser_enter(parser);
    parser->sema->unevaluated += is_dead;
    Expr *arm = parse(parser);
    parser->sema->unevaluated -= is_dead;
    parser_leave(parser);
    return arm;
}

Expr *parse_conditional(Parser *parser) {
    Expr *condition = parse_binary(parser, LOWEST_BINARY), *then = NULL;
    if (!parser_accept(parser, TOKEN_QUESTION))
        return condition;
    SourceLoc loc = parser->previous;
    if (parser_at(parser, TOKEN_COLON))
        sema_extension(parser->sema, loc, "'?:' with no middle operand");
    else
        then = parse_arm(parser, parse_expression, is_known_to_be(condition, false));
    parser_expect(parser, TOKEN_COLON);
    Expr *otherwise = parse_arm(parser, parse_conditional, is_known_to_be(condition, true));
    return expr_conditional(parser->sema, condition, then, otherwise, loc);
}

Expr *parse_assignment(Parser *parser) {
    Expr *left = parse_conditional(parser);
    BinaryRow row = binary_rows[parser->token.kind];
    if (row.precedence != ASSIGNS)
        return left;
    SourceLoc loc = parser->token.loc;
    parser_advance(parser);
    return expr_assign(parser->sema, (ExprKind)row.op, left,
                       parse_arm(parser, parse_assignment, false), loc);
}

Expr *parse_expression(Parser *parser) {
    Expr *expr = parse_assignment(parser);
    while (parser_accept(parser, TOKEN_COMMA)) {
        SourceLoc loc = parser->previous;
        if (!parser_accept(parser, TOKEN_EMBED))
            expr = expr_binary(parser->sema, EXPR_COMMA, expr, parse_assignment(parser), loc);
    }
    return expr;
}
