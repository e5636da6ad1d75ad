#include "cc/support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Lengthens the buffer by `size` unwritten bytes.
static char *claim(Buffer *buffer, size_t size) {
    if (size >= buffer->capacity - buffer->size) {
        if (size > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4)
            out_of_memory();
        size_t capacity = MAX(buffer->capacity * 2, buffer->size + size + 64);
        char *data = realloc(buffer->data, capacity);
        if (!data)
            out_of_memory();
        buffer->data = data;
        buffer->capacity = capacity;
    }
    char *start = buffer->data + buffer->size;
    buffer->size += size;
    start[size] = '\0';
    return start;
}

char *buffer_extend(Buffer *buffer, size_t size) {
    return memset(claim(buffer, size), 0, size);
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size)
        memcpy(claim(buffer, size), data, size);
}

void buffer_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_char(Buffer *buffer, char c) {
    *claim(buffer, 1) = c;
}

void buffer_little_endian(Buffer *buffer, uint64_t value, unsigned size) {
    unsigned char *bytes = (unsigned char *)claim(buffer, size);
    for (unsigned i = 0; i < size; i++, value >>= 8)
        bytes[i] = (unsigned char)value;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list args) {
    char small[256];
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)vsnprintf(small, sizeof small, format, args);
    if (length < sizeof small)
        buffer_append(buffer, small, length);
    else
        vsnprintf(claim(buffer, length), length + 1, format, again);
    va_end(again);
}

const char *buffer_string(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
