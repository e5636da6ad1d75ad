// The stack of open files: #include (C17 6.10.2), and the prelude that is read before the main
// file's first line, which is the predefined macros, then -D and -U, -imacros and -include.
#include <string.h>

#include "cc/front/pp/state.h"

static bool glue_angled_name(Preprocessor *pp, Token *name) {
    Buffer text = {0};
    buffer_char(&text, '<');
    Token token;
    while (!ends_input(token = expand_next(pp)) && token.kind != TOKEN_GT) {
        if (token.flags & SPACING && text.size > 1)
            buffer_char(&text, ' ');
        buffer_text(&text, token_text(&token));
    }
    buffer_char(&text, '>');
    *name = pp_make_token(pp, TOKEN_HEADER_NAME, text.data, name->loc);
    buffer_free(&text);
    if (token.kind != TOKEN_GT)
        pp_expected(pp, token, "'>'");
    return token.kind == TOKEN_GT;
}

bool include_read_name(Preprocessor *pp, Token *name) {
    if (!expand_is_at_lexer(pp) || !lexer_header_name(&pp->lexer, name)) {
        *name = expand_next(pp);
        if (name->kind == TOKEN_LT) {
            if (!glue_angled_name(pp, name))
                return false;
        } else if (name->kind != TOKEN_STRING || name->name->text[0] != '"') {
            pp_expected(pp, *name, "\"FILE\" or <FILE>");
            return false;
        }
    }
    if (name->name->length == 2)
        diag_error(pp->diag, name->loc, "the file name is empty");
    return name->name->length > 2;
}

void include_list(Preprocessor *pp, Header *header, bool is_system) {
    if (!header->is_listed)
        vec_push(pp->arena, &pp->dependencies, (Dependency){header->path, is_system});
    header->is_listed = true;
}

static SourceFile *source_of(Preprocessor *pp, Header *header) {
    const LanguageOptions *options = pp->options;
    bool trigraphs = options->trigraphs || (!options->gnu && options->standard < STD_C23);
    if (!header->source)
        header->source = text_prepare(pp->arena, header->path, header->bytes,
                                      trigraphs && !options->preprocessed);
    return header->source;
}

static bool same_file(Preprocessor *pp, Header *a, Header *b) {
    const SourceFile *x = source_of(pp, a), *y = source_of(pp, b);
    if (x->size != y->size || memcmp(x->text, y->text, x->size) != 0)
        return false;
    bool (*identify)(const char *, uint64_t[2]) = pp->options->files.identify;
    uint64_t first[2], second[2];
    return !identify || !identify(a->path, first) || !identify(b->path, second) ||
           (first[0] == second[0] && first[1] == second[1]);
}

static bool can_skip(Preprocessor *pp, Header *header) {
    if (header->guard && macro_is_defined(pp, header->guard))
        return true;
    for (uint32_t i = 0; i < pp->once_headers.count && !header->is_once; i++)
        header->is_once = same_file(pp, header, pp->once_headers.items[i]);
    return header->is_once;
}

bool include_charge(Preprocessor *pp, Header *header, uint32_t size, SourceLoc loc) {
    pp->reread_bytes += header->was_read ? size : 0;
    header->was_read = true;
    // A header that places sections may be large and read hundreds of times, but is mostly skipped,
    // which costs little more than its conditions do.
    uint64_t cost = pp->reread_bytes + 2 * pp->condition_tokens;
    return limit_allows(pp->diag, loc, LIMIT_REREAD_BYTES, cost - MIN(cost, pp->skipped_bytes));
}

static bool enter(Preprocessor *pp, Found found, SourceLoc included_at) {
    include_list(pp, found.header, found.is_system);
    if (can_skip(pp, found.header))
        return false;
    SourceFile *source = source_of(pp, found.header);
    SourceManager *sources = pp->diag->sources;
    if (!include_charge(pp, found.header, source->size, included_at) ||
        !limit_allows(pp->diag, included_at, LIMIT_READ_BYTES,
                      (uint64_t)sources->file_bytes + source->size) ||
        !limit_allows(pp->diag, included_at, LIMIT_INCLUSIONS, sources->inclusions.count + 1))
        return false;
    SourceLoc base = source_add_file(sources, source, included_at, found.is_system);
    CHECK(base != 0); // the limits on bytes leave locations to spare
    OpenFile file = {found, pp->lexer, .outer_conditions = pp->conditions.count};
    file.outer.in_directive = false;
    pp->lexer = (Lexer){source->text, source->text,      source->text + source->size,
                        base,         TOKEN_STARTS_LINE, false,
                        &pp->dialect, pp->diag};
    Lexer ahead = pp->lexer;
    ahead.diag = NULL;
    lexer_peek(&ahead);
    file.first_loc = lexer_location(&ahead);
    vec_push(pp->arena, &pp->files, file);
    print_file_change(pp, FILE_ENTERED, base);
    return true;
}

