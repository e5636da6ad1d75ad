#include "cc/support/map.h"

struct MapEntry {
    uint64_t key;
    MapValue value;
    bool used;
};

// The entry that holds `key`, or the free one where it belongs.
static MapEntry *probe(const Map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)hash_mix(0, key) & mask;
    while (map->entries[at].used && map->entries[at].key != key)
        at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].used)
            *probe(map, old.entries[i].key) = old.entries[i];
}

MapValue *map_find(const Map *map, uint64_t key) {
    if (map->count == 0)
        return NULL;
    MapEntry *entry = probe(map, key);
    return entry->used ? &entry->value : NULL;
}

MapValue *map_slot(Arena *arena, Map *map, uint64_t key) {
    if (map->count >= map->capacity / 4 * 3)
        grow(arena, map);
    MapEntry *entry = probe(map, key);
    if (!entry->used) {
        entry->key = key;
        entry->used = true;
        map->count++;
    }
    return &entry->value;
}
