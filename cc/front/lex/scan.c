#include "cc/front/lex/scan.h"

#include "cc/front/lex/characters.h"
#include "cc/support/utf8.h"

size_t scan_continuation(const char *at) {
    if (*at != '\\')
        return 0;
    size_t length = 1;
    while (is_blank(at[length]))
        length++;
    return at[length] == '\n' ? length + 1 : 0;
}

// Letters, digits and '_', by byte.
static const char word_bytes[256] = "................................"
                                    "................wwwwwwwwww......"
                                    ".wwwwwwwwwwwwwwwwwwwwwwwwww....w"
                                    ".wwwwwwwwwwwwwwwwwwwwwwwwww.....";

static bool is_word_byte(char c) {
    return word_bytes[(unsigned char)c] == 'w';
}

// C17 annex D.1, less the full-width punctuation that input methods type by accident.
static bool is_extended_letter(uint32_t code) {
    static const uint16_t ranges[][2] = {
        {0xa8, 0xa8},     {0xaa, 0xaa},     {0xad, 0xad},     {0xaf, 0xaf},     {0xb2, 0xb5},
        {0xb7, 0xba},     {0xbc, 0xbe},     {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},
        {0x1681, 0x180d}, {0x180f, 0x1fff}, {0x203f, 0x2040}, {0x2054, 0x2054}, {0x2070, 0x218f},
        {0x2460, 0x24ff}, {0x2776, 0x2793}, {0x2c00, 0x2dff}, {0x2e80, 0x2fff}, {0x3004, 0x3007},
        {0x3021, 0x302f}, {0x3031, 0xd7ff}, {0xf900, 0xfd3d}, {0xfd40, 0xfdcf}, {0xfdf0, 0xfe44},
        {0xfe47, 0xfefe}, {0xff10, 0xff19}, {0xff21, 0xff3a}, {0xff3f, 0xff3f}, {0xff41, 0xff5a},
        {0xff65, 0xfffd}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code >= ranges[i][0] && code <= ranges[i][1])
            return true;
    return code >= 0x10000 && code < 0xf0000 && (code & 0xffff) < 0xfffe;
}

// The length of any character that can continue an identifier; 0 for others.
static unsigned letter_length(const Dialect *dialect, const char *at, uint32_t *code) {
    unsigned length = *at == '\\' ? read_universal_name(at, code) : utf8_decode(at, code);
    if (length && *code < 0x80)
        return is_word_byte(*at) || (*code == '$' && !dialect->assembler) ? length : 0;
    return length && is_extended_letter(*code) ? length : 0;
}

// However it is written, an identifier's name is in UTF-8.
static const char *extended_identifier(const Dialect *dialect, const char *at, Token *token) {
    Buffer name = {0};
    uint32_t code;
    for (unsigned length; (length = letter_length(dialect, at, &code)) != 0; at += length) {
        char bytes[4];
        buffer_append(&name, bytes, utf8_encode(code, bytes));
    }
    token->kind = TOKEN_IDENTIFIER;
    token->name = name_intern(dialect->names, name.data, name.size);
    buffer_free(&name);
    return at;
}

static const char *spelt(const Dialect *dialect, TokenKind kind, const char *start, const char *end,
                         Token *token) {
    token->kind = (uint8_t)kind;
    token->name = name_intern(dialect->names, start, (size_t)(end - start));
    return end;
}

const char *scan_to_quote(const char *at) {
    for (char quote = *at++; *at != quote && *at != '\n'; at++) {
        if (*at != '\\')
            continue;
        if (scan_continuation(at) || scan_continuation(++at))
            break;
    }
    return at;
}

static const char *literal(const Dialect *dialect, const char *start, const char *quote,
                           Token *token) {
    const char *end = scan_to_quote(quote);
    if (*end == '\\')
        return NULL;
    if (*end == '\n')
        return spelt(dialect, TOKEN_OTHER, start, dialect->assembler ? quote + 1 : end, token);
    return spelt(dialect, *end == '"' ? TOKEN_STRING : TOKEN_CHARACTER, start, end + 1, token);
}

static bool is_literal_prefix(const Dialect *dialect, const char *start, const char *quote) {
    if (quote - start == 1)
        return *start == 'L' || (lower_case(*start) == 'u' && dialect->unicode_prefixes);
    return quote - start == 2 && start[0] == 'u' && start[1] == '8' &&
           (*quote == '"' ? dialect->unicode_prefixes : dialect->c23);
}

static const char *identifier(const Dialect *dialect, const char *start, Token *token) {
    const char *at = start;
    uint32_t hash = 0, code;
    while (is_word_byte(*at))
        hash = name_hash_step(hash, *at++);
    if ((*at == '"' || *at == '\'') && is_literal_prefix(dialect, start, at))
        return literal(dialect, start, at, token);
    if ((*at & 0x80 || *at == '$' || *at == '\\') && letter_length(dialect, at, &code))
        return extended_identifier(dialect, start, token);
    token->kind = TOKEN_IDENTIFIER;
    token->name = name_intern_hashed(dialect->names, start, (size_t)(at - start), hash);
    return at;
}

// C17 6.4.8.
static const char *number(const Dialect *dialect, const char *start, Token *token) {
    const char *at = start + 1;
    for (;; at++) {
        if (is_word_byte(*at) || *at == '.')
            continue;
        bool is_sign =
            (*at == '+' || *at == '-') && (lower_case(at[-1]) == 'e' || lower_case(at[-1]) == 'p');
        if (!is_sign && !(*at == '\'' && dialect->c23 && is_word_byte(at[1])))
            return spelt(dialect, TOKEN_NUMBER, start, at, token);
    }
}

