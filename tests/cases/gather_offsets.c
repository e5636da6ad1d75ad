// Strided and indexed accesses. A gather's offsets are unsigned and as narrow as its lanes,
// so 8- and 16-bit lanes cannot hold large or negative ones, and the index is scaled by the
// size in memory, not the size of the lane.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
enum { SIZE = 90000, MIDDLE = SIZE / 2, MAX_COUNT = 35 };
static uint8_t bytes[SIZE], bytes_out[MAX_COUNT];
static uint16_t halves[SIZE], halves_out[MAX_COUNT];
static uint32_t words[5 * MAX_COUNT], words_out[MAX_COUNT];
static int8_t picks[MAX_COUNT];
static volatile int length, stride;

NOINLINE void add_every_fifth(uint32_t *out, const uint32_t *in, int n) {
    for (int i = 0; i < n; i++)
        out[i] += in[5 * i];
}

NOINLINE void byte_column(uint8_t *restrict out, const uint8_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[19 * i];
}

NOINLINE void half_column(uint16_t *restrict out, const uint16_t *restrict in, int step, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[step * i];
}

NOINLINE void signed_lookup(uint8_t *restrict out, const uint8_t *restrict table,
                            const int8_t *restrict index, int n) {
    for (int i = 0; i < n; i++)
        out[i] = table[index[i]];
}

/* Several lanes of one vector hit the same counter. */
NOINLINE void histogram(uint32_t *restrict counts, const int8_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        counts[in[i] & 1]++;
}

#define EXPECT(array, expected, code)                                                              \
    for (volatile int i = 0; i < n; i++)                                                           \
        if (array[i] != (expected))                                                                \
    return code

int main(void) {
    static const int steps[] = {0, 3, -1, -1200, 2500, 9500};

    for (volatile uint32_t i = 0; i < SIZE; i++) {
        bytes[i] = (uint8_t)(i * 2654435761u >> 24);
        halves[i] = (uint16_t)(i * 2654435761u >> 16);
    }
    for (volatile int i = 0; i < 5 * MAX_COUNT; i++)
        words[i] = 1000 + i * i;
    for (volatile int i = 0; i < MAX_COUNT; i++)
        picks[i] = (int8_t)(i * 53 % 256 - 128);
    for (int n = 0; n <= MAX_COUNT; n++) {
        length = n;
        for (volatile int i = 0; i < n; i++)
            words_out[i] = i;
        add_every_fifth(words_out, words, length);
        EXPECT(words_out, i + words[5 * i], 1);
        byte_column(bytes_out, bytes, length);
        EXPECT(bytes_out, bytes[19 * i], 2);
        for (int s = 0; s < 6; s++) {
            const uint16_t *start = steps[s] < 0 ? halves + MIDDLE : halves;
            if (steps[s] * (n - 1) >= SIZE)
                continue;
            stride = steps[s];
            half_column(halves_out, start, stride, length);
            EXPECT(halves_out, start[stride * i], 3);
        }
        signed_lookup(bytes_out, bytes + MIDDLE, picks, length);
        EXPECT(bytes_out, bytes[MIDDLE + picks[i]], 4);
        words_out[0] = words_out[1] = 0;
        histogram(words_out, picks, length);
        if (words_out[0] != (uint32_t)(n + 1) / 2 || words_out[1] != (uint32_t)n / 2)
            return 5;
    }
    return 0;
}
