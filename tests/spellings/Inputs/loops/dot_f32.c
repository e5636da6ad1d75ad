#include "bench/loops/dot_f32.c"
#include "spelling.h"

float first(const float *x, const float *y, size_t n) {
    float sum = 0;
    for (const float *end = x + n; x < end;)
        sum += *x++ * *y++;
    return sum;
}

float second(const float *x, const float *y, size_t n) {
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        s0 += x[i] * y[i];
        s1 += x[i + 1] * y[i + 1];
        s2 += x[i + 2] * y[i + 2];
        s3 += x[i + 3] * y[i + 3];
    }
    for (; i < n; i++)
        s0 += x[i] * y[i];
    return s0 + s1 + s2 + s3;
}

// The sum changes sign each round.
float near_miss(const float *x, const float *y, size_t n) {
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum = x[i] * y[i] - sum;
    return sum;
}
