// Gives each channel of a stereo block its own gain.
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int16_t left, right;
} frame;

void pan_q15(frame *frames, size_t count, int16_t left_gain, int16_t right_gain) {
    for (frame *f = frames; f != frames + count; f++) {
        f->left = (int16_t)((f->left * left_gain + 0x4000) >> 15);
        f->right = (int16_t)((f->right * right_gain + 0x4000) >> 15);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    frame *frames = (frame *)OUT(int16_t, 2 * n);
    int16_t left = bench_pick(20000, -32768, 32767), right = bench_pick(9000, -32768, 32767);
    TIMED(pan_q15(frames, n, left, right));
}
#endif
