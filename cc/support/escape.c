#include "cc/support/escape.h"

#include <string.h>

#include "cc/support/utf8.h"

// The length of the character at `text`, or 0 if XML 1.0 has no place for it.
static size_t printable_length(const char *text, size_t room) {
    uint32_t code = (unsigned char)*text;
    size_t length = code < 0x80 ? 1 : utf8_decode(text, &code);
    bool is_control = code < ' ' && code != '\t' && code != '\n' && code != '\r';
    bool is_no_character = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return is_control || is_no_character || length > room ? 0 : length;
}

void escape_markup_bytes(Buffer *out, const char *text, size_t size) {
    for (size_t at = 0, length; at < size; at += MAX(length, 1)) {
        length = printable_length(text + at, size - at);
        if (length == 0)
            buffer_printf(out, "\\x%02x", (unsigned char)text[at]);
        else if (strchr("<>&\"'\r", text[at]))
            buffer_printf(out, "&#%d;", text[at]);
        else
            buffer_append(out, text + at, length);
    }
}

void escape_markup(Buffer *out, const char *text) {
    escape_markup_bytes(out, text, strlen(text));
}

void escape_json(Buffer *out, const char *text) {
    buffer_char(out, '"');
    for (size_t length; *text; text += MAX(length, 1)) {
        length = printable_length(text, SIZE_MAX);
        if (*text == '"' || *text == '\\')
            buffer_printf(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            buffer_printf(out, "\\u%04x", (unsigned char)*text);
        else if (length == 0)
            buffer_printf(out, "\\\\x%02x", (unsigned char)*text);
        else
            buffer_append(out, text, length);
    }
    buffer_char(out, '"');
}
