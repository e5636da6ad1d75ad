// Float samples to 16-bit PCM.
#include <stdint.h>

void f32_to_pcm16(const float *in, int16_t *pcm, int samples) {
    for (int i = 0; i < samples; i++) {
        int32_t v = (int32_t)(in[i] * 32768.0f);
        pcm[i] = (int16_t)(v < -32768 ? -32768 : v > 32767 ? 32767 : v);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t peak = bench_pick(1, 1, 3);
    float *in = IN_RANGE(float, n, -peak, peak);
    int16_t *pcm = OUT(int16_t, n);
    TIMED(f32_to_pcm16(in, pcm, n));
}
#endif
