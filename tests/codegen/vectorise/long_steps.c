// A counter may step by any amount, even one that is known only at run time, if it can't wrap.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

LOOP(unsigned_by_three, uint8_t, uint8_t, 3) {
    size_t size = 3 * (size_t)n - (size_t)p % 3;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (size_t i = 0; i < size; i += 3)
        d[i] = a[i] ^ 0x55;
    return 0;
}

LOOP(whole_pixels, uint8_t, uint8_t, 3) {
    size_t size = 3 * (size_t)n - (size_t)p % 3;
    uint32_t total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (size_t i = 0; i + 3 <= size; i += 3)
        total += a[i] * a[i + 2];
    return total;
}

LOOP(down_to_zero, int16_t, int16_t, 3) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (size_t left = 3 * (size_t)n; left != 0; left -= 3, a += 3)
        *d++ = (int16_t)(a[0] + a[2]);
    return 0;
}

LOOP(pointer_by_three, uint8_t, uint8_t, 3) {
    uint32_t total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (const uint8_t *end = a + 3 * n; a + 2 < end; a += 3)
        total += a[1];
    return total;
}

static volatile int32_t opaque;

static int32_t channels_from(int32_t p) {
    opaque = 1 + (p & 7);
    return opaque;
}

LOOP(one_channel, int16_t, int16_t, 4) {
    int channels = channels_from(p), i, total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (i = q & 3; i < 4 * n; i += channels)
        total += a[i];
    return (uint32_t)total + ((uint64_t)i << 32);
}

LOOP(one_channel_downwards, int32_t, int32_t, 4) {
    int channels = channels_from(p);
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 4 * n - 1; i >= 0; i -= channels)
        d[i] = (d[i] >> 2) + (d[i] >> 4);
    return 0;
}

LOOP(narrow_step, int16_t, int16_t, 4) {
    uint8_t channels = (uint8_t)channels_from(p);
    uint32_t total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (size_t i = 0; i < 4 * (size_t)n; i += channels)
        total += (uint32_t)a[i];
    return total;
}

// An unsigned step may stand for a negative one, so this counter does wrap.
LOOP(either_way, int16_t, int16_t, 1) {
    size_t step = (size_t)channels_from(p) * (q & 1 ? 1 : SIZE_MAX);
    uint32_t total = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: not vectorised: the number of rounds
    for (size_t i = (size_t)n / 2; i < (size_t)n; i += step)
        total += (uint32_t)a[i];
    return total;
}
