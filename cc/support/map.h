// A hash map from 64-bit keys to pointers or numbers, with open addressing. A zeroed one is empty.
// It offers no iteration, so that no output can depend on its order.
#pragma once

#include "cc/support/arena.h"

typedef union {
    void *pointer;
    uint64_t number;
} MapValue;

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

// NULL if the key is absent. The result is valid until the next insertion.
MapValue *map_find(const Map *map, uint64_t key);
// Finds the key, or adds it with a zero value. The result is valid until the next insertion.
MapValue *map_slot(Arena *arena, Map *map, uint64_t key);

static inline void *map_pointer(const Map *map, uint64_t key) {
    const MapValue *value = map_find(map, key);
    return value ? value->pointer : NULL;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}
