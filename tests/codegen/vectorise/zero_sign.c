// The first of +0 and -0 wins an extreme, even if only something made from it leaves the loop.
// RUN: mcc -O2 --explain -c -o %t.o %s 2>&1 | grep 'remark: vectorised' | count 2
// RUN: mcc run -O2 %s
#include <math.h>

float falling[8] = {-1, -0.0F, -1, -1, 0.0F, -1, -1, -1};
float rising[8] = {1, 0.0F, 1, 1, -0.0F, 1, 1, 1};

__attribute__((noinline)) float twice_the_most(const float *x, int n, float most) {
    float twice = 0;
    for (int i = 0; i < n; i++) {
        if (x[i] > most)
            most = x[i];
        twice = most * 2;
    }
    return twice;
}

__attribute__((noinline)) int least_is_negative(const float *x, int n, float least) {
    int is_negative = 0;
    for (int i = 0; i < n; i++) {
        least = x[i] < least ? x[i] : least;
        is_negative = signbit(least);
    }
    return is_negative;
}

int main(void) {
    return !signbit(twice_the_most(falling, 8, -5)) || least_is_negative(rising, 8, 5);
}
