// Prints diagnostics. One about a token from a macro is placed at the outermost call, and notes
// then lead inwards to where the token is written.
#include "cc/support/diag.h"

#include <stdio.h>
#include <string.h>

#include "cc/support/excerpt.h"
#include "cc/support/limits.h"
#include "cc/support/warnings.h"

enum { DEFAULT_ERROR_LIMIT = 20, MACRO_NOTES_AT_EACH_END = 3 };

static const struct {
    const char *label, *colour;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "1;36"},         [SEVERITY_REMARK] = {"remark", "1;34"},
    [SEVERITY_WARNING] = {"warning", "1;35"},   [SEVERITY_ERROR] = {"error", "1;31"},
    [SEVERITY_FATAL] = {"fatal error", "1;31"},
};

void diag_init(Diagnostics *diag, SourceManager *sources) {
    *diag = (Diagnostics){.sources = sources, .error_limit = DEFAULT_ERROR_LIMIT};
}

static void set_colour(const Diagnostics *diag, Buffer *out, const char *colour) {
    if (diag->colour)
        buffer_printf(out, "\033[%sm", colour);
}

// Text that the compiler made up, such as the predefined macros, has a name in angle brackets.
static bool is_made_up(const SourceManager *sources, SourceLoc loc) {
    const char *path = source_inclusion(sources, source_spelling(sources, loc))->file->path;
    return path[0] == '<' && strcmp(path, "<stdin>") != 0;
}

static void print_includers(Diagnostics *diag, Buffer *out, SourceLoc loc) {
    SourceLoc from = source_inclusion(diag->sources, loc)->included_at;
    if (from == diag->last_include_shown)
        return;
    diag->last_include_shown = from;
    const char *lead = "In file included from";
    while (from && !is_made_up(diag->sources, loc) && !is_made_up(diag->sources, from)) {
        SourcePosition at = source_position(diag->sources, from);
        from = source_inclusion(diag->sources, from)->included_at;
        bool more = from && !is_made_up(diag->sources, from);
        buffer_printf(out, "%21s %s:%u%c\n", lead, at.path, (unsigned)at.line, more ? ',' : ':');
        lead = "from";
    }
}

static void print_heading(Diagnostics *diag, Buffer *out, Severity severity, SourceLoc loc) {
    set_colour(diag, out, "1");
    SourcePosition at = loc ? source_position(diag->sources, loc) : (SourcePosition){"mcc", 0, 0};
    if (loc && !is_made_up(diag->sources, loc))
        buffer_printf(out, "%s:%u:%u: ", at.path, (unsigned)at.line, (unsigned)at.column);
    else
        buffer_printf(out, "%s: ", at.path);
    set_colour(diag, out, severities[severity].colour);
    buffer_printf(out, "%s: ", severities[severity].label);
    set_colour(diag, out, "0");
}

// Where `end` of a range is written within the same text as `loc`, or 0 if it is not there.
static SourceLoc beside(const SourceManager *sources, SourceLoc loc, SourceLoc end) {
    if (!source_in_macro(loc))
        return source_call_site(sources, end);
    while (source_in_macro(end)) {
        if (source_expansion(sources, end) == source_expansion(sources, loc))
            return source_spelling(sources, end);
        end = source_expansion(sources, end)->call;
    }
    return 0;
}

static void print_excerpt(Diagnostics *diag, Buffer *out, SourceLoc loc, SourceRange range) {
    SourceManager *sources = diag->sources;
    if (diag->hide_source || is_made_up(sources, loc))
        return;
    range = (SourceRange){beside(sources, loc, range.first), beside(sources, loc, range.last)};
    excerpt_print(out, sources, source_spelling(sources, loc), range, diag->colour);
}

static void print_macro_notes(Diagnostics *diag, Buffer *out, SourceLoc loc, SourceRange range) {
    SourceManager *sources = diag->sources;
    Arena arena = {0};
    U32Vec chain = {0};
    for (; source_in_macro(loc); loc = source_expansion(sources, loc)->call)
        if (!is_made_up(sources, loc))
            vec_push(&arena, &chain, loc);
    for (uint32_t i = chain.count; i-- > 0;) {
        if (i >= MACRO_NOTES_AT_EACH_END && chain.count - i > MACRO_NOTES_AT_EACH_END)
            continue;
        loc = chain.items[i];
        print_heading(diag, out, SEVERITY_NOTE, source_spelling(sources, loc));
        buffer_printf(out, "expanded from macro '%s'\n",
                      source_expansion(sources, loc)->macro->text);
        print_excerpt(diag, out, loc, range);
    }
    arena_free(&arena);
}