static const char *punctuator(TokenKind kind, const char *end, Token *token) {
    token->kind = (uint8_t)kind;
    return end;
}

static const char *digraph(TokenKind kind, const char *end, Token *token) {
    token->flags |= TOKEN_DIGRAPH;
    return punctuator(kind, end, token);
}

// An operator that ends at `end`, or goes on with an '='.
static const char *or_equals(TokenKind plain, TokenKind with_equals, const char *end,
                             Token *token) {
    return *end == '=' ? punctuator(with_equals, end + 1, token) : punctuator(plain, end, token);
}

// An operator that may also be doubled.
static const char *or_doubled(TokenKind plain, TokenKind with_equals, TokenKind doubled,
                              const char *at, Token *token) {
    return at[1] == at[0] ? punctuator(doubled, at + 2, token)
                          : or_equals(plain, with_equals, at + 1, token);
}

static const char *percent(const Dialect *dialect, const char *at, Token *token) {
    if (dialect->digraphs && at[1] == '>')
        return digraph(TOKEN_RBRACE, at + 2, token);
    if (dialect->digraphs && at[1] == ':')
        return at[2] == '%' && at[3] == ':' ? digraph(TOKEN_HASH_HASH, at + 4, token)
                                            : digraph(TOKEN_HASH, at + 2, token);
    return or_equals(TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN, at + 1, token);
}

static const char *other(const Dialect *dialect, const char *at, Token *token) {
    uint32_t code;
    if (letter_length(dialect, at, &code))
        return extended_identifier(dialect, at, token);
    unsigned length = utf8_decode(at, &code);
    return spelt(dialect, TOKEN_OTHER, at, at + MAX(length, 1), token);
}

const char *scan_token(const Dialect *dialect, const char *at, Token *token) {
    if (is_word_byte(*at))
        return is_digit(*at) ? number(dialect, at, token) : identifier(dialect, at, token);
    const char *next = at + 1;
    switch (*at) {
    case '(': return punctuator(TOKEN_LPAREN, next, token);
    case ')': return punctuator(TOKEN_RPAREN, next, token);
    case '[': return punctuator(TOKEN_LBRACKET, next, token);
    case ']': return punctuator(TOKEN_RBRACKET, next, token);
    case '{': return punctuator(TOKEN_LBRACE, next, token);
    case '}': return punctuator(TOKEN_RBRACE, next, token);
    case ',': return punctuator(TOKEN_COMMA, next, token);
    case ';': return punctuator(TOKEN_SEMICOLON, next, token);
    case '?': return punctuator(TOKEN_QUESTION, next, token);
    case '~': return punctuator(TOKEN_TILDE, next, token);
    case '*': return or_equals(TOKEN_STAR, TOKEN_STAR_ASSIGN, next, token);
    case '/': return or_equals(TOKEN_SLASH, TOKEN_SLASH_ASSIGN, next, token);
    case '^': return or_equals(TOKEN_CARET, TOKEN_CARET_ASSIGN, next, token);
    case '!': return or_equals(TOKEN_BANG, TOKEN_NE, next, token);
    case '=': return or_equals(TOKEN_ASSIGN, TOKEN_EQ, next, token);
    case '%': return percent(dialect, at, token);
    case '&': return or_doubled(TOKEN_AMP, TOKEN_AMP_ASSIGN, TOKEN_AMP_AMP, at, token);
    case '|': return or_doubled(TOKEN_PIPE, TOKEN_PIPE_ASSIGN, TOKEN_PIPE_PIPE, at, token);
    case '+': return or_doubled(TOKEN_PLUS, TOKEN_PLUS_ASSIGN, TOKEN_PLUS_PLUS, at, token);
    case '-':
        if (*next == '>')
            return punctuator(TOKEN_ARROW, at + 2, token);
        return or_doubled(TOKEN_MINUS, TOKEN_MINUS_ASSIGN, TOKEN_MINUS_MINUS, at, token);
    case '<':
        if (*next == '<')
            return or_equals(TOKEN_SHL, TOKEN_SHL_ASSIGN, at + 2, token);
        if (dialect->digraphs && (*next == ':' || *next == '%'))
            return digraph(*next == ':' ? TOKEN_LBRACKET : TOKEN_LBRACE, at + 2, token);
        return or_equals(TOKEN_LT, TOKEN_LE, next, token);
    case '>':
        if (*next == '>')
            return or_equals(TOKEN_SHR, TOKEN_SHR_ASSIGN, at + 2, token);
        return or_equals(TOKEN_GT, TOKEN_GE, next, token);
    case ':':
        if (dialect->digraphs && *next == '>')
            return digraph(TOKEN_RBRACKET, at + 2, token);
        return punctuator(TOKEN_COLON, next, token);
    case '#':
        return *next == '#' ? punctuator(TOKEN_HASH_HASH, at + 2, token)
                            : punctuator(TOKEN_HASH, next, token);
    case '.':
        if (is_digit(*next))
            return number(dialect, at, token);
        return *next == '.' && at[2] == '.' ? punctuator(TOKEN_ELLIPSIS, at + 3, token)
                                            : punctuator(TOKEN_DOT, next, token);
    case '"':
    case '\'': return literal(dialect, at, at, token);
    default: return other(dialect, at, token);
    }
}
