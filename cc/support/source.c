// Locations in files count up from 1, and those in macros from 2^31. Both tables are sorted by
// base, so a lookup is a binary search. Line numbers are worked out only when asked for.
#include "cc/support/source.h"

#include <string.h>

#define MACRO_BASE 0x80000000U

SourceLoc source_add_file(SourceManager *sources, SourceFile *file, SourceLoc included_at,
                          bool is_system) {
    if (file->size >= SOURCE_FIRST_ALIAS - 2 - sources->file_bytes)
        return 0;
    Inclusion inclusion = {sources->file_bytes + 1, included_at, file, is_system, {0}};
    sources->file_bytes += file->size + 1;
    vec_push(sources->arena, &sources->inclusions, inclusion);
    return inclusion.base;
}

SourceLoc source_add_expansion(SourceManager *sources, const Name *macro, SourceLoc definition,
                               uint32_t size, SourceLoc call) {
    if (size >= MACRO_BASE - 2 - sources->macro_bytes)
        return 0;
    Expansion expansion = {MACRO_BASE + sources->macro_bytes, definition, call, macro};
    sources->macro_bytes += size;
    vec_push(sources->arena, &sources->expansions, expansion);
    return expansion.base;
}

SourceLoc source_add_alias(SourceManager *sources, SourceLoc loc) {
    if (sources->aliases.count == SOURCE_FIRST_ALIAS)
        out_of_memory();
    loc = source_unalias(sources, loc);
    vec_push(sources->arena, &sources->aliases, loc);
    return SOURCE_FIRST_ALIAS + sources->aliases.count - 1;
}

// The last of `count` records whose first field, a sorted number, is at most `key`; else 0.
static uint32_t last_at_most(const void *records, size_t stride, uint32_t count, uint32_t key) {
    uint32_t low = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        const void *record = (const char *)records + (low + half) * stride;
        low += *(const uint32_t *)record <= key ? half : 0;
        count -= half;
    }
    return low;
}

#define SEARCH(vec, key) last_at_most((vec).items, sizeof *(vec).items, (vec).count, key)

Inclusion *source_inclusion(const SourceManager *sources, SourceLoc loc) {
    return &sources->inclusions.items[SEARCH(sources->inclusions, loc)];
}

const Expansion *source_expansion(const SourceManager *sources, SourceLoc loc) {
    return &sources->expansions.items[SEARCH(sources->expansions, loc)];
}

SourceLoc source_call_site(const SourceManager *sources, SourceLoc loc) {
    loc = source_unalias(sources, loc);
    while (source_in_macro(loc))
        loc = source_expansion(sources, loc)->call;
    return loc;
}

SourceLoc source_spelling(const SourceManager *sources, SourceLoc loc) {
    loc = source_unalias(sources, loc);
    if (!source_in_macro(loc))
        return loc;
    const Expansion *expansion = source_expansion(sources, loc);
    return expansion->definition + (loc - expansion->base);
}

static const LineMark *mark_at(const Inclusion *inclusion, SourceLoc loc) {
    if (inclusion->marks.count == 0 || loc < inclusion->marks.items[0].from)
        return NULL;
    return &inclusion->marks.items[SEARCH(inclusion->marks, loc)];
}

static uint32_t line_index(Arena *arena, SourceFile *file, uint32_t offset) {
    if (file->line_starts.count == 0) {
        const char *at = file->text, *end = at + file->size;
        do {
            vec_push(arena, &file->line_starts, (uint32_t)(at - file->text));
            at = memchr(at, '\n', (size_t)(end - at));
        } while (at && ++at < end);
    }
    return SEARCH(file->line_starts, offset);
}

SourcePosition source_position(SourceManager *sources, SourceLoc loc) {
    loc = source_call_site(sources, loc);
    if (loc == 0)
        return (SourcePosition){0};
    const Inclusion *inclusion = source_inclusion(sources, loc);
    SourceFile *file = inclusion->file;
    uint32_t offset = loc - inclusion->base;
    uint32_t index = line_index(sources->arena, file, offset);
    SourcePosition position = {file->path, index + 1, offset - file->line_starts.items[index] + 1};
    const LineMark *mark = mark_at(inclusion, loc);
    if (mark) {
        position.path = mark->path;
        position.line += (uint32_t)mark->line_shift;
    }
    return position;
}

void source_mark_line(SourceManager *sources, SourceLoc from, const char *path, uint32_t line,
                      bool is_system) {
    Inclusion *inclusion = source_inclusion(sources, from);
    uint32_t actual = line_index(sources->arena, inclusion->file, from - inclusion->base) + 1;
    LineMark mark = {from, path, (int32_t)(line - actual), is_system};
    vec_push(sources->arena, &inclusion->marks, mark);
}

bool source_in_system_header(const SourceManager *sources, SourceLoc loc) {
    if (loc == 0)
        return false;
    loc = source_spelling(sources, loc);
    const Inclusion *inclusion = source_inclusion(sources, loc);
    const LineMark *mark = mark_at(inclusion, loc);
    return mark ? mark->is_system : inclusion->is_system;
}

// Lifts the two to the file that includes both. An includer is always registered first.
bool source_precedes(const SourceManager *sources, SourceLoc a, SourceLoc b) {
    SourceLoc call_a = source_call_site(sources, a), call_b = source_call_site(sources, b);
    if (call_a == call_b)
        return a < b;
    a = call_a;
    b = call_b;
    while (a && b) {
        const Inclusion *in_a = source_inclusion(sources, a), *in_b = source_inclusion(sources, b);
        if (in_a == in_b)
            return a < b;
        if (in_a->base > in_b->base)
            a = in_a->included_at;
        else if ((b = in_b->included_at) == a)
            return true;
    }
    return b != 0;
}

const char *source_text(const SourceManager *sources, SourceLoc loc) {
    loc = source_spelling(sources, loc);
    const Inclusion *inclusion = source_inclusion(sources, loc);
    return inclusion->file->text + (loc - inclusion->base);
}

const char *source_line_text(SourceManager *sources, SourceLoc loc) {
    loc = source_spelling(sources, loc);
    const Inclusion *inclusion = source_inclusion(sources, loc);
    SourceFile *file = inclusion->file;
    uint32_t index = line_index(sources->arena, file, loc - inclusion->base);
    return file->text + file->line_starts.items[index];
}
