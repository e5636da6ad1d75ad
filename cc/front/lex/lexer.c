// White space, comments and line continuations. Tokens are scanned in place; only one that meets a
// continuation is scanned again, from a copy with the lines joined.
#include "cc/front/lex/lexer.h"

#include <string.h>

#include "cc/front/lex/characters.h"
#include "cc/front/lex/scan.h"
#include "cc/support/utf8.h"

static SourceLoc location_of(const Lexer *lexer, const char *at) {
    return lexer->base + (uint32_t)(at - lexer->start);
}

static const char *skip_continuations(const char *at) {
    for (size_t length; *at == '\\' && (length = scan_continuation(at)) != 0;)
        at += length;
    return at;
}

// The backslash that joins the line ending at `newline` to the next, or NULL.
static const char *continuation_before(const char *start, const char *newline) {
    while (newline > start && is_blank(newline[-1]))
        newline--;
    return newline > start && newline[-1] == '\\' ? newline - 1 : NULL;
}

// In Shift-JIS, GBK and Big5 the second byte of a character can be that of a backslash.
static bool ends_double_byte_character(const char *start, const char *backslash) {
    uint32_t code;
    const char *at = start;
    for (unsigned length; at < backslash && (length = utf8_decode(at, &code)) != 0;)
        at += length;
    if (at == backslash)
        return false;
    const char *as_gbk = start, *as_shift_jis = start;
    while (as_gbk < backslash)
        as_gbk += *as_gbk & 0x80 ? 2 : 1;
    while (as_shift_jis < backslash) {
        unsigned byte = (unsigned char)*as_shift_jis;
        as_shift_jis += byte > 0x80 && (byte < 0xa0 || byte >= 0xe0) ? 2 : 1;
    }
    return as_gbk > backslash || as_shift_jis > backslash;
}

static const char *skip_line_comment(const Lexer *lexer, const char *at) {
    for (bool first = true;; first = false) {
        const char *newline = memchr(at, '\n', (size_t)(lexer->end - at));
        const char *backslash = continuation_before(at, newline);
        if (!backslash || ends_double_byte_character(at, backslash))
            return newline;
        at = newline + 1;
        if (first && lexer->diag && strncmp(at + strspn(at, " \t"), "//", 2) != 0)
            diag_warning(lexer->diag, WARN_COMMENT, location_of(lexer, backslash),
                         "this backslash makes the next line part of the comment");
    }
}

static const char *skip_block_comment(const Lexer *lexer, const char *opening, const char *body) {
    for (const char *at = body; (at = memchr(at, '/', (size_t)(lexer->end - at))) != NULL; at++) {
        const char *before = at, *backslash;
        while (before > body && before[-1] == '\n' &&
               (backslash = continuation_before(body, before - 1)) != NULL)
            before = backslash;
        if (before > body && before[-1] == '*')
            return at + 1;
        if (at[1] == '*' && at[2] != '/' && lexer->diag)
            diag_warning(lexer->diag, WARN_COMMENT, location_of(lexer, at),
                         "'/*' within a comment");
    }
    if (lexer->diag)
        diag_error(lexer->diag, location_of(lexer, opening), "unterminated comment");
    return lexer->end - 1;
}

// The end of the comment that starts at the slash, or the slash if none does.
static const char *skip_comment(const Lexer *lexer, const char *slash) {
    const char *second = skip_continuations(slash + 1);
    if (*second == '*')
        return skip_block_comment(lexer, slash, second + 1);
    if (*second == '/' && !(lexer->dialect->strict_c90 && second[1] == '*'))
        return skip_line_comment(lexer, second + 1);
    return slash;
}

// The end of the rarer kinds of white space at `at`, or `at` if there is none.
static const char *skip_odd_space(const Lexer *lexer, const char *at) {
    if (*at == '\0' && at < lexer->end) {
        if (lexer->diag && (at == lexer->start || at[-1] != '\0'))
            diag_warning(lexer->diag, WARN_GENERAL, location_of(lexer, at), "null byte ignored");
        return at + 1;
    }
    return strncmp(at, "\xef\xbb\xbf", 3) == 0 ? at + 3 : at; // where files were joined
}

static inline const char *skip_space(Lexer *lexer) {
    for (const char *at = lexer->at, *next;; at = next) {
        next = at + 1;
        switch ((unsigned char)*at) {
        case ' ':
            while (*next == ' ')
                next++;
            break;
        case '\t':
        case '\f':
        case '\v': break;
        case '\n':
            if (lexer->in_directive)
                return at;
            lexer->flags = TOKEN_STARTS_LINE;
            continue;
        case '\\':
            if ((next = skip_continuations(at)) == at)
                return at;
            continue;
        case '/': next = skip_comment(lexer, at); break;
        case 0:
        case 0xef: next = skip_odd_space(lexer, at); break;
        default: return at;
        }
        if (next == at)
            return at;
        lexer->flags |= TOKEN_AFTER_SPACE;
    }
}

char lexer_peek(Lexer *lexer) {
    lexer->at = skip_space(lexer);
    return *lexer->at;
}

