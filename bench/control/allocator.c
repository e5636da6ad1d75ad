// A constant-time heap: free lists in two levels of size classes, found through bitmaps.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ORDERS = 12, STEP_BITS = 2, STEPS = 1 << STEP_BITS };

struct block {
    struct block *below;
    uint32_t size : 31, is_free : 1;
    struct block *next_free, *previous_free; // overlaid by the user's data
};

struct heap {
    uint16_t order_map;
    uint8_t step_maps[ORDERS];
    struct block *lists[ORDERS][STEPS];
    uint32_t used, peak, failures;
};

enum { HEADER = offsetof(struct block, next_free), MIN_ORDER = 4, MAX_REQUEST = 1 << 14 };

struct size_class {
    unsigned order, step;
};

static unsigned top_bit(uint32_t x) {
    return 31 - (unsigned)__builtin_clz(x);
}

static struct size_class classify(uint32_t size) {
    unsigned top = top_bit(size);
    return (struct size_class){top - MIN_ORDER, size >> (top - STEP_BITS) & (STEPS - 1)};
}

static struct block *block_at(void *base, ptrdiff_t offset) {
    return (void *)((char *)base + offset);
}

static void enlist(struct heap *heap, struct block *block) {
    struct size_class c = classify(block->size);
    struct block **list = &heap->lists[c.order][c.step];
    block->is_free = true;
    block->previous_free = NULL;
    block->next_free = *list;
    if (*list)
        (*list)->previous_free = block;
    *list = block;
    heap->step_maps[c.order] |= (uint8_t)(1u << c.step);
    heap->order_map |= (uint16_t)(1u << c.order);
    block_at(block, block->size)->below = block;
}

static void delist(struct heap *heap, struct block *block) {
    block->is_free = false;
    if (block->next_free)
        block->next_free->previous_free = block->previous_free;
    if (block->previous_free) {
        block->previous_free->next_free = block->next_free;
        return;
    }
    struct size_class c = classify(block->size);
    heap->lists[c.order][c.step] = block->next_free;
    if (!block->next_free && !(heap->step_maps[c.order] &= (uint8_t) ~(1u << c.step)))
        heap->order_map &= (uint16_t) ~(1u << c.order);
}

static struct block *find_fit(const struct heap *heap, uint32_t size) {
    struct size_class c = classify(size + (1u << (top_bit(size) - STEP_BITS)) - 1);
    uint32_t steps = heap->step_maps[c.order] & ~0u << c.step;
    if (steps == 0) {
        uint32_t orders = heap->order_map & ~1u << c.order;
        if (orders == 0)
            return NULL;
        c.order = (unsigned)__builtin_ctz(orders);
        steps = heap->step_maps[c.order];
    }
    return heap->lists[c.order][__builtin_ctz(steps)];
}

void heap_init(struct heap *heap, void *memory, size_t size) {
    struct block *whole = memory;
    *heap = (struct heap){0};
    *whole = (struct block){.size = size - sizeof *whole};
    *block_at(whole, whole->size) = (struct block){0};
    enlist(heap, whole);
}

void *heap_allocate(struct heap *heap, size_t size) {
    uint32_t needed = (size + HEADER + 7) & ~7u;
    if (needed < sizeof(struct block))
        needed = sizeof(struct block);
    struct block *block = size && size <= MAX_REQUEST ? find_fit(heap, needed) : NULL;
    if (!block) {
        heap->failures++;
        return NULL;
    }
    delist(heap, block);
    if (block->size - needed >= sizeof *block) {
        struct block *rest = block_at(block, (ptrdiff_t)needed);
        *rest = (struct block){.below = block, .size = block->size - needed};
        block->size = needed;
        enlist(heap, rest);
    }
    heap->used += block->size;
    if (heap->used > heap->peak)
        heap->peak = heap->used;
    return (char *)block + HEADER;
}

void heap_release(struct heap *heap, void *pointer) {
    if (!pointer)
        return;
    struct block *block = block_at(pointer, -HEADER);
    struct block *above = block_at(block, block->size);
    heap->used -= block->size;
    if (above->is_free) {
        delist(heap, above);
        block->size += above->size;
    }
    if (block->below && block->below->is_free) {
        delist(heap, block->below);
        block->below->size += block->size;
        block = block->below;
    }
    enlist(heap, block);
}

#ifdef DRIVER
#include "bench.h"
#include <stdlib.h>
BENCH(400) {
    enum { SLOTS = 32, POOL_SIZE = 6144 };
    static void *pool;
    if (!pool)
        pool = malloc(POOL_SIZE);
    uint8_t *slots = IN_RANGE(uint8_t, n, 0, SLOTS - 1);
    uint16_t *sizes = IN_RANGE(uint16_t, n, 0, 1200);
    for (int i = 0; i < n; i++)
        sizes[i] >>= i % 4;
    struct heap heap;
    char *held[SLOTS] = {0};
    TIMED(heap_init(&heap, pool, POOL_SIZE); for (int i = 0; i < n; i++) {
        heap_release(&heap, held[slots[i]]);
        held[slots[i]] = heap_allocate(&heap, sizes[i]);
    });
    for (int i = 0; i < SLOTS; i++)
        RESULT(held[i] ? held[i] - (char *)pool : -1);
    RESULT(heap.used);
    RESULT(heap.peak);
    RESULT(heap.failures);
}
#endif
