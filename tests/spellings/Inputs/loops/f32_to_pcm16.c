#include "bench/loops/f32_to_pcm16.c"
#include "spelling.h"

void first(const float *in, int16_t *pcm, int samples) {
    while (samples-- > 0) {
        long v = *in++ * 32768;
        if (v > INT16_MAX)
            v = INT16_MAX;
        if (v < INT16_MIN)
            v = INT16_MIN;
        *pcm++ = v;
    }
}

void second(const float *in, int16_t *pcm, int samples) {
    for (int i = 0; i < samples; i++) {
        float v = in[i] * 32768.0f;
        pcm[i] = (int16_t)MAX(MIN(v, 32767.0f), -32768.0f);
    }
}

// The clamp is one too high, and wraps.
void near_miss(const float *in, int16_t *pcm, int samples) {
    for (int i = 0; i < samples; i++) {
        int32_t v = in[i] * 32768.0f;
        pcm[i] = (int16_t)MAX(MIN(v, 32768), -32768);
    }
}
