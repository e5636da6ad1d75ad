// Quantised fully-connected layer with zero points and requantisation.
#include <stdint.h>

typedef struct {
    int32_t input_offset, output_offset;
    int32_t multiplier, shift; // the output scale is multiplier / 2^(31 + shift)
    int32_t act_min, act_max;
} fc_params;

static inline int8_t requantise(int32_t acc, const fc_params *p) {
    int32_t v = (int32_t)(((int64_t)acc * p->multiplier + (1 << 30)) >> 31);

    v = (v + (1 << (p->shift - 1))) >> p->shift;
    v += p->output_offset;
    if (v < p->act_min)
        v = p->act_min;
    if (v > p->act_max)
        v = p->act_max;
    return (int8_t)v;
}

void fully_connected_s8(const fc_params *p, const int8_t *input, const int8_t *weights,
                        const int32_t *bias, int8_t *restrict output, int depth, int units) {
    for (int u = 0; u < units; u++) {
        int32_t acc = bias[u];
        for (int d = 0; d < depth; d++)
            acc += (input[d] + p->input_offset) * weights[u * depth + d];
        output[u] = requantise(acc, p);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int units = bench_pick(12, 0, 9);
    fc_params p = {.act_min = -120, .act_max = 127};
    p.input_offset = bench_pick(128, -127, 128);
    p.output_offset = bench_pick(-5, -128, 127);
    p.multiplier = bench_pick(1395864371, 1 << 30, INT32_MAX);
    p.shift = bench_pick(10, 7, 12);
    int8_t *input = IN(int8_t, n), *weights = IN(int8_t, units * n), *output = OUT(int8_t, units);
    int32_t *bias = IN_RANGE(int32_t, units, -20000, 20000);
    TIMED(fully_connected_s8(&p, input, weights, bias, output, n, units));
}
#endif
