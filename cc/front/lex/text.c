#include "cc/front/lex/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cc/support/limits.h"
#include "cc/support/utf8.h"

enum { SPARE_BYTES = 3, PIPE_CHUNK = 4096, REPLACEMENT = 0xfffd, DOS_END_OF_FILE = 0x1a };

// One more than the file's size if that is known, so that a single read meets the end.
static size_t first_capacity(FILE *file) {
    if (file == stdin || fseek(file, 0, SEEK_END) != 0)
        return PIPE_CHUNK;
    long size = ftell(file);
    bool rewound = fseek(file, 0, SEEK_SET) == 0;
    return rewound && size >= 0 && size <= MAX_FILE_BYTES ? (size_t)size + 1 : PIPE_CHUNK;
}

static size_t next_capacity(size_t capacity) {
    return capacity < MAX_FILE_BYTES / 4 ? capacity * 4 : MAX_FILE_BYTES + 1;
}

static int read_stream(Arena *arena, FILE *file, FileBytes *bytes) {
    *bytes = (FileBytes){0};
    for (size_t capacity = first_capacity(file);; capacity = next_capacity(capacity)) {
        char *data = arena_alloc(arena, capacity + SPARE_BYTES);
        if (bytes->size)
            memcpy(data, bytes->data, bytes->size);
        bytes->data = data;
        bytes->size += (uint32_t)fread(data + bytes->size, 1, capacity - bytes->size, file);
        if (ferror(file))
            return errno ? errno : EIO;
        if (feof(file))
            return 0;
        if (capacity > MAX_FILE_BYTES)
            return EFBIG;
    }
}

int text_read(Arena *arena, const char *path, FileBytes *bytes) {
    if (!path)
        return read_stream(arena, stdin, bytes);
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno ? errno : ENOENT;
    (void)setvbuf(file, NULL, _IONBF, 0);
    int error = read_stream(arena, file, bytes);
    fclose(file);
    return error;
}

FileBytes text_copy(Arena *arena, const char *data, size_t size) {
    FileBytes bytes = {arena_alloc(arena, size + SPARE_BYTES), (uint32_t)size};
    if (size)
        memcpy(bytes.data, data, size);
    return bytes;
}

typedef struct {
    unsigned size; // of a unit, in bytes
    bool big_endian;
} Units;

static uint32_t unit_at(const char *at, Units units) {
    uint32_t unit = 0;
    for (unsigned i = 0; i < units.size; i++)
        unit = unit << 8 | (unsigned char)at[units.big_endian ? i : units.size - 1 - i];
    return unit;
}

// Without a byte-order mark, two ASCII characters at the start give a wide encoding away.
static Units detect_units(FileBytes bytes) {
    static const Units candidates[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Units units = candidates[i];
        if (bytes.size < units.size)
            continue;
        uint32_t first = unit_at(bytes.data, units);
        if (first == 0xfeff || (bytes.size >= 2 * units.size && first - 1 < 0x7f &&
                                unit_at(bytes.data + units.size, units) - 1 < 0x7f))
            return units;
    }
    return (Units){1, false};
}

static FileBytes to_utf8(Arena *arena, FileBytes wide, Units units) {
    FileBytes bytes = {arena_alloc(arena, (size_t)wide.size / 2 * 3 + SPARE_BYTES), 0};
    for (uint32_t at = 0; at + units.size <= wide.size;) {
        uint32_t code = unit_at(wide.data + at, units);
        at += units.size;
        uint32_t next = at + units.size <= wide.size ? unit_at(wide.data + at, units) : 0;
        if (code >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += units.size;
        }
        bytes.size += utf8_encode(code <= 0x10ffff ? code : REPLACEMENT, bytes.data + bytes.size);
    }
    return bytes;
}

// CR CR LF, which a second conversion to DOS line ends leaves, is one line end too.
static void unify_line_ends(FileBytes *bytes) {
    char *out = memchr(bytes->data, '\r', bytes->size);
    if (!out)
        return;
    for (const char *at = out, *end = bytes->data + bytes->size; at < end;) {
        at += at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 1;
        *out++ = '\n';
        const char *next = memchr(at, '\r', (size_t)(end - at));
        size_t length = (size_t)((next ? next : end) - at);
        memmove(out, at, length);
        out += length;
        at += length;
    }
    bytes->size = (uint32_t)(out - bytes->data);
    *out = '\0';
}

static void replace_trigraphs(FileBytes *bytes) {
    static const char thirds[] = "=(/)'<!>-", meanings[] = "#[\\]^{|}~";
    char *out = strstr(bytes->data, "??");
    if (!out)
        return;
    for (const char *at = out, *end = bytes->data + bytes->size; at < end;) {
        const char *third = at[0] == '?' && at[1] == '?' && at[2] ? strchr(thirds, at[2]) : NULL;
        *out++ = *(third ? &meanings[third - thirds] : at);
        at += third ? 3 : 1;
    }
    bytes->size = (uint32_t)(out - bytes->data);
}

// The last line must end, and not in a continuation, so that the lexer can stop at line ends alone.
static void end_last_line(FileBytes *bytes) {
    char *data = bytes->data;
    if (bytes->size && data[bytes->size - 1] == DOS_END_OF_FILE)
        bytes->size--;
    if (bytes->size == 0 || data[bytes->size - 1] != '\n')
        data[bytes->size++] = '\n';
    uint32_t last = bytes->size - 1;
    while (last > 0 && strchr(" \t\f\v", data[last - 1]))
        last--;
    if (last > 0 && data[last - 1] == '\\')
        data[bytes->size++] = '\n';
    data[bytes->size] = '\0';
}

SourceFile *text_prepare(Arena *arena, const char *path, FileBytes bytes, bool trigraphs) {
    Units units = detect_units(bytes);
    if (units.size > 1)
        bytes = to_utf8(arena, bytes, units);
    if (memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0)
        bytes = (FileBytes){bytes.data + 3, bytes.size - 3};
    unify_line_ends(&bytes);
    if (trigraphs)
        replace_trigraphs(&bytes);
    end_last_line(&bytes);
    SourceFile *file = NEW(arena, SourceFile);
    *file = (SourceFile){.path = path, .text = bytes.data, .size = bytes.size};
    return file;
}
