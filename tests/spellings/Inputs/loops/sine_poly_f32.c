#include "bench/loops/sine_poly_f32.c"
#include "spelling.h"

static const float terms[] = {1.0f, -1.0f / 6, 1.0f / 120, -1.0f / 5040};

static inline float sine(float x) {
    float square = x * x, p = -1.0f / 5040;
    p = p * square + 1.0f / 120;
    p = p * square - 1.0f / 6;
    p = p * square + 1;
    return p * x;
}

void first(const float *angle, float *result, uint32_t count) {
    while (count--)
        *result++ = sine(*angle++);
}

void second(const float *angle, float *result, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        float x = angle[i], p = terms[3];
        for (int k = 2; k >= 0; k--)
            p = p * (x * x) + terms[k];
        result[i] = p * x;
    }
}

// The angle is read again after a store that may change it.
void near_miss(const float *angle, float *result, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        result[i] = sine(angle[i]);
        result[i] *= angle[i];
    }
}
