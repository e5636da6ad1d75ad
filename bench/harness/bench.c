/* Buffers, test data and result printing for benchmark drivers; see bench.h.
   Also builds on a little-endian host, for running benchmarks under sanitizers. */
#include "bench.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SWEEP_MAX = 35,
    MAX_BUFFERS = 7,
    SLOT_BYTES = 256 * 1024, /* each buffer has a slot, which starts with a fence */
    FENCE_BYTES = 1024,      /* any access to a fence faults */
    GUARD_BYTES = 64,
    GUARD_VALUE = 0x3A, /* repeated, it is also a tame float of any width */
};

enum placement { ALIGNED, SKEWED, AFTER_FENCE, BEFORE_FENCE };

struct layout {
    const char *name;
    enum placement placement;
    bool extremes; /* the data is rich in minimum, maximum and near-zero values */
    bool overlaps;
    int distance; /* of an OUT_OVER buffer from the one it overlaps, in elements */
};

/* The first is the one that is timed. */
static const struct layout layouts[] = {
    {"aligned", ALIGNED, false, false, 0},         {"extremes", ALIGNED, true, false, 0},
    {"skewed", SKEWED, false, false, 0},           {"skewed-extremes", SKEWED, true, false, 0},
    {"after-fence", AFTER_FENCE, false, false, 0}, {"before-fence", BEFORE_FENCE, true, false, 0},
    {"in-place", SKEWED, false, true, 0},          {"overlap+1", ALIGNED, false, true, 1},
    {"overlap+3", SKEWED, false, true, 3},         {"overlap+7", ALIGNED, false, true, 7},
    {"overlap+15", SKEWED, false, true, 15},       {"overlap+17", ALIGNED, false, true, 17},
    {"overlap-1", SKEWED, false, true, -1},        {"overlap-6", ALIGNED, false, true, -6},
};

struct buffer {
    enum bench_kind kind;
    size_t width;
    unsigned char *start, *end;
    size_t guard_before, guard_after;
};

static _Alignas(FENCE_BYTES) unsigned char arena[MAX_BUFFERS + 1][SLOT_BYTES];
static struct buffer buffers[MAX_BUFFERS];
static int buffer_count;
static const struct layout *layout = layouts;
static bool quiet, timed_case, overlap_wanted;
static uint32_t random_state = 1;

__attribute__((weak, noipa)) void region_begin(void) {
    __asm volatile("" ::: "memory");
}
__attribute__((weak, noipa)) void region_end(void) {
    __asm volatile("" ::: "memory");
}

static void fail(const char *message) {
    printf(" FAILED: %s\n", message);
    exit(1);
}

/* Addresses covered by two MPU regions fault, so one region covers the arena and one each fence. */
static void raise_fences(void) {
#ifdef __arm__
    volatile struct { uint32_t type, control, number, base, limit; } *mpu = (void *)0xE000ED90;
    enum { ENABLE = 1, DEFAULT_MAP = 4, GRANULE = 32, NORMAL_MEMORY = 0x44 };

    if ((mpu->type >> 8 & 0xFF) < MAX_BUFFERS + 2)
        fail("too few MPU regions");
    *(volatile uint32_t *)0xE000EDC0 = NORMAL_MEMORY;
    for (int i = 0; i < MAX_BUFFERS + 2; i++) {
        uintptr_t base = (uintptr_t)arena[i ? i - 1 : 0];
        mpu->number = i;
        mpu->base = base;
        mpu->limit = (base + (i ? FENCE_BYTES : sizeof arena) - GRANULE) | ENABLE;
    }
    mpu->control = ENABLE | DEFAULT_MAP;
    __asm volatile("dsb\n isb" ::: "memory");
#endif
}

static uint32_t random_bits(void) {
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    return random_state;
}

/* Uniform in [0, span]. */
static uint32_t random_up_to(uint32_t span) {
    uint32_t bits = random_bits();
    return ((uint64_t)bits * span + bits) >> 32;
}

