// Recognises, line by line, the results that Unity and the Test Anything Protocol print:
//
//     test_fir.c:21:test_impulse:FAIL: Expected 3 Was 4
//     TEST(fir, impulse) PASS
//     not ok 2 - impulse # TODO
#include <stdlib.h>
#include <string.h>

#include "cc/support/map.h"
#include "cc/testing/results.h"

#define DIGITS "0123456789"

typedef struct {
    Arena *arena;
    TestResult *result;
    bool is_tap;
    long planned, tap_count; // the first is -1 until there is a plan
    Map tap_numbers;         // those that have been seen
    long highest_number;
    long repeated_number; // or -1
    const char *flaw;
} CaseReader;

// What follows `start` in `text`, or NULL if it does not start so.
static const char *past(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static const char *trimmed(Arena *arena, const char *text, const char *end) {
    while (text < end && *text == ' ')
        text++;
    while (end > text && end[-1] == ' ')
        end--;
    return arena_text(arena, text, (size_t)(end - text));
}

static void add_case(CaseReader *reader, const char *name, CaseVerdict verdict, const char *why) {
    vec_push(reader->arena, &reader->result->cases,
             (TestCase){name, verdict, trimmed(reader->arena, why, why + strlen(why))});
}

// `name` follows the line number's colon.
static bool read_unity_verdict(CaseReader *reader, const char *line, const char *name) {
    static const char *const words[] = {
        [CASE_PASSED] = ":PASS", [CASE_FAILED] = ":FAIL", [CASE_SKIPPED] = ":IGNORE"};
    for (const char *colon = strchr(name, ':'); colon; colon = strchr(colon + 1, ':')) {
        for (CaseVerdict verdict = CASE_PASSED; verdict <= CASE_SKIPPED; verdict++) {
            const char *rest = past(colon, words[verdict]);
            if (!rest || colon == name || (*rest && *rest != ':' && *rest != ' '))
                continue;
            if (verdict == CASE_FAILED)
                rest = arena_printf(reader->arena, "%.*s%s", (int)(name - 1 - line), line, rest);
            add_case(reader, trimmed(reader->arena, name, colon), verdict, rest + (*rest == ':'));
            return true;
        }
    }
    return false;
}

static bool read_unity(CaseReader *reader, const char *line) {
    const char *passed = past(line, "TEST(") ? strstr(line, ") PASS") : NULL;
    if (passed) {
        add_case(reader, trimmed(reader->arena, line, passed + 1), CASE_PASSED, "");
        return true;
    }
    for (const char *colon = strchr(line, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, DIGITS);
        if (digits > 0 && colon[1 + digits] == ':')
            return read_unity_verdict(reader, line, colon + digits + 2);
    }
    return false;
}

static bool has_directive(const char *text, const char *lower_case) {
    for (; *lower_case; text++, lower_case++)
        if ((*text | ' ') != *lower_case)
            return false;
    return true;
}

static void note_number(CaseReader *reader, long number) {
    MapValue *seen = map_slot(reader->arena, &reader->tap_numbers, (uint64_t)number);
    if (seen->number++ > 0)
        reader->repeated_number = number;
    reader->highest_number = MAX(reader->highest_number, number);
}

// `rest` follows the "ok". Output that has not shown itself to be TAP must count from 1.
static void read_tap_result(CaseReader *reader, const char *rest, bool is_ok) {
    char *name;
    long number = strtol(rest, &name, 10);
    if ((*rest && *rest != ' ') || (!reader->is_tap && (number != 1 || (*name && *name != ' '))))
        return;
    reader->is_tap = true;
    reader->tap_count++;
    bool is_numbered = name != rest && number >= 0 && (!*name || *name == ' ');
    note_number(reader, is_numbered ? number : reader->tap_count);
    name += strspn(name, " ");
    name += *name == '-';
    const char *end = strstr(name, " #"), *directive = "";
    end = *name == '#' ? name : end;
    if (end)
        directive = end + strspn(end, " #");
    bool is_skipped = has_directive(directive, "skip");
    bool is_to_do = has_directive(directive, "todo");
    const char *title =
        trimmed(reader->arena, name, is_skipped || is_to_do ? end : name + strlen(name));
    CaseVerdict verdict = is_ok ? CASE_PASSED : CASE_FAILED;
    if (is_skipped ? is_ok : is_to_do && !is_ok)
        verdict = CASE_SKIPPED;
    add_case(reader, *title ? title : arena_printf(reader->arena, "%ld", reader->tap_count),
             verdict, verdict == CASE_SKIPPED ? directive : "");
}

static void read_tap(CaseReader *reader, const char *line) {
    const char *plan = past(line, "1.."), *rest;
    size_t digits = plan ? strspn(plan, DIGITS) : 0;
    if (digits > 0 && (!plan[digits] || past(plan + digits, " #"))) {
        reader->planned = strtol(plan, NULL, 10);
        reader->is_tap = true;
    } else if (past(line, "TAP version ")) {
        reader->is_tap = true;
    } else if ((rest = past(line, "ok"))) {
        read_tap_result(reader, rest, true);
    } else if ((rest = past(line, "not ok"))) {
        read_tap_result(reader, rest, false);
    } else if (reader->is_tap && past(line, "Bail out!")) {
        reader->flaw = trimmed(reader->arena, line, line + strlen(line));
    }
}

// Copies one line without its colours, and returns where the next starts.
static size_t take_line(Buffer *line, const Buffer *output, size_t at) {
    buffer_truncate(line, 0);
    for (; at < output->size && output->data[at] != '\n'; at++) {
        const char *colour = past(output->data + at, "\033[");
        if (colour && colour[strspn(colour, DIGITS ";")] == 'm')
            at += strspn(colour, DIGITS ";") + 2;
        else if (output->data[at] != '\r' && output->data[at] != '\0')
            buffer_char(line, output->data[at]);
    }
    return at + 1;
}

// Cases may come in any order, but a repeated or stray number could hide one that never ran.
static const char *breach_of_plan(const CaseReader *reader) {
    Arena *arena = reader->arena;
    if (reader->planned != reader->tap_count)
        return arena_printf(arena, "it planned %ld cases and ran %ld", reader->planned,
                            reader->tap_count);
    if (reader->repeated_number >= 0)
        return arena_printf(arena, "it reported case %ld twice", reader->repeated_number);
    if (reader->highest_number > reader->planned)
        return arena_printf(arena, "it planned %ld cases and reported case %ld", reader->planned,
                            reader->highest_number);
    return NULL;
}

const char *cases_find(Arena *arena, const Buffer *output, TestResult *result) {
    CaseReader reader = {arena, result, .planned = -1, .repeated_number = -1};
    Buffer line = {0};
    for (size_t at = 0; at < output->size;) {
        at = take_line(&line, output, at);
        if (reader.is_tap || !read_unity(&reader, buffer_string(&line)))
            read_tap(&reader, buffer_string(&line));
    }
    buffer_free(&line);
    if (reader.planned == 0 && result->cases.count == 0)
        add_case(&reader, NULL, CASE_SKIPPED, "it planned no cases");
    return reader.flaw || reader.planned < 0 ? reader.flaw : breach_of_plan(&reader);
}
