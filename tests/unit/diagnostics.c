// What the parser relies on: tokens for pragmas and #embed, underlined ranges, warning state that
// is found by location after the whole unit has been read, and spelling suggestions.
// RUN: %{program} %s
#include <string.h>

#include "cc/front/pp/preprocess.h"
#include "tests/unit/check.h"

typedef struct {
    Arena arena;
    NameTable names;
    SourceManager sources;
    Diagnostics diag;
    Buffer messages;
    VEC(Token) tokens;
} Fixture;

static void release(Fixture *f) {
    buffer_free(&f->messages);
    arena_free(&f->arena);
}

// Releases whatever the fixture held, and reads `text` into it.
static const Token *read_all(Fixture *f, const char *text) {
    release(f);
    *f = (Fixture){.names.arena = &f->arena, .sources.arena = &f->arena};
    diag_init(&f->diag, &f->sources);
    f->diag.capture = &f->messages;
    Target target = {0};
    Context ctx = {.target = &target, .diag = &f->diag, .names = &f->names, .arena = &f->arena};
    LanguageOptions options = {.standard = STD_C17, .gnu = true};
    Preprocessor *pp = pp_new(&ctx, &options, NULL);
    pp_open_text(pp, "a.c", text, strlen(text));
    for (Token token; (token = pp_next(pp)).kind != TOKEN_EOF;)
        vec_push(&f->arena, &f->tokens, token);
    return f->tokens.items;
}

static void check_tokens(Fixture *f, const char *long_file) {
    const Token *t = read_all(f, "#define N 4\n#pragma GCC unroll N\n#pragma other\nx");
    EXPECT(f->tokens.count == 4 && t[0].kind == TOKEN_PRAGMA && t[0].detail == PRAGMA_UNROLL);
    EXPECT(strcmp(t[1].name->text, "4") == 0 && t[2].kind == TOKEN_PRAGMA_END);

    Buffer text = {0};
    buffer_printf(&text, "{\n#embed \"%s\" limit(100)\n}", long_file);
    t = read_all(f, text.data);
    buffer_free(&text);
    EXPECT(f->tokens.count == 7 && t[3].kind == TOKEN_EMBED && t[3].name->length == 98);
    EXPECT(strncmp(t[3].name->text, "/ What", 6) == 0);

    read_all(f, "a \xe2\x80\x9c b");
    EXPECT(f->tokens.count == 2 &&
           strstr(f->messages.data, "U+201C in program; it looks like '\"'"));
}

static void check_range(Fixture *f) {
    const Token *t = read_all(f, "x = \"\xe8\xa1\xa8\" + count;");
    diag_error_range(&f->diag, t[3].loc, (SourceRange){t[2].loc, t[4].loc}, "no");
    EXPECT(strcmp(f->messages.data, "a.c:1:11: error: no\n"
                                    "    1 | x = \"\xe8\xa1\xa8\" + count;\n"
                                    "      |     ~~~~~^~~~~~~\n") == 0);
}

static void check_late_warnings(Fixture *f) {
    const Token *t = read_all(f, "#define PRAGMA(x) _Pragma(#x)\n"
                                 "#define QUIET(x) PRAGMA(GCC diagnostic push) \\\n"
                                 "  PRAGMA(GCC diagnostic ignored \"-Woverflow\") x \\\n"
                                 "  PRAGMA(GCC diagnostic pop)\n"
                                 "before QUIET(within) after");
    EXPECT(diag_enabled(&f->diag, WARN_OVERFLOW, t[0].loc));
    EXPECT(!diag_warning(&f->diag, WARN_OVERFLOW, t[1].loc, "hidden"));
    diag_note(&f->diag, t[1].loc, "and so is its note");
    EXPECT(f->messages.size == 0 && diag_enabled(&f->diag, WARN_OVERFLOW, t[2].loc));
}

static const char *suggested(const char *typed) {
    static const char *const names[] = {"i", "length", "GPIOA", "counter", "count"};
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "";
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    Fixture f = {0};
    check_tokens(&f, argv[1]);
    check_range(&f);
    check_late_warnings(&f);
    release(&f);
    EXPECT(strcmp(suggested("lenght"), "length") == 0 && strcmp(suggested("gpioa"), "GPIOA") == 0);
    EXPECT(strcmp(suggested("conut"), "count") == 0 && !*suggested("j") && !*suggested("width"));
    return 0;
}
