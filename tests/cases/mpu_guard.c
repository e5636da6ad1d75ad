// Every array touches memory that faults, first at its start and then at its end, so reading
// or writing one element too many stops the program. Armv8-M has no "no access" permission,
// but an address covered by two enabled regions always faults. QEMU applies MPU writes at
// once; on a board, add DSB and ISB after enabling it.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
#define MPU_TYPE (*(volatile uint32_t *)0xE000ED90)
#define MPU_CTRL (*(volatile uint32_t *)0xE000ED94)
#define MPU_RNR (*(volatile uint32_t *)0xE000ED98)
#define MPU_RBAR (*(volatile uint32_t *)0xE000ED9C)
#define MPU_RLAR (*(volatile uint32_t *)0xE000EDA0)
#define MPU_MAIR0 (*(volatile uint32_t *)0xE000EDC0)

enum { GRANULE = 32, GUARD = 64, WINDOW = 256, STEP = GUARD + WINDOW, MAX_COUNT = 37 };
static int16_t arena[(2 * STEP + GUARD + GRANULE) / 2];
static char *volatile windows[2];
static volatile int length, flush_with_end;

NOINLINE void scale(int16_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (int16_t)(in[i] * 3);
}

NOINLINE void reverse(int16_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[n - 1 - i];
}

/* Reads 2n - 1 elements: a de-interleaving load would also take the missing last one. */
NOINLINE void evens(int16_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[2 * i];
}

NOINLINE void pair_sums(int16_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (int16_t)(in[2 * i] + in[2 * i + 1]);
}

/* The input has only `valid` elements: the load must stay under its condition. */
NOINLINE void pad(int16_t *restrict out, const int16_t *restrict in, int n, int valid) {
    for (int i = 0; i < n; i++)
        out[i] = i < valid ? in[i] : -1;
}

/* The first round must not read in[-1]. */
NOINLINE void deltas(int16_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (int16_t)(i > 0 ? in[i] - in[i - 1] : in[i]);
}

NOINLINE void narrow(uint8_t *restrict out, const int16_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (uint8_t)(in[i] >> 1);
}

/* The bound overstates the array; only the match ends the walk in time. */
NOINLINE int find(const int16_t *in, int bound, int16_t key) {
    for (int i = 0; i < bound; i++)
        if (in[i] == key)
            return i;
    return -1;
}

static int value(int i) {
    return 7 * i + 11;
}

static void *place(int window, int bytes) {
    return windows[window] + (flush_with_end ? WINDOW - bytes : 0);
}

static const int16_t *input(int count) {
    int16_t *in = place(0, 2 * count);
    for (volatile int i = 0; i < count; i++)
        in[i] = (int16_t)value(i);
    return in;
}

#define EXPECT(array, expected, code)                                                              \
    for (volatile int i = 0; i < n; i++)                                                           \
        if (array[i] != (expected))                                                                \
    return code

static int check(int n) {
    int16_t *out = place(1, 2 * n);
    uint8_t *bytes = place(1, n);

    length = n;
    scale(out, input(n), length);
    EXPECT(out, 3 * value(i), 1);
    reverse(out, input(n), length);
    EXPECT(out, value(n - 1 - i), 2);
    evens(out, input(n ? 2 * n - 1 : 0), length);
    EXPECT(out, value(2 * i), 3);
    pair_sums(out, input(2 * n), length);
    EXPECT(out, value(2 * i) + value(2 * i + 1), 4);
    pad(out, input(n / 2), length, length / 2);
    EXPECT(out, i < n / 2 ? value(i) : -1, 5);
    deltas(out, input(n), length);
    EXPECT(out, i ? 7 : 11, 6);
    narrow(bytes, input(n), length);
    EXPECT(bytes, value(i) >> 1, 7);
    if (n > 0 && find(input(n), length + 100, (int16_t)value(n - 1)) != n - 1)
        return 8;
    return 0;
}

int main(void) {
    char *base = (char *)arena + (-(uintptr_t)arena & (GRANULE - 1));
    int failure = 0;

    if ((MPU_TYPE >> 8 & 0xff) < 6)
        return 20;
    windows[0] = base + GUARD;
    windows[1] = base + STEP + GUARD;
    MPU_MAIR0 = 0x44; /* normal memory, uncached */
    for (int region = 0; region < 6; region++) {
        uint32_t start = (uintptr_t)base + region / 2 * STEP;
        MPU_RNR = region;
        MPU_RBAR = start;
        MPU_RLAR = (start + GUARD - GRANULE) | 1;
    }
    MPU_CTRL = 5; /* enabled, with the default map everywhere else */
    for (flush_with_end = 0; flush_with_end < 2; flush_with_end++)
        for (int n = 0; n <= MAX_COUNT && !failure; n++)
            failure = check(n);
    MPU_CTRL = 0;
    return failure;
}
