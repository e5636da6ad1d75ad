// -E: writes tokens as text that reads back as the same tokens, on the same lines.
#include <string.h>

#include "cc/front/lex/scan.h"
#include "cc/front/pp/state.h"

enum { MOST_BLANK_LINES = 8 }; // beyond which a line marker is shorter

struct Printer {
    Buffer *out;
    PrintOptions options;
    const char *path; // where the current output line is from
    uint32_t line;
    bool line_is_open;
    bool follows_comment;
    Token last;
};

static void end_line(Printer *printer) {
    if (printer->line_is_open) {
        buffer_char(printer->out, '\n');
        printer->line++;
    }
    printer->line_is_open = printer->follows_comment = false;
}

static void print_marker(Preprocessor *pp, SourceLoc loc, const char *flag) {
    Printer *printer = pp->printer;
    SourceManager *sources = pp->diag->sources;
    SourcePosition position = source_position(sources, loc);
    end_line(printer);
    printer->path = position.path;
    printer->line = position.line;
    if (printer->options.no_line_markers)
        return;
    buffer_printf(printer->out, "# %u ", (unsigned)position.line);
    builtin_quote(printer->out, position.path);
    bool is_system = source_in_system_header(sources, source_call_site(sources, loc));
    buffer_printf(printer->out, "%s%s\n", flag, is_system ? " 3" : "");
}

void print_file_change(Preprocessor *pp, FileChange change, SourceLoc loc) {
    static const char *const flags[] = {"", [FILE_ENTERED] = " 1", [FILE_RESUMED] = " 2"};
    if (pp->printer && !pp->printer->options.only_macros)
        print_marker(pp, loc, flags[change]);
}

// Starts an output line that stands for the line of `loc`, and gives the column of `loc`.
static uint32_t start_line(Preprocessor *pp, SourceLoc loc) {
    Printer *printer = pp->printer;
    SourcePosition position = source_position(pp->diag->sources, loc);
    end_line(printer);
    if (position.path != printer->path || position.line - printer->line > MOST_BLANK_LINES)
        print_marker(pp, loc, "");
    for (; printer->line < position.line; printer->line++)
        if (!printer->options.no_line_markers)
            buffer_char(printer->out, '\n');
    printer->line_is_open = true;
    return position.column;
}

static void print_body(Buffer *out, const Token *item, const Token *end) {
    for (bool after_paste = false; item < end; item++) {
        buffer_text(out, item->flags & TOKEN_AFTER_SPACE || after_paste ? " " : "");
        buffer_text(out, item->flags & TOKEN_STRINGIFY ? "#" : "");
        buffer_text(out, token_text(item));
        after_paste = item->flags & TOKEN_PASTE_LEFT;
        if (item->kind == TOKEN_VA_OPT) {
            buffer_char(out, '(');
            print_body(out, item + 1, item + 1 + item->detail);
            buffer_char(out, ')');
            item += item->detail;
        }
        buffer_text(out, after_paste ? " ##" : "");
    }
}

static void print_macro(Preprocessor *pp, Buffer *out, Macro *macro) {
    macro_parse(pp, macro);
    buffer_printf(out, "#define %s%s", macro->name->text, macro->is_function ? "(" : "");
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        const Name *name = macro->parameters[i];
        buffer_printf(out, "%s%s", i ? "," : "", name == pp->va_args ? "" : name->text);
    }
    buffer_text(out, macro->is_variadic ? "...) " : macro->is_function ? ") " : " ");
    print_body(out, macro->body, macro->body + macro->body_count);
}

static void record_definition(Preprocessor *pp, Token name, Macro *macro) {
    MacroEvent event = {name.loc, macro != NULL, name.name->text};
    if (macro) {
        Buffer text = {0};
        print_macro(pp, &text, macro);
        size_t skipped = strlen("#define ");
        event.text = arena_text(pp->arena, text.data + skipped, text.size - skipped);
        buffer_free(&text);
    }
    vec_push(pp->arena, &pp->macro_events, event);
}

MacroEvents pp_macro_events(const Preprocessor *pp) {
    return pp->macro_events;
}

void print_definition(Preprocessor *pp, Token name, Macro *macro) {
    if (pp->ctx->options.debug.level == DEBUG_MACROS)
        record_definition(pp, name, macro);
    Printer *printer = pp->printer;
    if (!printer || !printer->options.keep_defines || printer->options.only_macros)
        return;
    start_line(pp, name.loc);
    if (macro)
        print_macro(pp, printer->out, macro);
    else
        buffer_printf(printer->out, "#undef %s", name.name->text);
    end_line(printer);
}

