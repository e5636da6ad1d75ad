// Counts for source lines and functions, in the format of lcov's trace files.
#pragma once

#include "cc/support/buffer.h"
#include "cc/support/vec.h"

typedef struct {
    const char *file;
    const char *function; // NULL for a line's entry
    uint32_t line;
    uint64_t count;
} CoverageEntry;

typedef struct {
    Arena *arena;
    VEC(CoverageEntry) entries;
} Coverage;

// How entries for one line become one: a line ran as often as its busiest instruction did, and
// as often as all the tests together ran it.
typedef enum { MERGE_BY_MAXIMUM, MERGE_BY_SUM } CoverageMerge;

void coverage_add(Coverage *coverage, CoverageEntry entry);
void coverage_write(Buffer *out, Coverage *coverage, CoverageMerge merge);
// Adds what `coverage_write` wrote.
void coverage_read(Coverage *coverage, const char *text);
