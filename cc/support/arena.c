#include "cc/support/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer would take a chunk for one object, so it is told of each allocation. They then
// have red zones between them, and a reset keeps no chunk, so that stale pointers are caught too.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ADDRESSES_SANITIZED
#endif
#endif
#if defined(ADDRESSES_SANITIZED) || defined(__SANITIZE_ADDRESS__)
void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
#define FORBID __asan_poison_memory_region
#define ALLOW __asan_unpoison_memory_region
enum { RED_ZONE = 16, REUSES_CHUNKS = false };
#else
#define FORBID(start, size) (void)0
#define ALLOW(start, size) (void)0
enum { RED_ZONE = 0, REUSES_CHUNKS = true };
#endif

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 2048, LARGEST_CHUNK = 256 * 1024 };

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

// Chunks grow with the arena, so that a small function costs little and a large one few calls.
static void add_chunk(Arena *arena, size_t needed) {
    size_t size = MIN(MAX(arena->reserved_bytes / 2, SMALLEST_CHUNK), LARGEST_CHUNK);
    size = MAX(size, needed);
    ArenaChunk *chunk = malloc(sizeof(ArenaChunk) + size);
    if (!chunk)
        out_of_memory();
    chunk->older = arena->chunks;
    chunk->size = size;
    FORBID(chunk->bytes, size);
    *arena = (Arena){chunk->bytes, chunk->bytes + size, chunk, arena->reserved_bytes + size};
}

static void *take(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t padded = (size + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->next || padded > (size_t)(arena->end - arena->next))
        add_chunk(arena, padded);
    void *memory = arena->next;
    arena->next += padded;
    ALLOW(memory, size);
    return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(take(arena, size), 0, size);
}

void *arena_alloc_array(Arena *arena, size_t count, size_t element_size) {
    bool small = (count | element_size) <= UINT16_MAX;
    if (!small && element_size != 0 && count > SIZE_MAX / element_size)
        out_of_memory();
    return arena_alloc(arena, count * element_size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = take(arena, size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena) {
    ArenaChunk *kept = arena->chunks;
    if (!kept || !REUSES_CHUNKS) {
        arena_free(arena);
        return;
    }
    free_chunks(kept->older);
    kept->older = NULL;
    *arena = (Arena){kept->bytes, kept->bytes + kept->size, kept, kept->size};
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}
