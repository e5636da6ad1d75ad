// The expressions of #if (C17 6.10.1), by precedence climbing, in 64 bits.
#include <string.h>

#include "cc/front/lex/literal.h"
#include "cc/front/pp/state.h"

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Number;

typedef struct {
    Preprocessor *pp;
    Token token;
    uint32_t depth;
    bool is_dead; // in an operand that is not evaluated
    bool failed;  // after which `token` stays at the end
} Expression;

enum { COMMA_LEVEL = 1, CONDITIONAL_LEVEL, UNARY_LEVEL = 13 };

static const uint8_t levels[TOKEN_KIND_COUNT] = {[TOKEN_COMMA] = COMMA_LEVEL,
                                                 [TOKEN_QUESTION] = CONDITIONAL_LEVEL,
                                                 [TOKEN_PIPE_PIPE] = 3,
                                                 [TOKEN_AMP_AMP] = 4,
                                                 [TOKEN_PIPE] = 5,
                                                 [TOKEN_CARET] = 6,
                                                 [TOKEN_AMP] = 7,
                                                 [TOKEN_EQ] = 8,
                                                 [TOKEN_NE] = 8,
                                                 [TOKEN_LT] = 9,
                                                 [TOKEN_GT] = 9,
                                                 [TOKEN_LE] = 9,
                                                 [TOKEN_GE] = 9,
                                                 [TOKEN_SHL] = 10,
                                                 [TOKEN_SHR] = 10,
                                                 [TOKEN_PLUS] = 11,
                                                 [TOKEN_MINUS] = 11,
                                                 [TOKEN_STAR] = 12,
                                                 [TOKEN_SLASH] = 12,
                                                 [TOKEN_PERCENT] = 12};

static Number truth(bool holds) {
    return (Number){holds, false};
}

static bool is_negative(Number number) {
    return !number.is_unsigned && number.bits >> 63;
}

static void advance(Expression *e) {
    e->pp->condition_tokens++;
    if (!e->failed)
        e->token = expand_next(e->pp);
}

static Number give_up(Expression *e) {
    e->failed = true;
    e->token.kind = TOKEN_LINE_END;
    return truth(false);
}

static Number expected(Expression *e, const char *what) {
    if (!e->failed)
        pp_expected(e->pp, e->token, what);
    return give_up(e);
}

static void consume(Expression *e, TokenKind kind, const char *what) {
    if (e->token.kind != kind)
        expected(e, what);
    advance(e);
}

static Number defined_operator(Expression *e) {
    e->token = expand_next_raw(e->pp);
    bool in_parentheses = e->token.kind == TOKEN_LPAREN;
    if (in_parentheses)
        e->token = expand_next_raw(e->pp);
    if (e->token.kind != TOKEN_IDENTIFIER)
        return expected(e, "a macro name after 'defined'");
    bool is_defined = macro_is_defined(e->pp, e->token.name);
    advance(e);
    if (in_parentheses)
        consume(e, TOKEN_RPAREN, "')'");
    return truth(is_defined);
}

static Number identifier(Expression *e) {
    Preprocessor *pp = e->pp;
    Token name = e->token;
    bool is_true = pp->dialect.c23 && strcmp(name.name->text, "true") == 0;
    bool is_keyword = is_true || (pp->dialect.c23 && strcmp(name.name->text, "false") == 0);
    advance(e);
    if (e->token.kind == TOKEN_LPAREN) {
        diag_error(pp->diag, name.loc, "'%s' is not a function-like macro, so #if can't call it",
                   name.name->text);
        return give_up(e);
    }
    if (!e->is_dead && !is_keyword)
        diag_warning(pp->diag, WARN_UNDEF, name.loc, "'%s' is not defined, and counts as 0",
                     name.name->text);
    return truth(is_true);
}

static Number constant(Expression *e) {
    Preprocessor *pp = e->pp;
    Number number;
    if (e->token.kind == TOKEN_CHARACTER) {
        bool is_signed = pp->ctx->target->layout.char_is_signed;
        CharacterLiteral literal = literal_character(pp->diag, &e->token, is_signed);
        // As in GCC, a single character has the sign of `char`.
        bool is_unsigned_char = !is_signed && (uint64_t)literal.value <= UINT8_MAX;
        number = (Number){(uint64_t)literal.value,
                          literal.encoding != ENCODING_PLAIN || is_unsigned_char};
    } else {
        NumberLiteral literal = literal_number(pp->diag, &e->token, false);
        if (!literal.is_valid)
            return give_up(e);
        if (literal.float_width || literal.is_imaginary)
            return expected(e, "an integer in #if");
        number = (Number){literal.bits, literal.is_unsigned || literal.bits >> 63};
    }
    advance(e);
    return number;
}

static Number expression(Expression *e, unsigned level);

