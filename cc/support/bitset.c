#include "cc/support/bitset.h"

#include <string.h>

static uint32_t word_count(uint32_t size) {
    return (size + 63) / 64;
}

BitSet bitset_new(Arena *arena, uint32_t size) {
    return (BitSet){NEW_ARRAY(arena, uint64_t, word_count(size)), size};
}

void bitset_clear(BitSet set) {
    memset(set.words, 0, word_count(set.size) * sizeof(uint64_t));
}

void bitset_copy(BitSet into, BitSet from) {
    memcpy(into.words, from.words, word_count(into.size) * sizeof(uint64_t));
}

uint32_t bitset_next(BitSet set, uint32_t from) {
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t i = from / 64; i < word_count(set.size); i++, wanted = UINT64_MAX)
        if (set.words[i] & wanted)
            return i * 64 + trailing_zeros(set.words[i] & wanted);
    return set.size;
}
