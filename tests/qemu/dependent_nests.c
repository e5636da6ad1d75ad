// Nests in which each outer round reads what the one before stored.
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

static __attribute__((noinline, pure)) int at(const int *x, int i) {
    return x[i];
}

NOINLINE void reads_by_call(int *x, const int *restrict h, int n, int taps) {
    for (int i = 0; i < n; i++) {
        int sum = 1;
        for (int k = 0; k < taps; k++)
            sum += h[k] * at(x, i + k);
        x[i + 1] = sum;
    }
}

#define FILTER(name, T)                                                                            \
    NOINLINE void name(T *y, const T *x, const T *restrict h, int n, int taps) {                   \
        for (int i = 0; i < n; i++) {                                                              \
            T sum = x[i] + 1;                                                                      \
            for (int k = 0; k < taps; k++)                                                         \
                sum += h[k] * x[i + k];                                                            \
            y[i] = sum;                                                                            \
        }                                                                                          \
    }
FILTER(filter_ints, int)
FILTER(filter_floats, float)

int main(void) {
    int chain[20] = {0}, one[] = {1, 0, 0};
    reads_by_call(chain, one, 16, 3);
    EXPECT(chain[16] == 16);
    // The inner loop is skipped, and its count must not shrink the overlap test.
    for (int taps = -40; taps <= 0; taps++) {
        int ints[17] = {0};
        float floats[17] = {0};
        filter_ints(ints + 1, ints, 0, 16, taps);
        filter_floats(floats + 1, floats, 0, 16, taps);
        EXPECT(ints[16] == 16 && floats[16] == 16);
    }
    return 0;
}
