#include "bench/loops/clip_f32.c"
#include "spelling.h"

static inline float limit(float x, float lo, float hi) {
    if (x > hi)
        return hi;
    if (x < lo)
        return lo;
    return x;
}

void first(const float *src, float *dst, float low, float high, size_t count) {
    while (count--) {
        float x = *src++;
        *dst++ = x > high ? high : x < low ? low : x;
    }
}

void second(const float *src, float *dst, float low, float high, size_t count) {
    for (unsigned i = 0; i != count; ++i)
        dst[i] = limit(src[i], low, high);
}

// A sample that is too high takes the other bound.
void near_miss(const float *src, float *dst, float low, float high, size_t count) {
    for (size_t i = 0; i < count; i++)
        dst[i] = src[i] > high ? low : src[i] < low ? low : src[i];
}