/* In [0, span], favouring the ends and the middle if the layout asks for extremes. */
static uint32_t random_offset(uint32_t span) {
    if (layout->extremes) {
        switch (random_up_to(9)) {
        case 0:
        case 1: return 0;
        case 2:
        case 3: return span;
        case 4: return span / 2;
        case 5: return span - span / 2;
        }
    }
    return random_up_to(span);
}

int32_t bench_random(int32_t low, int32_t high) {
    return (int32_t)((uint32_t)low + random_up_to((uint32_t)high - (uint32_t)low));
}

int32_t bench_pick(int32_t timed, int32_t low, int32_t high) {
    if (timed_case)
        return timed;
    return (int32_t)((uint32_t)low + random_offset((uint32_t)high - (uint32_t)low));
}

static void fill_floats(const struct buffer *b, int32_t low, int32_t high) {
    enum { STEPS = 1 << 23 };
    float step = (float)(high - low) / STEPS;

    for (unsigned char *p = b->start; p < b->end; p += b->width) {
        float value = (float)low + (float)random_offset(STEPS) * step;
        if (b->width == sizeof(_Float16))
            *(_Float16 *)p = (_Float16)value;
        else if (b->width == sizeof(float))
            *(float *)p = value;
        else
            *(double *)p = value;
    }
}

static void fill_integers(const struct buffer *b, int64_t low, uint32_t span) {
    for (unsigned char *p = b->start; p < b->end; p += b->width) {
        int64_t value = low + random_offset(span);
        switch (b->width) {
        case 1: *p = (uint8_t)value; break;
        case 2: *(uint16_t *)p = (uint16_t)value; break;
        case 4: *(uint32_t *)p = (uint32_t)value; break;
        default: *(int64_t *)p = value; break;
        }
    }
}

/* Equal bounds select the default range; 64-bit integers get that of 32-bit ones. */
static void fill(const struct buffer *b, int32_t low, int32_t high) {
    if (b->kind == BENCH_FLOAT) {
        fill_floats(b, low == high ? -1 : low, low == high ? 1 : high);
    } else if (low != high) {
        fill_integers(b, low, (uint32_t)high - (uint32_t)low);
    } else {
        uint32_t span = b->width < 4 ? (1u << 8 * b->width) - 1 : UINT32_MAX;
        fill_integers(b, b->kind == BENCH_SIGNED ? -(int64_t)(span / 2) - 1 : 0, span);
    }
}

static void write_guards(const struct buffer *b) {
    memset(b->start - b->guard_before, GUARD_VALUE, b->guard_before);
    memset(b->end, GUARD_VALUE, b->guard_after);
}

static bool is_guard(const unsigned char *p, size_t size) {
    while (size--)
        if (*p++ != GUARD_VALUE)
            return false;
    return true;
}

void *bench_buffer(enum bench_kind kind, size_t width, size_t count, int32_t low, int32_t high) {
    if (buffer_count == MAX_BUFFERS || count > (SLOT_BYTES - 3 * FENCE_BYTES) / width)
        fail("too many buffers, or one too large");

    unsigned char *slot = arena[buffer_count];
    struct buffer *b = &buffers[buffer_count++];
    *b = (struct buffer){kind, width, slot + 2 * FENCE_BYTES, NULL, GUARD_BYTES, GUARD_BYTES};
    switch (layout->placement) {
    case ALIGNED: break;
    case SKEWED: b->start += width * (1 + random_up_to(14)); break;
    case AFTER_FENCE:
        b->start = slot + FENCE_BYTES;
        b->guard_before = 0;
        break;
    case BEFORE_FENCE:
        b->start = arena[buffer_count] - width * count;
        b->guard_after = 0;
        break;
    }
    b->end = b->start + width * count;
    fill(b, low, high);
    if (!quiet)
        write_guards(b);
    return b->start;
}

