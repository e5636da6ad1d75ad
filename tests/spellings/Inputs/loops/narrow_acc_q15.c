#include "bench/loops/narrow_acc_q15.c"
#include "spelling.h"

#define ROUND(x, bits) ((((x) >> ((bits)-1)) + 1) >> 1)

static inline int16_t saturate(int32_t v) {
    return v != (int16_t)v ? (v < 0 ? INT16_MIN : INT16_MAX) : v;
}

void first(int16_t *out, const int32_t *acc, size_t n) {
    for (const int32_t *end = acc + n; acc < end; acc++)
        *out++ = saturate((*acc + 128) >> 8);
}

void second(int16_t *out, const int32_t *acc, size_t n) {
    for (unsigned i = 0; i < n; i++) {
        int32_t v = ROUND(acc[i], GUARD_BITS);
        out[i] = MIN(MAX(v, INT16_MIN), INT16_MAX);
    }
}

// It divides, which rounds towards zero.
void near_miss(int16_t *out, const int32_t *acc, size_t n) {
    for (size_t i = 0; i < n; i++)
        out[i] = saturate((acc[i] + 128) / 256);
}
