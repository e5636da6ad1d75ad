#include "bench/loops/fade_q15.c"
#include "spelling.h"

#define Q15_MUL(x, y) ((int16_t)(((int32_t)(x) * (y)) >> 15))

void first(int16_t *samples, int count, int32_t start_gain, int32_t step) {
    for (int32_t gain = start_gain; count > 0; count--, samples++, gain += step)
        *samples = Q15_MUL(*samples, gain);
}

void second(int16_t *samples, int count, int32_t start_gain, int32_t step) {
    for (int i = count - 1; i >= 0; i--)
        samples[i] = samples[i] * (step * i + start_gain) >> 15;
}

// The gain wraps at 16 bits.
void near_miss(int16_t *samples, int count, int32_t start_gain, int32_t step) {
    int16_t gain = start_gain;
    for (int i = 0; i < count; i++, gain += step)
        samples[i] = Q15_MUL(samples[i], gain);
}
