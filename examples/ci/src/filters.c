#include "audio.h"

static int16_t saturate(int32_t value) {
    return (int16_t)(value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : value);
}

void audio_scale(int16_t *samples, unsigned count, int16_t gain) {
    for (unsigned i = 0; i < count; i++)
        samples[i] = saturate(samples[i] * gain >> 15);
}

void audio_echo(int16_t *restrict samples, int16_t *restrict echo, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        echo[i] = samples[i] = saturate(samples[i] + (echo[i] >> 1));
}

int32_t audio_peak(const int16_t *samples, unsigned count) {
    int32_t peak = 0;
    for (unsigned i = 0; i < count; i++) {
        int32_t size = samples[i] < 0 ? -samples[i] : samples[i];
        peak = size > peak ? size : peak;
    }
    return peak;
}
