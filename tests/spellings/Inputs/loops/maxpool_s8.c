#include "bench/loops/maxpool_s8.c"
#include "spelling.h"

static inline int larger(int a, int b) {
    return a < b ? b : a;
}

void first(const int8_t *top, const int8_t *bottom, int8_t *out, int out_width, int channels) {
    for (int x = 0; x < out_width; x++)
        for (int c = 0; c < channels; c++) {
            int i = 2 * x * channels + c;
            int8_t best = top[i];
            if (top[i + channels] > best)
                best = top[i + channels];
            if (bottom[i] > best)
                best = bottom[i];
            if (bottom[i + channels] > best)
                best = bottom[i + channels];
            out[x * channels + c] = best;
        }
}

void second(const int8_t *top, const int8_t *bottom, int8_t *out, int out_width, int channels) {
    for (; out_width > 0; out_width--, top += channels, bottom += channels)
        for (int c = channels; c > 0; c--, top++, bottom++)
            *out++ = larger(larger(*top, *bottom), larger(top[channels], bottom[channels]));
}

// One of the four is unsigned.
void near_miss(const int8_t *top, const int8_t *bottom, int8_t *out, int out_width, int channels) {
    for (; out_width > 0; out_width--, top += channels, bottom += channels)
        for (int c = channels; c > 0; c--, top++, bottom++)
            *out++ =
                larger(larger(*top, (uint8_t)*bottom), larger(top[channels], bottom[channels]));
}
