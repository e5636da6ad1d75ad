// The preprocessor's face to the parser, and the few helpers that all its parts use.
#include "cc/front/pp/preprocess.h"

#include <errno.h>
#include <string.h>

#include "cc/front/pp/state.h"
#include "cc/support/utf8.h"

Preprocessor *pp_new(Context *ctx, const LanguageOptions *options, FeatureQuery *has_feature) {
    Preprocessor *pp = NEW(ctx->arena, Preprocessor);
    Standard standard = options->standard;
    pp->ctx = ctx;
    pp->arena = ctx->arena;
    pp->diag = ctx->diag;
    pp->options = options;
    pp->has_feature = has_feature;
    pp->dialect = (Dialect){
        .names = ctx->names,
        .digraphs = !options->assembler && (options->gnu || standard >= STD_C94),
        .unicode_prefixes = !options->assembler && standard >= (options->gnu ? STD_C99 : STD_C11),
        .c23 = !options->assembler && standard >= STD_C23,
        .strict_c90 = !options->gnu && standard < STD_C99,
        .assembler = options->assembler,
    };
    pp->defined = name_of(ctx->names, "defined");
    pp->va_args = name_of(ctx->names, "__VA_ARGS__");
    pp->va_opt = name_of(ctx->names, "__VA_OPT__");
    directive_init(pp);
    search_init(pp);
    if (!options->preprocessed)
        builtin_define_all(pp);
    return pp;
}

bool pp_open(Preprocessor *pp, const char *path) {
    Header *header;
    if (strcmp(path, "-") == 0) {
        header = NEW(pp->arena, Header);
        *header = (Header){.path = "<stdin>", .is_listed = true};
        header->error = text_read(pp->arena, NULL, &header->bytes);
        pp->source_bytes = header->bytes.size;
    } else {
        header = search_load(pp, path);
    }
    if (header->error == EFBIG)
        search_report_unreadable(pp, header, 0);
    else if (header->error)
        diag_error(pp->diag, 0, "%s: %s", path, strerror(header->error));
    else
        include_main(pp, header);
    return !header->error;
}

void pp_open_text(Preprocessor *pp, const char *path, const char *text, size_t size) {
    Header *header = NEW(pp->arena, Header);
    *header = (Header){.path = path, .bytes = text_copy(pp->arena, text, size), .is_listed = true};
    pp->source_bytes = size;
    include_main(pp, header);
}

bool pp_has_room(Preprocessor *pp, uint64_t bytes, SourceLoc loc) {
    uint64_t used = pp->arena->reserved_bytes + bytes;
    uint64_t explained = pp->source_bytes * MEMORY_PER_SOURCE_BYTE;
    return used <= explained + MAX_PARSER_MEMORY ||
           limit_allows(pp->diag, loc, LIMIT_PARSER_MEMORY, used - explained);
}

// What a character that word processors and input methods put in was probably meant to be.
static char look_alike(uint32_t code) {
    if (code == 0xa0 || code == 0x3000 || code == 0x202f || (code >= 0x2000 && code <= 0x200a))
        return ' ';
    if (code >= 0x2018 && code <= 0x201f)
        return code < 0x201c ? '\'' : '"';
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return '-';
    return (char)(code > 0xff00 && code < 0xff5f ? code - 0xff00 + ' ' : 0);
}

static void report_stray(Preprocessor *pp, Token token) {
    const char *text = token_text(&token), *quote = strpbrk(text, "'\"");
    uint32_t code;
    if (quote)
        diag_error(pp->diag, token.loc, "missing terminating %c character", *quote);
    else if (utf8_decode(text, &code) == 0 || code < ' ' || code == 0x7f)
        diag_error(pp->diag, token.loc, "stray byte 0x%02X in program%s", (unsigned)code,
                   code >= 0x80 ? "; outside comments and strings, source must be UTF-8" : "");
    else if (look_alike(code))
        diag_error(pp->diag, token.loc, "stray U+%04X in program; it looks like '%c', but is not",
                   (unsigned)code, look_alike(code));
    else if (code >= 0x80)
        diag_error(pp->diag, token.loc, "stray U+%04X in program", (unsigned)code);
    else
        diag_error(pp->diag, token.loc, "stray '%s' in program", text);
}

Token pp_next(Preprocessor *pp) {
    while (!pp->diag->stopped && pp_has_room(pp, 0, pp->last_loc)) {
        Token token = expand_next(pp);
        if (token.kind != TOKEN_OTHER && token.kind != TOKEN_HASH &&
            token.kind != TOKEN_HASH_HASH) {
            pp->last_loc = token.loc;
            pp->last_kind = token.kind;
            return token;
        }
        report_stray(pp, token);
    }
    return (Token){.kind = TOKEN_EOF, .loc = pp->last_loc};
}

const Dependency *pp_dependencies(const Preprocessor *pp, uint32_t *count) {
    *count = pp->dependencies.count;
    return pp->dependencies.items;
}

void pp_suggest_macros(const Preprocessor *pp, Suggestion *suggestion) {
    for (uint32_t i = 0; i < pp->macros.count; i++)
        if (pp->macros.items[i] && !pp->macros.items[i]->is_poisoned)
            suggestion_offer(suggestion, pp->macros.items[i]->name->text);
}

Token pp_make_token(Preprocessor *pp, TokenKind kind, const char *text, SourceLoc loc) {
    return (Token){.kind = (uint8_t)kind, .loc = loc, .name = name_of(pp->ctx->names, text)};
}

Token pp_make_number(Preprocessor *pp, uint32_t value, SourceLoc loc) {
    char digits[sizeof "4294967295"] = {0}, *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return pp_make_token(pp, TOKEN_NUMBER, first, loc);
}

Lexer pp_line_lexer(const Preprocessor *pp, const char *text, size_t size, SourceLoc base) {
    return (Lexer){text, text, text + size, base, .in_directive = true, .dialect = &pp->dialect};
}

void pp_expected(Preprocessor *pp, Token seen, const char *what) {
    if (ends_input(seen))
        diag_error(pp->diag, seen.loc, "expected %s before the end of the line", what);
    else
        diag_error(pp->diag, seen.loc, "expected %s, not '%s'", what, token_text(&seen));
}

const char *pp_plain_word(Preprocessor *pp, const Name *name) {
    const char *text = name->text;
    if (name->length > 4 && strncmp(text, "__", 2) == 0 &&
        strcmp(text + name->length - 2, "__") == 0)
        return name_intern(pp->ctx->names, text + 2, name->length - 4)->text;
    return text;
}