// Whether two tokens written with nothing between would be read as something else.
static bool would_join(Preprocessor *pp, Token left, Token right) {
    const char *first = token_text(&left), *second = token_text(&right);
    size_t length = strlen(first);
    bool were_adjacent = !source_in_macro(left.loc) && left.loc + length == right.loc;
    if (were_adjacent || left.kind == TOKEN_OTHER || left.kind == TOKEN_STRING ||
        strchr("(),;[]{}", *second) || (!left.name && strchr("(),;[]{}", *first)))
        return false;
    if ((left.kind == TOKEN_SLASH && (*second == '/' || *second == '*')) ||
        (left.kind == TOKEN_DOT && *second == '.'))
        return true;
    Buffer text = {0};
    buffer_printf(&text, "%s%s\n", first, second);
    Token joined = {0};
    bool joins = scan_token(&pp->dialect, text.data, &joined) != text.data + length;
    buffer_free(&text);
    return joins;
}

static bool shares_line_with_comment(Preprocessor *pp, Token token) {
    return pp->printer->follows_comment &&
           source_position(pp->diag->sources, token.loc).line == pp->printer->line;
}

static void print_spacing(Preprocessor *pp, Token token) {
    Printer *printer = pp->printer;
    if (shares_line_with_comment(pp, token)) {
        buffer_char(printer->out, ' ');
    } else if (token.flags & TOKEN_STARTS_LINE || !printer->line_is_open) {
        uint32_t indent = start_line(pp, token.loc) - 1;
        if (token.kind == TOKEN_HASH && !pp->options->assembler)
            indent = MAX(indent, 1);
        memset(buffer_extend(printer->out, indent), ' ', indent);
    } else if (token.flags & TOKEN_AFTER_SPACE || would_join(pp, printer->last, token)) {
        buffer_char(printer->out, ' ');
    }
}

void print_comments(Preprocessor *pp) {
    Printer *printer = pp->printer;
    Lexer *lexer = &pp->lexer;
    if (!printer->options.keep_comments || printer->options.only_macros || lexer->in_directive ||
        pp->collecting)
        return;
    for (const char *text; (text = lexer_comment(lexer)) != NULL;) {
        size_t size = (size_t)(lexer->at - text);
        print_spacing(
            pp, (Token){.flags = lexer->flags, .loc = lexer_location(lexer) - (uint32_t)size});
        buffer_append(printer->out, text, size);
        for (size_t i = 0; i < size; i++)
            printer->line += text[i] == '\n';
        printer->follows_comment = true;
        if (text[1] != '*')
            end_line(printer);
    }
}

static void print_token(Preprocessor *pp, Token token) {
    Printer *printer = pp->printer;
    if (token.kind == TOKEN_PRAGMA) {
        start_line(pp, token.loc);
        buffer_text(printer->out, "#pragma");
        token = pp_make_token(pp, TOKEN_IDENTIFIER, "pragma", 0);
    } else if (token.kind == TOKEN_PRAGMA_END) {
        end_line(printer);
    } else if (token.kind == TOKEN_EMBED) {
        for (uint32_t i = 0; i < token.name->length; i++)
            buffer_printf(printer->out, "%s%u", i ? "," : "", (unsigned char)token.name->text[i]);
    } else {
        print_spacing(pp, token);
        const char *text = token_text(&token);
        buffer_append(printer->out, text, token.name ? token.name->length : strlen(text));
    }
    printer->last = token;
    printer->follows_comment = false;
    limit_allows(pp->diag, token.loc, LIMIT_PRINTED_BYTES, printer->out->size);
}

void pp_print(Preprocessor *pp, PrintOptions options, Buffer *out) {
    Printer printer = {.out = out, .options = options};
    pp->printer = &printer;
    const Inclusion *main = source_inclusion(pp->diag->sources, pp->files.items[0].first_loc);
    print_file_change(pp, FILE_RENAMED, main->base);
    if (pp->files.count > 1)
        print_file_change(pp, FILE_ENTERED, pp->lexer.base);
    for (Token token; !pp->diag->stopped && (token = expand_next(pp)).kind != TOKEN_EOF;)
        if (!options.only_macros)
            print_token(pp, token);
    end_line(&printer);
    for (uint32_t i = 0; options.only_macros && i < pp->macros.count; i++) {
        if (pp->macros.items[i] && !pp->macros.items[i]->builtin) {
            print_macro(pp, out, pp->macros.items[i]);
            buffer_char(out, '\n');
        }
    }
    pp->printer = NULL;
}
