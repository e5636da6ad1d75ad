#include "bench/loops/deinterleave_s16.c"
#include "spelling.h"

typedef struct {
    int16_t l, r;
} frame;

void first(const int16_t *frames, int16_t *left, int16_t *right, unsigned count) {
    for (size_t i = 0; i < count; i++) {
        left[i] = frames[2 * i];
        right[i] = frames[2 * i + 1];
    }
}

void second(const int16_t *frames, int16_t *left, int16_t *right, unsigned count) {
    const frame *f = (const frame *)frames;
    for (unsigned i = 0; i < count; i++, f++) {
        left[i] = f->l;
        right[i] = f->r;
    }
}

// Both are read before either is written, which shows when they overlap.
void near_miss(const int16_t *frames, int16_t *left, int16_t *right, unsigned count) {
    while (count--) {
        int16_t l = *frames++, r = *frames++;
        *right++ = r;
        *left++ = l;
    }
}
