// Any bytes as text inside XML, HTML or JSON. What the format can't hold, such as malformed UTF-8,
// is written as \xNN.
#pragma once

#include "cc/support/buffer.h"

// For content and for quoted attributes. `text[size]` must be readable, as in a Buffer or a string.
void escape_markup_bytes(Buffer *out, const char *text, size_t size);
void escape_markup(Buffer *out, const char *text);
// Adds the quotes too.
void escape_json(Buffer *out, const char *text);
