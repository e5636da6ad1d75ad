// Entries are sorted by file, functions before lines, so that equal ones meet.
#include "cc/testing/coverage.h"

#include <stdlib.h>
#include <string.h>

void coverage_add(Coverage *coverage, CoverageEntry entry) {
    vec_push(coverage->arena, &coverage->entries, entry);
}

// lcov knows a function by its name alone.
static int compare_subjects(const CoverageEntry *a, const CoverageEntry *b) {
    int order = a->file == b->file ? 0 : strcmp(a->file, b->file);
    if (order != 0)
        return order;
    if (a->function || b->function)
        return !a->function ? 1 : !b->function ? -1 : strcmp(a->function, b->function);
    return (a->line > b->line) - (a->line < b->line);
}

static int by_subject(const void *left, const void *right) {
    return compare_subjects(left, right);
}

static void merge_entries(Coverage *coverage, CoverageMerge merge) {
    CoverageEntry *entries = coverage->entries.items;
    uint32_t kept = 0;
    if (coverage->entries.count == 0)
        return;
    qsort(entries, coverage->entries.count, sizeof *entries, by_subject);
    for (uint32_t i = 1; i < coverage->entries.count; i++) {
        CoverageEntry *last = &entries[kept], entry = entries[i];
        if (compare_subjects(last, &entry) != 0) {
            entries[++kept] = entry;
            continue;
        }
        last->line = MIN(last->line, entry.line);
        last->count =
            merge == MERGE_BY_SUM ? last->count + entry.count : MAX(last->count, entry.count);
    }
    coverage->entries.count = kept + 1;
}

// Returns the first entry of the next file.
static const CoverageEntry *write_record(Buffer *out, const CoverageEntry *first,
                                         const CoverageEntry *end) {
    const CoverageEntry *entry = first;
    unsigned found = 0, hit = 0;
    buffer_printf(out, "TN:\nSF:%s\n", first->file);
    for (; entry < end && entry->function && strcmp(entry->file, first->file) == 0; entry++) {
        buffer_printf(out, "FN:%lu,%s\nFNDA:%llu,%s\n", (unsigned long)entry->line, entry->function,
                      (unsigned long long)entry->count, entry->function);
        found++;
        hit += entry->count > 0;
    }
    buffer_printf(out, "FNF:%u\nFNH:%u\n", found, hit);
    for (found = hit = 0; entry < end && strcmp(entry->file, first->file) == 0; entry++) {
        buffer_printf(out, "DA:%lu,%llu\n", (unsigned long)entry->line,
                      (unsigned long long)entry->count);
        found++;
        hit += entry->count > 0;
    }
    buffer_printf(out, "LF:%u\nLH:%u\nend_of_record\n", found, hit);
    return entry;
}

void coverage_write(Buffer *out, Coverage *coverage, CoverageMerge merge) {
    merge_entries(coverage, merge);
    const CoverageEntry *entries = coverage->entries.items;
    for (uint32_t i = 0, count = coverage->entries.count; i < count;)
        i = (uint32_t)(write_record(out, entries + i, entries + count) - entries);
}

void coverage_read(Coverage *coverage, const char *text) {
    const char *file = "";
    uint32_t function_line = 0;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char *comma;
        if (strncmp(text, "SF:", 3) == 0) {
            file = arena_text(coverage->arena, text + 3, (size_t)(end - text - 3));
        } else if (strncmp(text, "FN:", 3) == 0) {
            function_line = (uint32_t)strtoul(text + 3, NULL, 10);
        } else if (strncmp(text, "FNDA:", 5) == 0) {
            uint64_t count = strtoull(text + 5, &comma, 10);
            const char *name = arena_text(coverage->arena, comma + 1, (size_t)(end - comma - 1));
            coverage_add(coverage, (CoverageEntry){file, name, function_line, count});
        } else if (strncmp(text, "DA:", 3) == 0) {
            uint32_t line = (uint32_t)strtoul(text + 3, &comma, 10);
            coverage_add(coverage,
                         (CoverageEntry){file, NULL, line, strtoull(comma + 1, NULL, 10)});
        }
    }
}
