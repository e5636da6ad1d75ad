#include "bench/loops/fully_connected_s8.c"
#include "spelling.h"

void first(const fc_params *p, const int8_t *input, const int8_t *weights, const int32_t *bias,
           int8_t *restrict output, int depth, int units) {
    const int32_t offset = p->input_offset;
    while (units-- > 0) {
        const int8_t *in = input;
        int32_t acc = 0;
        for (int d = depth; d > 0; d--)
            acc += *weights++ * (*in++ + offset);
        *output++ = requantise(acc + *bias++, p);
    }
}

void second(const fc_params *p, const int8_t *input, const int8_t *weights, const int32_t *bias,
            int8_t *restrict output, int depth, int units) {
    const fc_params q = *p;
    for (int u = 0; u < units; u++) {
        const int8_t *row = &weights[u * depth];
        int32_t acc = bias[u];
        for (int d = 0; d < depth; d++) {
            int32_t x = input[d] + q.input_offset;
            acc += row[d] * x;
        }
        acc = ((int64_t)acc * q.multiplier + 0x40000000) >> 31;
        acc = ((acc + (1 << (q.shift - 1))) >> q.shift) + q.output_offset;
        output[u] = MIN(MAX(acc, q.act_min), q.act_max);
    }
}

// The offset input wraps at 8 bits.
void near_miss(const fc_params *p, const int8_t *input, const int8_t *weights, const int32_t *bias,
               int8_t *restrict output, int depth, int units) {
    for (int u = 0; u < units; u++) {
        int32_t acc = bias[u];
        for (int d = 0; d < depth; d++)
            acc += (int8_t)(input[d] + p->input_offset) * weights[u * depth + d];
        output[u] = requantise(acc, p);
    }
}
