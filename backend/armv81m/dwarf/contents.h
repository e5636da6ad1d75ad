// Which value each register and spill slot is sure to hold, at each step of the final code.
//
// The allocator leaves on each result the virtual register that it was. From there the value is
// followed through moves, spills and reloads until it is overwritten, which is often well after its
// last use. Passes that run after allocation need do nothing: what they make is simply unknown.
#pragma once

#include "backend/armv81m/abi.h"
#include "backend/armv81m/dwarf/records.h"

// Words of storage: r0 to r15, s0 to s31, and then the words of some spill slots.
enum { FIRST_SPILL_CELL = UNIT_P0, CELL_COUNT = FIRST_SPILL_CELL + 64, NO_CELL = CELL_COUNT };

// Each cell holds a `word_of` some value, or 0.
typedef struct {
    uint32_t cells[CELL_COUNT];
} Contents;

typedef struct {
    const Study *study;
    int32_t first_spill;       // the offset from the CFA of the first spill cell
    uint32_t cell_count;       // in use
    Contents **at_start;       // by block id; NULL if nothing leads there
    const Location *arguments; // where each of the function's own arrives
} Tracker;

enum { MOST_WORDS = 4 };

static inline uint32_t word_of(Reg value, unsigned index) {
    return value * MOST_WORDS + index;
}

static inline bool is_argument(const MFunc *func, const Value *value) {
    const ValueVec *params = &func->source->entry->params;
    return value->kind == VALUE_PARAM && value->position < params->count &&
           params->items[value->position] == value;
}

Tracker tracker_run(const Study *study);
// The register by which the cells know a result or parameter, or REG_NONE.
Reg tracker_name(const Tracker *tracker, const Value *value);
// Turns the contents in front of a step into those after it.
void tracker_step(const Tracker *tracker, Contents *contents, uint32_t step);
void contents_forget(Contents *contents, uint64_t units);
// The cell that is likely to keep the word longest, or NO_CELL.
unsigned tracker_find(const Tracker *tracker, const Contents *contents, uint32_t word);
// The offset from the CFA of an object that has been placed.
int32_t frame_object_place(const Frame *frame, uint32_t object);
