// #embed and __has_embed (C23 6.10.4), with the offset parameter of GCC and clang.
#include <string.h>

#include "cc/front/pp/state.h"

enum { NOT_FOUND, FOUND, EMPTY }; // the values of __STDC_EMBED_...
enum { SHORTEST_COMPACT = 64 };

typedef struct {
    Token name;
    uint64_t limit, offset;
    TokenVec prefix, suffix, if_empty;
    Token unknown; // the first parameter that is not supported
} Embed;

// Reads up to the ')' that matches one already read.
static bool read_balanced(Preprocessor *pp, TokenVec *out) {
    for (uint32_t depth = 0;;) {
        Token token = expand_next(pp);
        if (ends_input(token)) {
            pp_expected(pp, token, "')'");
            return false;
        }
        if (token.kind == TOKEN_RPAREN && depth-- == 0)
            return true;
        depth += token.kind == TOKEN_LPAREN;
        token.flags |= TOKEN_NO_EXPAND;
        vec_push(pp->arena, out, token);
    }
}

static bool read_count(Preprocessor *pp, Token parameter, uint64_t *count) {
    uint32_t errors = pp->diag->error_count;
    int64_t value = condition_evaluate(pp, TOKEN_RPAREN);
    if (value < 0)
        diag_error(pp->diag, parameter.loc, "'%s' can't be negative", parameter.name->text);
    *count = (uint64_t)value;
    return pp->diag->error_count == errors;
}

// Reads the parameter that starts with `*token`, and leaves the next token there.
static bool read_parameter(Preprocessor *pp, Embed *embed, Token *token) {
    Token parameter = *token;
    const char *word = pp_plain_word(pp, token->name);
    if ((*token = expand_next(pp)).kind == TOKEN_COLON) {
        if (expand_next(pp).kind != TOKEN_COLON ||
            (*token = expand_next(pp)).kind != TOKEN_IDENTIFIER) {
            pp_expected(pp, *token, "'::' and a parameter's name");
            return false;
        }
        bool is_known = strcmp(word, "gnu") == 0 || strcmp(word, "clang") == 0;
        word = is_known && strcmp(pp_plain_word(pp, token->name), "offset") == 0 ? "::offset" : "";
        *token = expand_next(pp);
    }
    TokenVec ignored = {0};
    uint64_t *count = strcmp(word, "limit") == 0      ? &embed->limit
                      : strcmp(word, "::offset") == 0 ? &embed->offset
                                                      : NULL;
    TokenVec *list = strcmp(word, "prefix") == 0     ? &embed->prefix
                     : strcmp(word, "suffix") == 0   ? &embed->suffix
                     : strcmp(word, "if_empty") == 0 ? &embed->if_empty
                                                     : &ignored;
    bool is_unknown = !count && list == &ignored;
    if (is_unknown && !embed->unknown.name)
        embed->unknown = parameter;
    if (token->kind != TOKEN_LPAREN) {
        if (!is_unknown)
            pp_expected(pp, *token, "'('");
        return is_unknown;
    }
    if (count ? !read_count(pp, parameter, count) : !read_balanced(pp, list))
        return false;
    *token = expand_next(pp);
    return true;
}

static bool read_embed(Preprocessor *pp, Embed *embed, TokenKind closer) {
    *embed = (Embed){.limit = UINT64_MAX};
    if (!include_read_name(pp, &embed->name))
        return false;
    Token token = expand_next(pp);
    while (token.kind == TOKEN_IDENTIFIER)
        if (!read_parameter(pp, embed, &token))
            return false;
    if (token.kind != closer)
        pp_expected(pp, token, closer == TOKEN_RPAREN ? "')'" : "a parameter, such as 'limit(n)'");
    return token.kind == closer;
}

// The bytes that the parameters select.
static FileBytes selection(Preprocessor *pp, Header *header, const Embed *embed) {
    FileBytes bytes = header->bytes;
    if (header->source) { // then they have been turned into text, in place
        if (!header->raw.data)
            header->error = text_read(pp->arena, header->path, &header->raw);
        bytes = header->raw;
    }
    uint32_t skipped = (uint32_t)MIN(embed->offset, bytes.size);
    return (FileBytes){bytes.data + skipped, (uint32_t)MIN(embed->limit, bytes.size - skipped)};
}

uint32_t embed_query(Preprocessor *pp) {
    Embed embed;
    if (!read_embed(pp, &embed, TOKEN_RPAREN) || embed.unknown.name)
        return NOT_FOUND;
    Header *header = search_header(pp, embed.name.name, false).header;
    if (!header || header->error)
        return NOT_FOUND;
    return selection(pp, header, &embed).size ? FOUND : EMPTY;
}

static void append_bytes(Preprocessor *pp, TokenVec *out, FileBytes bytes, SourceLoc loc) {
    uint8_t before = out->count ? vec_last(out).kind : pp->last_kind;
    bool is_compact = bytes.size >= SHORTEST_COMPACT && !pp->collecting &&
                      (pp->printer || before == TOKEN_LBRACE || before == TOKEN_COMMA);
    for (uint32_t i = 0; i < bytes.size; i++) {
        if (i > 0)
            vec_push(pp->arena, out, (Token){.kind = TOKEN_COMMA, .loc = loc});
        if (i == 1 && is_compact) {
            Name *middle = arena_alloc(pp->arena, sizeof(Name) + bytes.size);
            middle->length = bytes.size - 2;
            memcpy(middle->text, bytes.data + 1, middle->length);
            vec_push(pp->arena, out, (Token){.kind = TOKEN_EMBED, .loc = loc, .name = middle});
            i = middle->length;
        } else {
            vec_push(pp->arena, out, pp_make_number(pp, (unsigned char)bytes.data[i], loc));
        }
    }
}

static void push_contents(Preprocessor *pp, const Embed *embed, FileBytes bytes) {
    TokenVec tokens = bytes.size ? embed->prefix : embed->if_empty;
    append_bytes(pp, &tokens, bytes, embed->name.loc);
    for (uint32_t i = 0; bytes.size && i < embed->suffix.count; i++)
        vec_push(pp->arena, &tokens, embed->suffix.items[i]);
    expand_push(pp, tokens);
    pp->pending_spacing = TOKEN_STARTS_LINE;
}

void embed_directive(Preprocessor *pp) {
    Embed embed;
    bool is_valid = read_embed(pp, &embed, TOKEN_LINE_END);
    expand_abandon(pp);
    if (!is_valid)
        return;
    Found found = search_header(pp, embed.name.name, false);
    if (embed.unknown.name) {
        diag_error(pp->diag, embed.unknown.loc, "this #embed parameter is not supported");
    } else if (!found.header) {
        search_report(pp, embed.name);
    } else if (found.header->error) {
        search_report_unreadable(pp, found.header, embed.name.loc);
    } else {
        include_list(pp, found.header, found.is_system);
        FileBytes bytes = selection(pp, found.header, &embed);
        if (include_charge(pp, found.header, bytes.size, embed.name.loc))
            push_contents(pp, &embed, bytes);
    }
}
