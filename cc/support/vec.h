// Growable arrays in an arena. A zeroed one is empty. Growth moves the items.
// The macros evaluate `vec` more than once, and an item must not itself grow the same vector.
#pragma once

#include "cc/support/arena.h"

#define VEC(T)                                                                                     \
    struct {                                                                                       \
        T *items;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

typedef VEC(uint32_t) U32Vec;
typedef VEC(const char *) TextVec;

// Returns zero-padded storage for at least `needed` items that starts with the old ones.
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, uint32_t needed, size_t item_size);

#define vec_reserve(arena, vec, needed)                                                            \
    ((needed) > (vec)->capacity                                                                    \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, needed,           \
                                          sizeof *(vec)->items))                                   \
         : (void)0)
#define vec_push(arena, vec, ...)                                                                  \
    (vec_reserve(arena, vec, (vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__),        \
     (void)(vec)->count++)
// Lengthens the vector to at least `length`. Items that it has never held are zero.
#define vec_extend(arena, vec, length)                                                             \
    (vec_reserve(arena, vec, length), (void)((vec)->count = MAX((vec)->count, length)))
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