/* Grows `b` with fresh data until it covers [start, end). */
static void grow(struct buffer *b, unsigned char *start, unsigned char *end) {
    if (start < b->start) {
        fill(&(struct buffer){b->kind, b->width, start, b->start, 0, 0}, 0, 0);
        b->start = start;
    }
    if (end > b->end) {
        fill(&(struct buffer){b->kind, b->width, b->end, end, 0, 0}, 0, 0);
        b->end = end;
    }
    write_guards(b);
}

void *bench_overlapping(enum bench_kind kind, size_t width, size_t count, const void *other) {
    overlap_wanted = true;
    if (!layout->overlaps)
        return bench_buffer(kind, width, count, 0, 0);

    size_t slot = ((uintptr_t)other - (uintptr_t)arena) / SLOT_BYTES;
    if (slot >= (size_t)buffer_count || width > buffers[slot].width)
        fail("OUT_OVER needs an earlier buffer whose elements are at least as wide");

    struct buffer *b = &buffers[slot];
    unsigned char *start = (unsigned char *)other + layout->distance * (int)b->width;
    size_t elements = (width * count + b->width - 1) / b->width;
    grow(b, start, start + elements * b->width);
    return start;
}

/* Prints " <tag>:<hex>". Tags h, f and d mark floats, which are compared with a tolerance. */
static void print_token(char tag, size_t width, const unsigned char *value) {
    char text[3 + 2 * sizeof(uint64_t)] = {' ', tag, ':'}, *p = text + 3;

    while (width--) {
        *p++ = "0123456789abcdef"[value[width] >> 4];
        *p++ = "0123456789abcdef"[value[width] & 15];
    }
    fwrite(text, 1, p - text, stdout);
}

void bench_result(enum bench_kind kind, size_t width, const void *value) {
    if (!quiet)
        print_token(kind != BENCH_FLOAT ? 'i'
                    : width == 2        ? 'h'
                    : width == 4        ? 'f'
                                        : 'd',
                    width, value);
}

static void print_buffer(const struct buffer *b) {
    if (!is_guard(b->start - b->guard_before, b->guard_before) || !is_guard(b->end, b->guard_after))
        fail("write outside a buffer");

    fputs(" |", stdout);
    if (b->kind == BENCH_FLOAT) {
        for (const unsigned char *p = b->start; p < b->end; p += b->width)
            bench_result(b->kind, b->width, p);
        return;
    }
    uint32_t hash = 0;
    for (const unsigned char *p = b->start; p < b->end; p++)
        hash = ((hash << 5 | hash >> 27) ^ *p) * 0x9E3779B1u + 1;
    print_token('#', sizeof hash, (const unsigned char *)&hash);
}

static void run_case(void (*body)(int n), int n, const struct layout *chosen, bool timed) {
    layout = chosen;
    timed_case = timed;
    buffer_count = 0;
    random_state = (uint32_t)(n * 64 + (chosen - layouts) + 1) * 0x9E3779B1u;
    if (quiet) {
        body(n);
        return;
    }
    printf("n=%d %s", n, chosen->name);
    fflush(stdout); /* so that a fault is reported against its case */
    body(n);
    for (int i = 0; i < buffer_count; i++)
        print_buffer(&buffers[i]);
    putchar('\n');
}

int bench_main(int argc, char **argv, void (*body)(int n), const int *sizes, int size_count) {
    quiet = argc < 2 || strcmp(argv[argc - 1], "sweep") != 0;
    if (!quiet) {
        setvbuf(stdout, NULL, _IOFBF, 1 << 14);
        raise_fences();
    }
    for (int i = 0; i < size_count; i++)
        run_case(body, sizes[i], layouts, true);
    if (quiet)
        return 0;

    for (const struct layout *l = layouts; l < layouts + sizeof layouts / sizeof *layouts; l++) {
        if (l->overlaps && !overlap_wanted)
            continue;
        for (int n = 0; n <= SWEEP_MAX; n++)
            run_case(body, n, l, false);
        for (int i = 0; i < size_count; i++)
            run_case(body, sizes[i], l, false);
    }
    return 0;
}
