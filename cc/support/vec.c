#include "cc/support/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
    if (needed > UINT32_MAX / 2)
        out_of_memory();
    uint32_t larger = MAX(MAX(*capacity * 2, 4), needed);
    void *moved = arena_alloc_array(arena, larger, item_size);
    if (*capacity)
        memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}
