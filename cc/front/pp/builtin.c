// The macros whose values are worked out at each use.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cc/front/pp/state.h"

void builtin_quote(Buffer *out, const char *text) {
    buffer_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            buffer_char(out, '\\');
        buffer_char(out, (char)(*text == '\n' ? 'n' : *text));
    }
    buffer_char(out, '"');
}

static bool give_string(Preprocessor *pp, Token *token, const char *text) {
    Buffer quoted = {0};
    builtin_quote(&quoted, text);
    *token = pp_make_token(pp, TOKEN_STRING, quoted.data, token->loc);
    buffer_free(&quoted);
    return true;
}

static bool give_number(Preprocessor *pp, Token *token, uint32_t value) {
    *token = pp_make_number(pp, value, token->loc);
    return true;
}

static bool give_path(Preprocessor *pp, Token *token, const char *path) {
    for (uint32_t i = pp->options->prefix_maps.count; i-- > 0;) {
        PrefixMap map = pp->options->prefix_maps.items[i];
        size_t length = strlen(map.from);
        if (strncmp(path, map.from, length) == 0)
            return give_string(pp, token, arena_printf(pp->arena, "%s%s", map.to, path + length));
    }
    return give_string(pp, token, path);
}

static bool file_macro(Preprocessor *pp, Token *token) {
    return give_path(pp, token, source_position(pp->diag->sources, token->loc).path);
}

static bool file_name_macro(Preprocessor *pp, Token *token) {
    const char *path = source_position(pp->diag->sources, token->loc).path;
    const char *slash = strrchr(path, '/');
    return give_string(pp, token, slash ? slash + 1 : path);
}

static bool base_file_macro(Preprocessor *pp, Token *token) {
    return give_path(pp, token, pp->files.items[0].found.header->path);
}

static bool line_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, source_position(pp->diag->sources, token->loc).line);
}

static bool counter_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, pp->counter++);
}

static bool include_level_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, pp->files.count - 1);
}

// SOURCE_DATE_EPOCH (reproducible-builds.org) stands in for the clock, in UTC.
static bool give_time(Preprocessor *pp, Token *token, const char *format) {
    diag_warning(pp->diag, WARN_DATE_TIME, token->loc, "'%s' makes the build unrepeatable",
                 token->name->text);
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    if (pp->start_time == 0)
        pp->start_time = (int64_t)time(NULL);
    time_t when = (time_t)pp->start_time;
    if (fixed) {
        char *end;
        long long seconds = strtoll(fixed, &end, 10);
        if (end == fixed || *end || seconds < 0 || seconds > 253402300799)
            diag_error(pp->diag, token->loc, "SOURCE_DATE_EPOCH must be seconds since 1970");
        else
            when = (time_t)seconds;
    }
    const struct tm *parts = fixed ? gmtime(&when) : localtime(&when);
    char text[64];
    return give_string(pp, token, parts && strftime(text, sizeof text, format, parts) ? text : "?");
}

static bool date_macro(Preprocessor *pp, Token *token) {
    return give_time(pp, token, "%b %e %Y");
}

static bool time_macro(Preprocessor *pp, Token *token) {
    return give_time(pp, token, "%H:%M:%S");
}

static bool timestamp_macro(Preprocessor *pp, Token *token) {
    return give_time(pp, token, "%a %b %e %H:%M:%S %Y");
}

static bool expect(Preprocessor *pp, Token token, TokenKind kind, const char *what) {
    if (token.kind != kind)
        pp_expected(pp, token, what);
    return token.kind == kind;
}

static uint32_t query_feature(Preprocessor *pp, FeatureKind kind) {
    Token name, next;
    if (!expect(pp, expand_next(pp), TOKEN_LPAREN, "'('") ||
        !expect(pp, name = expand_next(pp), TOKEN_IDENTIFIER, "a name"))
        return 0;
    const char *scope = NULL;
    if ((next = expand_next(pp)).kind == TOKEN_COLON && kind != FEATURE_BUILTIN) {
        scope = pp_plain_word(pp, name.name);
        if (!expect(pp, expand_next(pp), TOKEN_COLON, "'::'") ||
            !expect(pp, name = expand_next(pp), TOKEN_IDENTIFIER, "an attribute's name"))
            return 0;
        next = expand_next(pp);
    }
    if (!expect(pp, next, TOKEN_RPAREN, "')'") || !pp->has_feature)
        return 0;
    const char *word = kind == FEATURE_BUILTIN ? name.name->text : pp_plain_word(pp, name.name);
    return pp->has_feature(pp->ctx, kind, scope, word);
}

static bool has_builtin_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, query_feature(pp, FEATURE_BUILTIN));
}

static bool has_attribute_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, query_feature(pp, FEATURE_ATTRIBUTE));
}

static bool has_c_attribute_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, query_feature(pp, FEATURE_C_ATTRIBUTE));
}

static bool open_file_query(Preprocessor *pp, const Token *token) {
    if (!pp->lexer.in_directive)
        diag_error(pp->diag, token->loc, "'%s' can be used only in #if", token->name->text);
    return pp->lexer.in_directive && expect(pp, expand_next(pp), TOKEN_LPAREN, "'('");
}

static bool query_include(Preprocessor *pp, Token *token, bool is_next) {
    Token name;
    bool is_valid = open_file_query(pp, token) && include_read_name(pp, &name) &&
                    expect(pp, expand_next(pp), TOKEN_RPAREN, "')'");
    return give_number(pp, token, is_valid && search_header(pp, name.name, is_next).header);
}

static bool has_include_macro(Preprocessor *pp, Token *token) {
    return query_include(pp, token, false);
}

static bool has_include_next_macro(Preprocessor *pp, Token *token) {
    return query_include(pp, token, true);
}

static bool has_embed_macro(Preprocessor *pp, Token *token) {
    return give_number(pp, token, open_file_query(pp, token) ? embed_query(pp) : 0);
}

void builtin_define_all(Preprocessor *pp) {
    static const struct {
        const char *name;
        BuiltinMacro *run;
    } builtins[] = {
        {"__FILE__", file_macro},
        {"__FILE_NAME__", file_name_macro},
        {"__BASE_FILE__", base_file_macro},
        {"__LINE__", line_macro},
        {"__COUNTER__", counter_macro},
        {"__INCLUDE_LEVEL__", include_level_macro},
        {"__DATE__", date_macro},
        {"__TIME__", time_macro},
        {"__TIMESTAMP__", timestamp_macro},
        {"__has_builtin", has_builtin_macro},
        {"__has_attribute", has_attribute_macro},
        {"__has_cpp_attribute", has_attribute_macro},
        {"__has_c_attribute", has_c_attribute_macro},
        {"__has_include", has_include_macro},
        {"__has_include_next", has_include_next_macro},
        {"__has_embed", has_embed_macro},
        {"_Pragma", pragma_operator},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        Macro *macro = NEW(pp->arena, Macro);
        macro->name = name_of(pp->ctx->names, builtins[i].name);
        macro->builtin = builtins[i].run;
        macro_set(pp, macro->name, macro);
    }
}
