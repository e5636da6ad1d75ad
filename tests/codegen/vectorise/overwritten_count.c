// A loop ends when it overwrites its own count, or stays put when it overwrites its stride, however
// large that was at first.
// RUN: mcc -O2 --explain -c -o %t.o %s 2>&1 | grep 'remark: vectorised' | count 6
// RUN: mcc run -O2 %s
#include <stdint.h>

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

uint32_t endless[3][16] = {{[4] = UINT32_MAX}, {[4] = UINT32_MAX}, {[8] = 3}};
uint32_t memory[32], zeros[65537], pool[1 << 15];

int main(void) {
    inclusive(endless[0], &endless[0][4]);
    by_fours(endless[1], &endless[1][4]);
    until_equal((int *)endless[2], (int *)&endless[2][8]);
    if (endless[0][12] != 12 || endless[1][13] != 56 || endless[2][10] != 12)
        return 1;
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
