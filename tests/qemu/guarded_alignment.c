// A load that is aligned only when its guard holds must not run without that guard.
// RUN: mcc run -O2 %s
#include <stdint.h>

#include "Inputs/expect.h"

typedef struct __attribute__((packed)) {
    float value;
} Packed;

_Alignas(8) uint8_t bytes[80];

NOINLINE float chosen(unsigned at) {
    const float *p = (const float *)(bytes + (at & 63));
    return at % 4 == 0 ? *p : 1;
}

NOINLINE float in_loop(unsigned at, int n) {
    const float *p = (const float *)(bytes + (at & 63));
    float sum = 1;
    for (int i = 0; i < n; i++) {
        if (((at | i) & 3) == 0)
            sum += *p;
        else
            sum *= 4.0f / (i + 1);
    }
    return sum;
}

NOINLINE float either_way(const void *p) {
    return 3 * ((uintptr_t)p % 4 == 0 ? *(const float *)p : ((const Packed *)p)->value);
}

int main(void) {
    EXPECT(chosen(1) == 1);
    EXPECT(in_loop(1, 2) == 8);
    EXPECT(either_way(bytes + 1) == 0);
    return 0;
}
