#include "bench/loops/offset_q7.c"
#include "spelling.h"

void first(const int8_t *in, int8_t offset, int8_t *out, uint16_t len) {
    while (len--) {
        int v = *in++ + offset;
        if (v < INT8_MIN)
            v = INT8_MIN;
        if (v > INT8_MAX)
            v = INT8_MAX;
        *out++ = v;
    }
}

void second(const int8_t *in, int8_t offset, int8_t *out, uint16_t len) {
    for (size_t i = 0; i < len; i++)
        out[i] = MIN(127, MAX(-128, offset + in[i]));
}

// The sum wraps before the clamp.
void near_miss(const int8_t *in, int8_t offset, int8_t *out, uint16_t len) {
    for (uint16_t i = 0; i < len; i++) {
        int8_t v = in[i] + offset;
        out[i] = MIN(127, MAX(-127, v));
    }
}