static void count(Diagnostics *diag, Buffer *out, Severity severity) {
    diag->warning_count += severity == SEVERITY_WARNING;
    if (severity == SEVERITY_WARNING && diag->warning_count == MAX_WARNINGS) {
        print_heading(diag, out, SEVERITY_NOTE, 0);
        buffer_printf(out, "that is the limit of %d warnings, so no more are shown\n",
                      MAX_WARNINGS);
    }
    diag->error_count += severity >= SEVERITY_ERROR;
    diag->stopped |= severity == SEVERITY_FATAL;
    if (severity == SEVERITY_ERROR && diag->error_count == diag->error_limit) {
        print_heading(diag, out, SEVERITY_FATAL, 0);
        buffer_text(out, "too many errors; -fmax-errors=0 shows them all\n");
        diag->stopped = diag->dropping_notes = true;
    }
}

bool diag_report(Diagnostics *diag, Severity severity, Warning warning, SourceLoc loc,
                 SourceRange range, const char *format, va_list args) {
    loc = source_unalias(diag->sources, loc);
    bool is_warning = severity == SEVERITY_WARNING;
    DiagAction action = is_warning ? warning_action(diag, warning, loc) : DIAG_ERROR;
    if (action == DIAG_WARNING && diag->warning_count >= MAX_WARNINGS)
        action = DIAG_IGNORED;
    if (severity != SEVERITY_NOTE)
        diag->dropping_notes = diag->stopped || action == DIAG_IGNORED;
    if (diag->dropping_notes)
        return false;
    if (is_warning && action == DIAG_ERROR)
        severity = SEVERITY_ERROR;

    Buffer out = {0};
    SourceLoc call = loc ? source_call_site(diag->sources, loc) : 0;
    if (call && severity != SEVERITY_NOTE)
        print_includers(diag, &out, call);
    print_heading(diag, &out, severity, call);
    buffer_vprintf(&out, format, args);
    if (is_warning && *warning_name(warning))
        buffer_printf(&out, " [-W%s%s]", action == DIAG_ERROR ? "error=" : "",
                      warning_name(warning));
    else if (is_warning && action == DIAG_ERROR && diag->warnings_are_errors)
        buffer_text(&out, " [-Werror]");
    buffer_char(&out, '\n');
    if (call) {
        print_excerpt(diag, &out, call, range);
        print_macro_notes(diag, &out, loc, range);
    }
    count(diag, &out, severity);

    if (diag->capture)
        buffer_append(diag->capture, out.data, out.size);
    else
        fwrite(out.data, 1, out.size, stderr);
    buffer_free(&out);
    return true;
}

static const SourceRange no_range;

// Passes a variadic function's own arguments on, and leaves the result in `printed`.
#define REPORT(severity, warning, range)                                                           \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    bool printed = diag_report(diag, severity, warning, loc, range, format, args);                 \
    va_end(args);                                                                                  \
    (void)printed

void diag_error(Diagnostics *diag, SourceLoc loc, const char *format, ...) {
    REPORT(SEVERITY_ERROR, WARN_GENERAL, no_range);
}

void diag_fatal(Diagnostics *diag, SourceLoc loc, const char *format, ...) {
    REPORT(SEVERITY_FATAL, WARN_GENERAL, no_range);
}

bool diag_warning(Diagnostics *diag, Warning warning, SourceLoc loc, const char *format, ...) {
    REPORT(SEVERITY_WARNING, warning, no_range);
    return printed;
}

void diag_note(Diagnostics *diag, SourceLoc loc, const char *format, ...) {
    REPORT(SEVERITY_NOTE, WARN_GENERAL, no_range);
}

void diag_error_range(Diagnostics *diag, SourceLoc loc, SourceRange range, const char *format,
                      ...) {
    REPORT(SEVERITY_ERROR, WARN_GENERAL, range);
}
