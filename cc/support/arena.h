// Bump allocation. Everything in an arena dies together, and nothing in it ever moves.
#pragma once

#include "cc/support/base.h"

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready for use.
typedef struct Arena {
    char *next, *end;
    ArenaChunk *chunks;
    size_t reserved_bytes;
} Arena;

// Zeroed memory, aligned for pointers and 64-bit numbers. Never fails.
void *arena_alloc(Arena *arena, size_t size);
void *arena_alloc_array(Arena *arena, size_t count, size_t element_size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// A terminated copy of `length` bytes of text.
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
// Frees the contents, but keeps the newest chunk for reuse.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_alloc_array(arena, count, sizeof(T)))
