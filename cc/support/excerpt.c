// Builds the text and the marks side by side, a character at a time, so that they stay aligned
// through tabs, wide characters and bytes that can't be shown.
#include "cc/support/excerpt.h"

#include <ctype.h>
#include <string.h>

#include "cc/support/utf8.h"

enum { TAB_STOP = 8, CONTEXT_BYTES = 120 }; // a long line is cut this far from the caret

static bool is_word_byte(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

// Near enough for an underline; the real lexer is in a layer above.
static size_t token_length(const char *text) {
    const char *at = text;
    bool is_number = isdigit((unsigned char)*at);
    while (is_word_byte(*at) || (is_number && *at == '.'))
        at++;
    if (!is_number && (*at == '"' || *at == '\'')) {
        char quote = *at++;
        while (*at && *at != '\n' && *at != quote)
            at += *at == '\\' && at[1] != '\n' ? 2 : 1;
        at += *at == quote;
    }
    if (at == text && (*at == '+' || *at == '-') && at[1] == *at)
        return 2;
    return MAX((size_t)(at - text), 1);
}

static unsigned display_width(uint32_t code) {
    if ((code >= 0x300 && code < 0x370) || (code >= 0x200b && code <= 0x200f))
        return 0;
    bool wide = (code >= 0x1100 && code < 0x1160) || (code >= 0x2e80 && code < 0xa4d0) ||
                (code >= 0xac00 && code < 0xd7a4) || (code >= 0xf900 && code < 0xfb00) ||
                (code >= 0xff00 && code <= 0xff60) || code >= 0x1f300;
    return wide ? 2 : 1;
}

// Appends the character at `*at`, steps over it, and gives the columns that it took.
static unsigned print_character(Buffer *out, const char **at, size_t column) {
    uint32_t code;
    unsigned length = utf8_decode(*at, &code), width;
    if (code == '\t' || code == '\f') {
        width = code == '\t' ? TAB_STOP - (unsigned)(column % TAB_STOP) : 1;
        buffer_printf(out, "%*s", (int)width, "");
    } else if (length == 0 || code < ' ' || (code >= 0x7f && code < 0xa0)) {
        width = 4;
        buffer_printf(out, "<%02X>", (unsigned)code);
    } else {
        width = display_width(code);
        buffer_append(out, *at, length);
    }
    *at += MAX(length, 1);
    return width;
}

void excerpt_print(Buffer *out, SourceManager *sources, SourceLoc loc, SourceRange range,
                   bool colour) {
    const char *line = source_line_text(sources, loc), *caret = source_text(sources, loc);
    const Inclusion *inclusion = source_inclusion(sources, loc);
    const char *end = inclusion->file->text + inclusion->file->size;
    const char *first = caret, *last = caret;
    if (range.first >= inclusion->base && range.last >= range.first &&
        range.last - inclusion->base < inclusion->file->size) {
        first = source_text(sources, range.first);
        last = source_text(sources, range.last);
        last += token_length(last);
    }

    Buffer marks = {0};
    buffer_printf(out, "%5u | ", (unsigned)source_position(sources, loc).line);
    const char *at = line;
    if (caret - line > CONTEXT_BYTES) {
        for (at = caret - CONTEXT_BYTES / 2; at < caret && (*at & 0xc0) == 0x80;)
            at++;
        buffer_text(out, "...");
        buffer_text(&marks, "   ");
    }
    size_t marked = 0;
    while (at < end && *at != '\n' && at - caret < CONTEXT_BYTES) {
        const char *start = at;
        unsigned width = print_character(out, &at, marks.size);
        bool has_caret = start <= caret && caret < at;
        bool underlined = start >= first && start < last && (marked || !isspace(*start & 0xff));
        char *mark = buffer_extend(&marks, MAX(width, has_caret));
        memset(mark, underlined ? '~' : ' ', width);
        if (has_caret)
            *mark = '^';
        if (has_caret || underlined)
            marked = marks.size;
    }
    buffer_text(out, at < end && *at != '\n' ? "...\n" : "\n");
    if (at <= caret)
        buffer_char(&marks, '^');
    else
        buffer_truncate(&marks, marked);
    buffer_printf(out, "      | %s%s%s\n", colour ? "\033[1;32m" : "", buffer_string(&marks),
                  colour ? "\033[0m" : "");
    buffer_free(&marks);
}
