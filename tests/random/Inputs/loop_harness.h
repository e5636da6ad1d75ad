// Runs generated loops over many counts and layouts, and prints a hash of all that each one did.
// Every buffer touches memory that faults, at its start or at its end: an address that two MPU
// regions cover can't be accessed. On the host, or with -DON_HEAP for the IR interpreter, each is
// instead a heap object of its exact size.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Nothing that is stored in a Half needs rounding, so the host can make do with a float.
#ifdef __arm__
typedef _Float16 Half;
#else
typedef float Half;
#define ON_HEAP
#endif

// A fence is one of QEMU's pages wide, since a page that a region only partly covers is very slow.
enum { ARRAYS = 4, GRANULE = 1024, WINDOW = 2048, STEP = GRANULE + WINDOW, MAX_SHIFT = 20 };

// Wild floats have fractions and infinities. The last two kinds also have NaNs, for a loop that
// treats those like a very low or a very high number.
enum { INTEGERS, WHOLE_FLOATS, WILD_FLOATS, NAN_AS_LOW, NAN_AS_HIGH };

typedef struct {
    uint8_t size, contents;
    int16_t per_round, extra; // the loop uses per_round * n + extra elements
} Shape;

typedef struct {
    uint64_t (*run)(void *const *arrays, int n, uint32_t p, uint32_t q);
    Shape shapes[ARRAYS]; // two outputs, then two inputs
    int8_t overlaps;      // the array that the first may overlap, or 0
} Case;

static uint32_t state, hash;
static int16_t haystack[96];

static uint32_t next_random(void) {
    state = state * 1664525 + 1013904223;
    return state ^ state >> 15;
}

// Now and then an extreme or a small number, so that sums saturate and comparisons tie.
static uint32_t next_value(unsigned size) {
    uint32_t choice = next_random() >> 8, top = 1U << (8 * size - 1);
    const uint32_t special[] = {top, top - 1, 0, ~0U, top + 1, choice >> 8 & 7};
    return choice % 16 < 6 ? special[choice % 16] : next_random();
}

typedef union {
    float number;
    uint32_t bits;
} FloatBits;

static float next_float(uint32_t random, int contents) {
    if (contents == WHOLE_FLOATS)
        return (float)((int)(random >> 4 & 31) - 15);
    if (random % 16 > 3)
        return (float)((int)(random >> 4 & 2047) - 1024) / 8;
    const uint32_t sign = 1U << 31;
#ifdef __FAST_MATH__
    const uint32_t far = 0x50000000, not_a_number = contents == NAN_AS_LOW ? far | sign : far;
#else
    const uint32_t far = 0x7f800000, not_a_number = contents == WILD_FLOATS ? far : 0x7fc00000;
#endif
    const uint32_t special[] = {sign, far, far | sign, not_a_number};
    return (FloatBits){.bits = special[random % 4]}.number;
}

static void fill(uint8_t *at, Shape shape, int count) {
    for (volatile int i = 0; i < count; i++) {
        uint32_t bits = next_value(shape.contents == INTEGERS ? shape.size : 4);
        if (shape.contents == INTEGERS)
            memcpy(at + i * shape.size, &bits, shape.size);
        else if (shape.size == sizeof(float))
            ((float *)at)[i] = next_float(bits, shape.contents);
        else
            ((Half *)at)[i] = next_float(bits, shape.contents);
    }
}

static void absorb_bytes(const volatile uint8_t *at, int count) {
    for (int i = 0; i < count; i++)
        hash = (hash ^ at[i]) * 16777619;
}

static void absorb(const void *at, Shape shape, int count) {
    if (shape.contents == INTEGERS) {
        absorb_bytes(at, count * shape.size);
        return;
    }
    for (volatile int i = 0; i < count; i++) {
        FloatBits x = {shape.size == sizeof(float) ? ((float *)at)[i] : ((Half *)at)[i]};
        // The sign of a zero is free under -ffast-math.
        hash = (hash ^ (x.bits << 1 ? x.bits ^ x.bits >> 16 : 0)) * 16777619;
    }
}

