// A growable run of bytes on the heap, for text and object files. A zeroed one is empty.
#pragma once

#include <stdarg.h>

#include "cc/support/base.h"

typedef struct Buffer {
    char *data; // terminated, once anything has been added
    size_t size, capacity;
} Buffer;

// Adds `size` zero bytes and returns them. The pointer is valid until the buffer next grows.
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_text(Buffer *buffer, const char *text);
void buffer_char(Buffer *buffer, char c);
// Appends the low `size` bytes of `value`, least significant first.
void buffer_little_endian(Buffer *buffer, uint64_t value, unsigned size);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list args) PRINTF_LIKE(2, 0);
// The contents as a string; never NULL.
const char *buffer_string(const Buffer *buffer);
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);
