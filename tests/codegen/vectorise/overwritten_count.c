// A loop ends when it overwrites its own count, or stays put when it overwrites its stride, however
// large that was at first.
// RUN: mcc -O2 --explain -c -o %t.o %s 2>&1 | grep 'remark: vectorised' | count 13
// RUN: mcc run -O2 %s
#include <stdint.h>
#include <string.h>

__attribute__((noinline)) void words(uint32_t *d, const uint32_t *count) {
    for (uint32_t i = 0; i < *count; i++)
        d[i] = i & 1;
}

__attribute__((noinline)) void bytes(uint8_t *d, const uint32_t *count) {
    for (uint32_t i = 0; i < *count; i++)
        d[i] = (uint8_t)(i >> 7);
}

__attribute__((noinline)) void strided(uint32_t *d, const uint32_t *restrict x,
                                       const uint32_t *stride, uint32_t n) {
    for (uint32_t i = 0; i < n; i++)
        d[i * *stride] = x[i] / 3 + x[i] / 7;
}

// But for their stores, these three would never end.
__attribute__((noinline)) void inclusive(uint32_t *d, const uint32_t *last) {
    for (uint32_t i = 0; i <= *last; i++)
        d[i] = 12;
}

__attribute__((noinline)) void by_fours(uint32_t *d, const uint32_t *limit) {
    for (uint32_t i = 0; i < *limit; i += 4)
        d[i / 4] = 56;
}

__attribute__((noinline)) void until_equal(int *d, const int *limit) {
    for (int i = 0; i != *limit; i += 2)
        d[i] = 12;
}

// These would wrap round, or overflow, and so seem at first to have few rounds.
__attribute__((noinline)) void from_the_top(uint32_t *d, const uint32_t *last, uint32_t i) {
    for (; i <= *last; i++)
        *d++ = 12;
}

__attribute__((noinline)) void over_by_fours(uint32_t *d, const uint32_t *limit, uint32_t i) {
    for (; i < *limit; i += 4)
        *d++ = 40;
}

__attribute__((noinline)) void over_by_threes(uint32_t *d, const uint32_t *limit, uint32_t i) {
    for (; i < *limit; i += 3)
        *d++ = 30;
}

__attribute__((noinline)) void narrow(uint32_t *d, const uint32_t *limit, uint8_t i) {
    for (; i < *limit; i++)
        *d++ = 12;
}

__attribute__((noinline)) void unguarded(int *d, const int *last, int i) {
    do
        *d++ = 12;
    while (++i <= *last);
}

__attribute__((noinline)) void backwards(int *d, const int *limit, int step) {
    for (int i = 0; i < *limit; i += step)
        *d++ = -13;
}

// The limit reaches the test a round after it is loaded.
__attribute__((noinline)) void a_round_late(uint32_t *d, const uint32_t *count) {
    uint32_t i = 0, known = *count, before;
    do {
        d[i] = 12;
        before = known;
        known = *count;
    } while (++i < before);
}

uint32_t row[32];

static uint32_t *limit_at(int place, uint32_t limit) {
    memset(row, 0, sizeof row);
    row[place] = limit;
    return &row[place];
}

static int filled(void) {
    int count = 0;
#pragma GCC novector
    while (count < 32 && row[count] == row[0])
        count++;
    return count;
}

static int wrapping_goes_wrong(void) {
    from_the_top(row, limit_at(10, UINT32_MAX), -4U);
    int wrong = filled() != 17;
    over_by_fours(row, limit_at(10, UINT32_MAX), -16U);
    wrong |= filled() != 14;
    over_by_threes(row, limit_at(10, UINT32_MAX), -12U);
    wrong |= filled() != 14;
    narrow(row, limit_at(20, 257), 250);
    wrong |= filled() != 21;
    unguarded((int *)row, (int *)limit_at(10, INT32_MAX), 0);
    wrong |= filled() != 13;
    backwards((int *)row, (int *)limit_at(10, 3), -1);
    wrong |= filled() != 11;
    a_round_late(row, limit_at(4, 1U << 30));
    return wrong | (filled() != 12);
}

uint32_t endless[3][16] = {{[4] = UINT32_MAX}, {[4] = UINT32_MAX}, {[8] = 3}};
uint32_t memory[32], zeros[65537], pool[1 << 15];

int main(void) {
    inclusive(endless[0], &endless[0][4]);
    by_fours(endless[1], &endless[1][4]);
    until_equal((int *)endless[2], (int *)&endless[2][8]);
    if (endless[0][12] != 12 || endless[1][13] != 56 || endless[2][10] != 12)
        return 1;
    if (wrapping_goes_wrong())
        return 2;
    memory[9] = 7;
    memory[4] = 1U << 30;
    words(memory, &memory[4]);
    memory[4] = UINT32_MAX;
    bytes((uint8_t *)memory, &memory[4]);
    // All rounds but the last would cover just 2^32 bytes.
    pool[0] = 9;
    pool[1 << 14] = 1 << 14;
    zeros[65536] = 21;
    strided(pool, zeros, &pool[1 << 14], 65537);
    return memory[4] != 0 || memory[9] != 7 || pool[0] != 10;
}