static Number unary(Expression *e) {
    TokenKind kind = (TokenKind)e->token.kind;
    if (kind == TOKEN_IDENTIFIER)
        return e->token.name == e->pp->defined ? defined_operator(e) : identifier(e);
    if (kind == TOKEN_NUMBER || kind == TOKEN_CHARACTER)
        return constant(e);
    if (kind != TOKEN_LPAREN && kind != TOKEN_PLUS && kind != TOKEN_MINUS && kind != TOKEN_TILDE &&
        kind != TOKEN_BANG)
        return expected(e, "a value");
    advance(e);
    Number operand = expression(e, kind == TOKEN_LPAREN ? COMMA_LEVEL : UNARY_LEVEL);
    switch (kind) {
    case TOKEN_LPAREN: consume(e, TOKEN_RPAREN, "')'"); return operand;
    case TOKEN_MINUS: return (Number){0 - operand.bits, operand.is_unsigned};
    case TOKEN_TILDE: return (Number){~operand.bits, operand.is_unsigned};
    case TOKEN_BANG: return truth(operand.bits == 0);
    default: return operand;
    }
}

// As in GCC, a negative count shifts the other way.
static Number shift(Number value, Number count, bool leftwards) {
    uint64_t distance = is_negative(count) ? 0 - count.bits : count.bits;
    uint64_t fill = is_negative(value) ? UINT64_MAX : 0;
    if (leftwards != is_negative(count))
        value.bits = distance < 64 ? value.bits << distance : 0;
    else
        value.bits = distance < 64 ? ((value.bits ^ fill) >> distance) ^ fill : fill;
    return value;
}

static uint64_t divide(Expression *e, Token op, Number a, Number b) {
    if (b.bits == 0) {
        if (!e->is_dead && !e->failed)
            diag_error(e->pp->diag, op.loc, "division by zero in #if");
        return 0;
    }
    uint64_t x = is_negative(a) ? 0 - a.bits : a.bits, y = is_negative(b) ? 0 - b.bits : b.bits;
    if (op.kind == TOKEN_PERCENT)
        return is_negative(a) ? 0 - x % y : x % y;
    return is_negative(a) != is_negative(b) ? 0 - x / y : x / y;
}

static bool is_less(Number a, Number b) {
    return is_negative(a) != is_negative(b) ? is_negative(a) : a.bits < b.bits;
}

static Number binary(Expression *e, Token op, Number a, Number b) {
    if (op.kind == TOKEN_SHL || op.kind == TOKEN_SHR)
        return shift(a, b, op.kind == TOKEN_SHL);
    if (op.kind == TOKEN_COMMA)
        return b;
    a.is_unsigned = b.is_unsigned = a.is_unsigned || b.is_unsigned;
    switch (op.kind) {
    case TOKEN_PIPE_PIPE: return truth(a.bits || b.bits);
    case TOKEN_AMP_AMP: return truth(a.bits && b.bits);
    case TOKEN_EQ: return truth(a.bits == b.bits);
    case TOKEN_NE: return truth(a.bits != b.bits);
    case TOKEN_LT: return truth(is_less(a, b));
    case TOKEN_GT: return truth(is_less(b, a));
    case TOKEN_LE: return truth(!is_less(b, a));
    case TOKEN_GE: return truth(!is_less(a, b));
    case TOKEN_PIPE: a.bits |= b.bits; break;
    case TOKEN_CARET: a.bits ^= b.bits; break;
    case TOKEN_AMP: a.bits &= b.bits; break;
    case TOKEN_PLUS: a.bits += b.bits; break;
    case TOKEN_MINUS: a.bits -= b.bits; break;
    case TOKEN_STAR: a.bits *= b.bits; break;
    default: a.bits = divide(e, op, a, b);
    }
    return a;
}

static Number operand(Expression *e, unsigned level, bool is_dead) {
    bool was_dead = e->is_dead;
    e->is_dead |= is_dead;
    Number value = expression(e, level);
    e->is_dead = was_dead;
    return value;
}

static Number choose(Expression *e, bool holds) {
    Number a = operand(e, COMMA_LEVEL, !holds);
    consume(e, TOKEN_COLON, "':'");
    Number b = operand(e, CONDITIONAL_LEVEL, holds);
    return (Number){holds ? a.bits : b.bits, a.is_unsigned || b.is_unsigned};
}

// Takes in the operators of `level` and tighter.
static Number expression(Expression *e, unsigned level) {
    if (e->depth > MAX_IF_NESTING) {
        limit_report(e->pp->diag, e->token.loc, LIMIT_IF_NESTING);
        return give_up(e);
    }
    e->depth++;
    Number left = unary(e);
    while (levels[e->token.kind] >= level) {
        Token op = e->token;
        advance(e);
        bool is_decided = op.kind == (left.bits ? TOKEN_PIPE_PIPE : TOKEN_AMP_AMP);
        if (op.kind == TOKEN_QUESTION)
            left = choose(e, left.bits != 0);
        else
            left = binary(e, op, left, operand(e, levels[op.kind] + 1U, is_decided));
    }
    e->depth--;
    return left;
}

int64_t condition_evaluate(Preprocessor *pp, TokenKind closer) {
    Expression e = {.pp = pp};
    advance(&e);
    Number value = expression(&e, COMMA_LEVEL);
    if (e.token.kind != closer)
        expected(&e, closer == TOKEN_RPAREN ? "')'" : "an operator");
    return e.failed ? 0 : (int64_t)value.bits;
}