#ifdef ON_HEAP
static void fence(void) {}
static uint8_t *take(int index, int size, int at_end) {
    return malloc(size);
}
static void give_back(void *buffer) {
    free(buffer);
}
#else
static _Alignas(GRANULE) uint8_t arena[ARRAYS * STEP + GRANULE];

static uint8_t *take(int index, int size, int at_end) {
    return arena + GRANULE + index * STEP + (at_end ? WINDOW - size : 0);
}

static void give_back(void *buffer) {}

static void fence(void) {
    volatile uint32_t *mpu = (volatile uint32_t *)0xE000ED90;
    mpu[1] = 0;
    mpu[12] = 0x44; // normal memory
    for (uint32_t region = 0; region < 2 * (ARRAYS + 1); region++) {
        uint32_t start = (uintptr_t)arena + region / 2 * STEP;
        mpu[2] = region;
        mpu[3] = start;
        mpu[4] = (start + GRANULE - 32) | 1;
    }
    mpu[1] = 5; // on, with the default map elsewhere
}
#endif

// A skewed layout starts some arrays a few elements late, so that they may not be aligned to a
// word.
typedef enum { AT_START, AT_END, SKEWED } Layout;

// `shift` is how many elements the first output lies beyond the array that it overlaps.
static void run_once(const Case *test, int n, Layout layout, int overlap, int shift) {
    void *arrays[ARRAYS], *buffers[ARRAYS];
    int counts[ARRAYS];
    for (int i = 0; i < ARRAYS; i++) {
        Shape shape = test->shapes[i];
        counts[i] = n > 0 || shape.per_round == 0 ? shape.per_round * n + shape.extra : 0;
        int is_shared = overlap && i == overlap;
        int skew = layout == SKEWED && next_random() >> 8 & 1 ? (1 + n % 3) * shape.size : 0;
        buffers[i] = take(i, is_shared ? WINDOW : skew + counts[i] * shape.size, layout == AT_END);
        arrays[i] = (uint8_t *)buffers[i] + (is_shared ? 4 * MAX_SHIFT : skew);
    }
    if (overlap)
        arrays[0] = (uint8_t *)arrays[overlap] + shift * test->shapes[0].size;
    for (int i = 0; i < ARRAYS; i++)
        fill(arrays[i], test->shapes[i], counts[i]);
    uint32_t p = next_value(1U << next_random() % 3), q = next_value(1U << next_random() % 3);
    uint64_t result = test->run(arrays, n, p, q);
    absorb_bytes((uint8_t *)&result, sizeof result);
    absorb(arrays[0], test->shapes[0], counts[0]);
    absorb(arrays[1], test->shapes[1], counts[1]);
    for (int i = 0; i < ARRAYS; i++)
        give_back(buffers[i]);
}

static void run_cases(const Case *cases, int count) {
    static const int8_t counts[] = {-1, 0,  1,  2,  3,  4,  5,  7,  8, 9,
                                    15, 16, 17, 23, 32, 33, 50, 64, 99};
    static const int8_t shifts[] = {0, 1, -1, 2, 3, -3, 4, 5, 7, 8, 15, 16, -16, 17, MAX_SHIFT};
    fence();
    fill((uint8_t *)haystack, (Shape){2}, 96);
    for (int i = 0; i < count; i++) {
        state = hash = 1;
        for (volatile unsigned j = 0; j < 2 * sizeof counts; j++)
            run_once(&cases[i], counts[j / 2], j % 2 ? AT_END : AT_START, 0, 0);
        for (volatile int n = 34; n < 37; n++)
            run_once(&cases[i], n, SKEWED, 0, 0);
        // Floats that feed themselves would grow until their rounding showed.
        for (volatile unsigned j = 0; cases[i].overlaps && j < sizeof shifts; j++)
            if (cases[i].shapes[0].contents == INTEGERS)
                run_once(&cases[i], j % 2 ? 21 : 37, AT_START, cases[i].overlaps, shifts[j]);
        printf("loop_%d %08lx\n", i, (unsigned long)hash);
    }
}