const char *lexer_comment(Lexer *lexer) {
    const char *start = lexer->at, *next;
    uint8_t flags = lexer->flags;
    for (;; start = next) {
        next = is_blank(*start) || *start == '\n' ? start + 1 : skip_continuations(start);
        if (next == start)
            break;
        if (*start == '\n')
            flags = TOKEN_STARTS_LINE;
    }
    if (*start != '/' || (next = skip_comment(lexer, start)) == start)
        return NULL;
    lexer->at = next;
    lexer->flags = flags | TOKEN_AFTER_SPACE;
    return start;
}

// Copies from `at`, without continuations, until past anything that could be one token.
static void join_lines(Buffer *joined, const char *at) {
    char quote = 0;
    for (bool escaped = false; *(at = skip_continuations(at)) != '\n'; at++) {
        buffer_char(joined, *at);
        if (!quote && strchr(" \t,;(){}", *at))
            break;
        if (quote && !escaped && *at == quote && !is_digit(joined->data[0]))
            break;
        if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        escaped = !escaped && *at == '\\';
    }
    buffer_char(joined, '\n');
}

static const char *scan_across_lines(const Lexer *lexer, const char *at, Token *token) {
    Buffer joined = {0};
    join_lines(&joined, at);
    token->name = NULL;
    const char *end = scan_token(lexer->dialect, joined.data, token);
    if (!end) { // an unterminated literal, left with a backslash at its end
        end = joined.data + joined.size - 1;
        token->kind = TOKEN_OTHER;
        token->name = name_intern(lexer->dialect->names, joined.data, joined.size - 1);
    }
    for (const char *byte = joined.data; byte < end; byte++)
        at = skip_continuations(at) + 1;
    buffer_free(&joined);
    return at;
}

Token lexer_next(Lexer *lexer) {
    const char *start = skip_space(lexer), *end = start;
    Token token = {.flags = lexer->flags, .loc = location_of(lexer, start)};
    lexer->flags = 0;
    if (*start == '\n') {
        token.kind = TOKEN_LINE_END;
    } else if (*start == '\0') {
        token.kind = TOKEN_EOF;
        token.loc--;
    } else {
        end = scan_token(lexer->dialect, start, &token);
        // These two may be the start of a token that is two bytes longer.
        bool is_prefix = token.kind == TOKEN_DOT || token.kind == TOKEN_HASH;
        if (!end || *end == '\\' || (is_prefix && end[1] == '\\'))
            end = scan_across_lines(lexer, start, &token);
    }
    lexer->at = end;
    return token;
}

bool lexer_header_name(Lexer *lexer, Token *token) {
    char open = lexer_peek(lexer), close = open == '<' ? '>' : '"';
    if (open != '<' && open != '"')
        return false;
    Buffer name = {0};
    const char *at = lexer->at;
    do {
        buffer_char(&name, *at);
        at = skip_continuations(at + 1);
    } while (*at != close && *at != '\n');
    if (*at == close) {
        buffer_char(&name, close);
        *token = (Token){TOKEN_HEADER_NAME, lexer->flags, 0, lexer_location(lexer),
                         name_intern(lexer->dialect->names, name.data, name.size)};
        lexer->at = at + 1;
        lexer->flags = 0;
    }
    buffer_free(&name);
    return *at == close;
}

// Past the literal that opens at `at`, just as `lexer_next` would go.
static const char *skip_literal(const Lexer *lexer, const char *at) {
    const Dialect *dialect = lexer->dialect;
    if (*at == '\'' && dialect->c23) {
        const char *word = at;
        while (word > lexer->start && (digit_value(word[-1]) < 16 || strchr("xX.'", word[-1])))
            word--;
        if (is_digit(*word) && (word == lexer->start || word[-1] != 'u'))
            return at + 1; // a digit separator
    }
    const char *end = scan_to_quote(at);
    if (*end == '\\') {
        Token token = {0};
        return scan_across_lines(lexer, at, &token);
    }
    return *end != '\n' ? end + 1 : dialect->assembler ? at + 1 : end;
}

void lexer_skip_line(Lexer *lexer) {
    static const bool matters[256] = {['\n'] = 1, ['/'] = 1, ['\\'] = 1, ['"'] = 1, ['\''] = 1};
    for (const char *at = lexer->at;;) {
        while (!matters[(unsigned char)*at])
            at++;
        if (*at == '\n') {
            lexer->at = at;
            return;
        }
        const char *next = *at == '/'    ? skip_comment(lexer, at)
                           : *at == '\\' ? skip_continuations(at)
                                         : skip_literal(lexer, at);
        at = next == at ? at + 1 : next;
    }
}

SourceLoc lexer_skip_to_directive(Lexer *lexer) {
    for (;; lexer_skip_line(lexer)) {
        lexer->in_directive = false;
        char first = lexer_peek(lexer);
        if (first == '\0')
            return 0;
        lexer->in_directive = true;
        if (first == '#' || first == '%') {
            Token token = lexer_next(lexer);
            if (token.kind == TOKEN_HASH)
                return token.loc;
        }
    }
}
