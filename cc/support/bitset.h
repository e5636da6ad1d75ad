// Sets of small numbers, with a size fixed at creation. A BitSet is a handle: copies share bits.
#pragma once

#include "cc/support/arena.h"

typedef struct {
    uint64_t *words;
    uint32_t size;
} BitSet;

BitSet bitset_new(Arena *arena, uint32_t size);
void bitset_clear(BitSet set);
// The sets must be of one size.
void bitset_copy(BitSet into, BitSet from);
// The least member that is at least `from`, or the set's size if there is none.
uint32_t bitset_next(BitSet set, uint32_t from);

// False for a number beyond the set's size.
static inline bool bitset_has(BitSet set, uint32_t bit) {
    return bit < set.size && (set.words[bit / 64] >> bit % 64 & 1);
}

static inline void bitset_add(BitSet set, uint32_t bit) {
    CHECK(bit < set.size);
    set.words[bit / 64] |= (uint64_t)1 << bit % 64;
}
