#include "bench/loops/fft_stage_f32.c"
#include "spelling.h"

static inline void butterfly(float *ar, float *ai, float *br, float *bi, float wr, float wi) {
    float tr = *br * wr - *bi * wi, ti = *br * wi + *bi * wr, ur = *ar, ui = *ai;
    *ar = ur + tr;
    *ai = ui + ti;
    *br = ur - tr;
    *bi = ui - ti;
}

void first(float *restrict re, float *restrict im, const float *restrict tw_re,
           const float *restrict tw_im, int points, int half) {
    for (int base = 0; base < points; base += half << 1)
        for (int i = base; i < base + half; i++)
            butterfly(&re[i], &im[i], &re[i + half], &im[i + half], tw_re[i - base],
                      tw_im[i - base]);
}

void second(float *restrict re, float *restrict im, const float *restrict tw_re,
            const float *restrict tw_im, int points, int half) {
    for (float *end = re + points; re < end; re += half, im += half) {
        const float *c = tw_re, *s = tw_im;
        for (int k = half; k > 0; k--, re++, im++, c++, s++) {
            float tr = re[half] * *c - im[half] * *s, ti = re[half] * *s + im[half] * *c;
            re[half] = *re - tr;
            im[half] = *im - ti;
            *re += tr;
            *im += ti;
        }
    }
}

// The halves share an element.
void near_miss(float *restrict re, float *restrict im, const float *restrict tw_re,
               const float *restrict tw_im, int points, int half) {
    for (int base = 0; base < points; base += 2 * half)
        for (int k = 0; k < half; k++) {
            int top = base + k, bottom = top + half - 1;
            butterfly(re + top, im + top, re + bottom, im + bottom, tw_re[k], tw_im[k]);
        }
}
