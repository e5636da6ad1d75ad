// QEMU lists each run of code when it translates it, and then names it every time that it runs:
//
//     IN: main
//     0x0100000a:  f441 0170  orr      r1, r1, #0xf00000
//     Trace 0: 0x7feb68027f80 [0080044a/0100000a/00000050/ff000200] main
#include "cc/profile/trace.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Moves `*text` past the digits.
static uint64_t read_hex(const char **text) {
    uint64_t value = 0;
    for (;; ++*text) {
        char c = **text;
        if (c >= '0' && c <= '9')
            value = value << 4 | (unsigned)(c - '0');
        else if (c >= 'a' && c <= 'f')
            value = value << 4 | (unsigned)(c - 'a' + 10);
        else
            return value;
    }
}

// The halfwords stand a space apart, and two spaces before the mnemonic.
static void read_listing(TraceReader *reader, const char *text) {
    uint32_t address = (uint32_t)read_hex(&text);
    if (reader->listed.count == 0)
        reader->listed_address = address;
    for (text += strspn(text, ": ");; text++) {
        const char *start = text;
        uint32_t halfword = (uint32_t)read_hex(&text);
        if (text - start != 4 || *text != ' ')
            return;
        vec_push(reader->replay.profile->arena, &reader->listed, halfword);
    }
}

static void confirm(TraceReader *reader) {
    if (reader->announced)
        replay_run(&reader->replay, reader->announced);
    reader->announced = NULL;
}

static void read_execution(TraceReader *reader, const char *text) {
    Profile *profile = reader->replay.profile;
    confirm(reader);
    text = strchr(text, 'x');
    if (!text)
        return;
    text++;
    uint64_t translation = read_hex(&text);
    if (reader->listed.count > 0) {
        map_slot(profile->arena, &reader->runs, translation)->pointer =
            (void *)code_run(&reader->cache, profile, reader->listed_address, &reader->listed);
        reader->listed.count = 0;
    }
    reader->announced = map_pointer(&reader->runs, translation);
    reader->is_confused |= !reader->announced;
}

static void read_line(TraceReader *reader, const char *line) {
    if (starts_with(line, "Trace ")) {
        read_execution(reader, line);
    } else if (starts_with(line, "0x")) {
        read_listing(reader, line + 2);
    } else if (starts_with(line, "IN:")) {
        reader->listed.count = 0;
    } else if (starts_with(line, "Stopped execution")) {
        reader->announced = NULL;
    } else if (starts_with(line, "...taking pending")) {
        confirm(reader);
        replay_enter_exception(&reader->replay);
    } else if (starts_with(line, "Exception return:")) {
        confirm(reader);
        replay_leave_exception(&reader->replay);
    }
}

void trace_start(TraceReader *reader, Profile *profile) {
    *reader = (TraceReader){0};
    replay_start(&reader->replay, profile);
}

void trace_read(TraceReader *reader, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t length = (size_t)((newline ? newline : end) - bytes);
        size_t kept = MIN(length, TRACE_LINE_LIMIT - reader->line_length);
        memcpy(reader->line + reader->line_length, bytes, kept);
        reader->line_length += (unsigned)kept;
        if (!newline)
            return;
        reader->line[reader->line_length] = '\0';
        reader->line_length = 0;
        read_line(reader, reader->line);
        bytes = newline + 1;
    }
}

bool trace_finish(TraceReader *reader) {
    confirm(reader);
    replay_finish(&reader->replay);
    profile_summarise(reader->replay.profile);
    return !reader->is_confused;
}
