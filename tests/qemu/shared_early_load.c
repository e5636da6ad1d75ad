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

int main(void) {
    EXPECT(by_type(&cell.real, 0, 7) == 50);
    EXPECT(by_restrict(&total, 0, 3) == 27);
    return 0;
}
