// A unified diff in linear time: at a difference, it looks a short way ahead in both texts for the
// nearest lines that match again. The result is right, if not always the shortest.
#include <string.h>

#include "cc/testing/results.h"

enum { CONTEXT_LINES = 2, LOOK_AHEAD = 50, MOST_HUNKS = 20 };

typedef struct {
    const char *text;
    size_t size; // with its newline
} Line;

typedef VEC(Line) Lines;

typedef struct {
    Lines old, new;
} Texts;

// A place in both texts.
typedef struct {
    uint32_t old, new;
} Place;

static Lines split(Arena *arena, const Buffer *text) {
    Lines lines = {0};
    for (size_t at = 0; at < text->size; at += vec_last(&lines).size) {
        const char *start = text->data + at, *newline = memchr(start, '\n', text->size - at);
        vec_push(arena, &lines,
                 (Line){start, newline ? (size_t)(newline - start) + 1 : text->size - at});
    }
    return lines;
}

static bool matches(const Texts *texts, Place at) {
    if (at.old >= texts->old.count || at.new >= texts->new.count)
        return false;
    Line a = texts->old.items[at.old], b = texts->new.items[at.new];
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

static Place next_match(const Texts *texts, Place from) {
    for (uint32_t distance = 1; distance <= LOOK_AHEAD; distance++)
        for (uint32_t removed = 0; removed <= distance; removed++)
            if (matches(texts, (Place){from.old + removed, from.new + distance - removed}))
                return (Place){from.old + removed, from.new + distance - removed};
    return (Place){MIN(texts->old.count, from.old + LOOK_AHEAD),
                   MIN(texts->new.count, from.new + LOOK_AHEAD)};
}

static void write_lines(Buffer *out, char mark, const Lines *lines, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++) {
        Line line = lines->items[i];
        buffer_char(out, mark);
        buffer_append(out, line.text, line.size);
        if (line.text[line.size - 1] != '\n')
            buffer_text(out, "\n\\ No newline at end of file\n");
    }
}

// Moves past up to `limit` lines that match.
static Place skip_matches(const Texts *texts, Place at, uint32_t limit) {
    for (; limit > 0 && matches(texts, at); limit--)
        at = (Place){at.old + 1, at.new + 1};
    return at;
}

void diff_write(Buffer *out, const Buffer *expected, const Buffer *actual) {
    Arena arena = {0};
    Texts texts = {split(&arena, expected), split(&arena, actual)};
    Place shown = {0, 0};
    for (unsigned hunk = 0;; hunk++) {
        Place change = skip_matches(&texts, shown, UINT32_MAX);
        if (change.old == texts.old.count && change.new == texts.new.count)
            break;
        if (hunk == MOST_HUNKS) {
            buffer_text(out, "(and more)\n");
            break;
        }
        uint32_t lead = MIN(CONTEXT_LINES, change.old - shown.old);
        Place start = {change.old - lead, change.new - lead}, end = next_match(&texts, change);
        shown = skip_matches(&texts, end, CONTEXT_LINES);
        buffer_printf(out, "@@ -%lu,%lu +%lu,%lu @@\n",
                      (unsigned long)start.old + (shown.old > start.old),
                      (unsigned long)(shown.old - start.old),
                      (unsigned long)start.new + (shown.new > start.new),
                      (unsigned long)(shown.new - start.new));
        write_lines(out, ' ', &texts.old, start.old, change.old);
        write_lines(out, '-', &texts.old, change.old, end.old);
        write_lines(out, '+', &texts.new, change.new, end.new);
        write_lines(out, ' ', &texts.old, end.old, shown.old);
    }
    arena_free(&arena);
}
