// A loop that was unrolled by hand becomes one tail-predicated loop, and its remainder goes.
// RUN: mcc -O2 -ffast-math -S -o - %s | FileCheck %s
// RUN: mcc -Os -ffast-math -g -S -o - %s | FileCheck %s --check-prefix=SIZE
#include <stdint.h>

// CHECK-LABEL: blocks_and_rest:
// CHECK: wlstp.16
// CHECK: vmlaldava.s16
// CHECK-NEXT: letp
// CHECK-NOT: ldr
// SIZE-LABEL: blocks_and_rest:
// SIZE: mlal
// SIZE-NOT: mlal
int64_t blocks_and_rest(const int16_t *a, const int16_t *b, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t blocks = count >> 2; blocks > 0; blocks--) {
        sum += (int64_t)*a++ * *b++;
        sum += (int64_t)*a++ * *b++;
        sum += (int64_t)*a++ * *b++;
        sum += (int64_t)*a++ * *b++;
    }
    for (uint32_t rest = count % 4; rest > 0; rest--)
        sum += (int64_t)*a++ * *b++;
    return sum;
}

// CHECK-LABEL: two_sums:
// CHECK: vfma.f32
// CHECK: letp
// CHECK-NOT: vfma
// SIZE-LABEL: two_sums:
float two_sums(const float *x, int count) {
    float even = 0, odd = 0;
    int i = 0;
    for (; i + 1 < count; i += 2) {
        even += x[i] * x[i];
        odd += x[i + 1] * x[i + 1];
    }
    if (i < count)
        even += x[i] * x[i];
    return even + odd;
}

// Both loads come before both stores, so the old loop stays for buffers that overlap.
// CHECK-LABEL: loads_first:
// CHECK: letp
// CHECK: strh
// CHECK: strh
// SIZE-LABEL: loads_first:
// SIZE-COUNT-3: strh
// SIZE-NOT: strh
void loads_first(int16_t *to, const int16_t *from, unsigned count) {
    for (; count >= 2; count -= 2, from += 2, to += 2) {
        int16_t first = from[0], second = from[1];
        to[0] = (int16_t)(first * 3);
        to[1] = (int16_t)(second * 3);
    }
    if (count)
        *to = (int16_t)(*from * 3);
}

// No vector divides, so the copies stay unless size is the aim.
// CHECK-LABEL: stays_scalar:
// CHECK-COUNT-3: sdiv
// SIZE-LABEL: stays_scalar:
// SIZE: sdiv
// SIZE-NOT: sdiv
void stays_scalar(int *x, int dividend, unsigned count) {
    for (; count >= 2; count -= 2, x += 2) {
        x[0] = dividend / x[0];
        x[1] = dividend / x[1];
    }
    if (count)
        *x = dividend / *x;
}
