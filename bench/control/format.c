// A small variadic formatter for log lines; %q prints a Q16.16 number.
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct sink {
    char *buffer;
    size_t length, capacity;
};

struct field {
    unsigned left : 1, zeros : 1, plus : 1, upper : 1;
    int width, precision;
};

static void put(struct sink *sink, char c) {
    if (sink->length + 1 < sink->capacity)
        sink->buffer[sink->length++] = c;
}

static void repeat(struct sink *sink, char c, int count) {
    while (count-- > 0)
        put(sink, c);
}

static void put_field(struct sink *sink, struct field field, char sign, const char *text,
                      int length) {
    int padding = field.width - length - (sign != 0);
    if (!field.left && !field.zeros)
        repeat(sink, ' ', padding);
    if (sign)
        put(sink, sign);
    if (!field.left && field.zeros)
        repeat(sink, '0', padding);
    for (int i = 0; i < length; i++)
        put(sink, text[i]);
    if (field.left)
        repeat(sink, ' ', padding);
}

static char *digits_before(char *end, uint32_t value, unsigned base, bool upper) {
    do {
        unsigned digit = value % base;
        *--end = (char)(digit < 10 ? '0' + digit : (upper ? 'A' : 'a') + digit - 10);
        value /= base;
    } while (value);
    return end;
}

static void put_integer(struct sink *sink, struct field field, char sign, uint32_t value,
                        unsigned base) {
    char text[32], *end = text + sizeof text;
    char *start = digits_before(end, value, base, field.upper);
    put_field(sink, field, sign, start, (int)(end - start));
}

static void put_fixed(struct sink *sink, struct field field, char sign, uint32_t value) {
    char text[16], *end = text + 6;
    char *start = digits_before(end, value >> 16, 10, false);
    *end++ = '.';
    for (int i = field.precision < 0 || field.precision > 5 ? 3 : field.precision; i > 0; i--) {
        value = (value & 0xffff) * 10;
        *end++ = (char)('0' + (value >> 16));
    }
    put_field(sink, field, sign, start, (int)(end - start));
}

static int read_count(const char **pattern) {
    int count = 0;
    while (**pattern >= '0' && **pattern <= '9')
        count = count * 10 + (*(*pattern)++ - '0');
    return count;
}

static struct field read_field(const char **pattern) {
    struct field field = {.precision = -1};
    for (;; ++*pattern) {
        if (**pattern == '-')
            field.left = 1;
        else if (**pattern == '0')
            field.zeros = 1;
        else if (**pattern == '+')
            field.plus = 1;
        else
            break;
    }
    field.width = read_count(pattern);
    if (**pattern == '.') {
        ++*pattern;
        field.precision = read_count(pattern);
    }
    return field;
}

size_t format(char *buffer, size_t capacity, const char *pattern, ...) {
    struct sink sink = {buffer, 0, capacity};
    va_list arguments;
    va_start(arguments, pattern);
    while (*pattern) {
        char c = *pattern++;
        if (c != '%') {
            put(&sink, c);
            continue;
        }
        struct field field = read_field(&pattern);
        switch (c = *pattern++) {
        case 'd':
        case 'q': {
            int value = va_arg(arguments, int);
            uint32_t magnitude = value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
            char sign = value < 0 ? '-' : field.plus ? '+' : 0;
            if (c == 'd')
                put_integer(&sink, field, sign, magnitude, 10);
            else
                put_fixed(&sink, field, sign, magnitude);
            break;
        }
        case 'u': put_integer(&sink, field, 0, va_arg(arguments, unsigned), 10); break;
        case 'b': put_integer(&sink, field, 0, va_arg(arguments, unsigned), 2); break;
        case 'X':
        case 'x':
            field.upper = c == 'X';
            put_integer(&sink, field, 0, va_arg(arguments, unsigned), 16);
            break;
        case 's': {
            const char *text = va_arg(arguments, const char *);
            int length = 0;
            while (length != field.precision && text[length])
                length++;
            put_field(&sink, field, 0, text, length);
            break;
        }
        case 'c': put(&sink, (char)va_arg(arguments, int)); break;
        case '\0': pattern--; break;
        default: put(&sink, c);
        }
    }
    va_end(arguments);
    buffer[sink.length] = '\0';
    return sink.length;
}

#ifdef DRIVER
#include "bench.h"
BENCH(24) {
    enum { LINE = 64 };
    static const char *const tasks[] = {"idle", "radio", "sensor-poll", "ui"};
    int *values = IN(int, n);
    char *text = OUT(char, 2 * LINE * n);
    size_t total = 0;
    TIMED(for (int i = 0; i < n; i++) {
        int v = values[i];
        unsigned u = (unsigned)v;
        total += format(text + 2 * i * LINE, LINE, "[%8u] %-8.8s temp=%+7.2q rssi=%d%c", u >> 9,
                        tasks[u % 4], v / 256, v % 100, '\n');
        total += format(text + (2 * i + 1) * LINE, LINE,
                        "reg %02x = 0x%08X (%08b), load %3u%%, drift %d\n", u >> 24, u, u & 255,
                        u % 101, v >> i % 32);
    });
    RESULT(total);
}
#endif
