// A load that runs ahead of its condition may break the aliasing rules where its value is unused.
// If it then serves a later load too, it must keep its place among the stores.
// RUN: mcc run -O1 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include "Inputs/expect.h"

static union {
    int whole;
    float real;
} cell;
static int total;

static inline int whole_if(const int *place, int wanted) {
    return wanted ? *place : 0;
}

static inline float real_at(const float *place) {
    return *place;
}

__attribute__((noipa)) float by_type(float *real, int is_whole, float x) {
    *real = x * x + 1;
    float first = whole_if(&cell.whole, is_whole);
    return first + real_at(&cell.real);
}

static inline int put(int *restrict place, int reads_total, int x) {
    *place = x * x * x;
    return reads_total ? total : 0;
}

__attribute__((noipa)) int by_restrict(int *place, int reads_total, int x) {
    int first = put(place, reads_total, x);
    return first + total;
}

__attribute__((noipa)) void before_a_loop(int *place, int reads_total, int x, int *out) {
    int first = put(place, reads_total, x);
    for (int i = 0; i < 64; i++)
        out[i] = total + first;
}

typedef int __attribute__((may_alias)) Bits;

static union {
    int whole[65];
    float real[65];
} cells;

__attribute__((noipa)) void within_a_loop(float *out, const short *is_whole) {
    const int *whole = cells.whole;
    const Bits *bits = (const Bits *)cells.real;
    for (int i = 0; i < 64; i++) {
        int first = is_whole[i] ? whole[i & 63] : 0;
        out[i] = (float)((*bits++ >> 23) + first + 1);
    }
}

int main(void) {
    static int out[64];
    static const short never[64];
    before_a_loop(&total, 0, 2, out);
    EXPECT(out[5] == 8);
    within_a_loop(cells.real + 1, never);
    EXPECT(cells.real[1] == 1 && cells.real[2] == 128 && cells.real[3] == 135);
    EXPECT(by_type(&cell.real, 0, 7) == 50);
    EXPECT(by_restrict(&total, 0, 3) == 27);
    return 0;
}