static bool enter_named(Preprocessor *pp, Found found, Token name) {
    const char *text = name.name->text + 1;
    int length = (int)name.name->length - 2;
    if (!found.header && pp->options->skip_missing_headers)
        include_list(pp, search_load(pp, arena_printf(pp->arena, "%.*s", length, text)), false);
    else if (!found.header)
        search_report(pp, name);
    else if (found.header->error)
        search_report_unreadable(pp, found.header, name.loc);
    else if (!limit_allows(pp->diag, name.loc, LIMIT_INCLUDE_DEPTH, pp->files.count))
        diag_note(pp->diag, 0, "does %.*s lack an include guard?", length, text);
    else if (!pp->diag->stopped)
        return enter(pp, found, name.loc);
    return false;
}

void include_directive(Preprocessor *pp, bool is_next) {
    Token name, extra;
    bool is_valid = include_read_name(pp, &name);
    if (is_valid && !ends_input(extra = expand_next(pp)) && !pp->options->assembler)
        diag_warning(pp->diag, WARN_NONCONFORMING, extra.loc,
                     "extra tokens at the end of #include");
    expand_abandon(pp);
    lexer_skip_line(&pp->lexer);
    if (!is_valid)
        return;
    name.loc = source_call_site(pp->diag->sources, name.loc);
    enter_named(pp, search_header(pp, name.name, is_next), name);
}

static bool enter_text(Preprocessor *pp, const char *path, Buffer *text, bool is_system) {
    Header *header = NEW(pp->arena, Header);
    *header =
        (Header){path, .bytes = text_copy(pp->arena, text->data, text->size), .is_listed = true};
    buffer_free(text);
    return enter(pp, (Found){header, 0, is_system}, 0);
}

static bool enter_macro_options(Preprocessor *pp) {
    Buffer text = {0};
    for (uint32_t i = 0; i < pp->options->macros.count; i++) {
        MacroOption option = pp->options->macros.items[i];
        int name = (int)strcspn(option.text, "=\r\n");
        const char *value = option.text[name] == '=' ? option.text + name + 1 : "1";
        // The empty line is for a value that ends in a backslash to join.
        if (option.undefine)
            buffer_printf(&text, "#undef %.*s\n\n", name, option.text);
        else
            buffer_printf(&text, "#define %.*s %.*s\n\n", name, option.text,
                          (int)strcspn(value, "\r\n"), value);
    }
    return enter_text(pp, "<command-line>", &text, false);
}

// The working folder is tried in place of the main file's.
static bool enter_forced(Preprocessor *pp, const char *path) {
    Token name = pp_make_token(pp, TOKEN_HEADER_NAME, arena_printf(pp->arena, "\"%s\"", path), 0);
    Found found = {.header = search_load(pp, path)};
    if (found.header->error)
        found = search_header(pp, name.name, false);
    return enter_named(pp, found, name);
}

static void read_for_macros(Preprocessor *pp, const char *path) {
    Printer *printer = pp->printer;
    pp->printer = NULL;
    if (enter_forced(pp, path)) {
        vec_last(&pp->files).is_fence = true;
        while (expand_next(pp).kind != TOKEN_EOF)
            continue;
    }
    pp->printer = printer;
}

static void continue_prelude(Preprocessor *pp) {
    const LanguageOptions *options = pp->options;
    if (pp->prelude_steps == 0) {
        pp->prelude_steps++;
        if (enter_macro_options(pp))
            return;
    }
    while (pp->prelude_steps <= options->macro_files.count + options->forced_includes.count) {
        uint32_t step = pp->prelude_steps++ - 1;
        if (step < options->macro_files.count)
            read_for_macros(pp, options->macro_files.items[step]);
        else if (enter_forced(pp,
                              options->forced_includes.items[step - options->macro_files.count]))
            return;
    }
}

void include_main(Preprocessor *pp, Header *header) {
    enter(pp, (Found){.header = header}, 0);
    if (pp->options->preprocessed)
        return;
    Buffer text = {0};
    predefined_text(pp, &text);
    enter_text(pp, "<built-in>", &text, true);
}

bool include_leave(Preprocessor *pp) {
    OpenFile file = vec_last(&pp->files);
    while (pp->conditions.count > file.outer_conditions)
        diag_error(pp->diag, vec_pop(&pp->conditions).loc, "this conditional has no #endif");
    if (pp->files.count == 1)
        return false;
    pp->files.count--;
    pp->lexer = file.outer;
    bool was_prelude = !source_inclusion(pp->diag->sources, file.first_loc)->included_at;
    bool has_next_line = !was_prelude && pp->lexer.at + 1 < pp->lexer.end;
    print_file_change(pp, FILE_RESUMED, lexer_location(&pp->lexer) + has_next_line);
    if (was_prelude && !file.is_fence)
        continue_prelude(pp);
    return !file.is_fence;
}
