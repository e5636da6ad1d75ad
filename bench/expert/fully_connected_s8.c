// The input offset is factored out of the sum, which keeps the loop at sixteen lanes.
// Two units share each load of the input.
#if defined DRIVER || defined REFERENCE
#include "../loops/fully_connected_s8.c"
#else
#include <arm_mve.h>

typedef struct {
    int32_t input_offset, output_offset;
    int32_t multiplier, shift;
    int32_t act_min, act_max;
} fc_params;

static inline int8_t requantise(int32_t acc, const fc_params *q) {
    int32_t v = (int32_t)(((int64_t)acc * q->multiplier + (1 << 30)) >> 31);

    v = sqrshr(v, q->shift) + q->output_offset;
    v = v < q->act_min ? q->act_min : v;
    return (int8_t)(v > q->act_max ? q->act_max : v);
}

void fully_connected_s8(const fc_params *q, const int8_t *input, const int8_t *weights,
                        const int32_t *bias, int8_t *restrict output, int depth, int units) {
    for (; units >= 2; units -= 2, weights += 2 * depth, bias += 2, output += 2) {
        int32_t dot0 = bias[0], dot1 = bias[1], sum0 = 0, sum1 = 0;
        const int8_t *x = input, *row0 = weights, *row1 = weights + depth;
        for (int left = depth; left > 0; left -= 16, x += 16, row0 += 16, row1 += 16) {
            mve_pred16_t p = vctp8q(left);
            int8x16_t w0 = vld1q_z_s8(row0, p);
            sum0 = vaddvaq_p_s8(sum0, w0, p);
            int8x16_t in = vld1q_z_s8(x, p);
            dot0 = vmladavaq_p_s8(dot0, in, w0, p);
            int8x16_t w1 = vld1q_z_s8(row1, p);
            sum1 = vaddvaq_p_s8(sum1, w1, p);
            dot1 = vmladavaq_p_s8(dot1, in, w1, p);
        }
        output[0] = requantise(dot0 + sum0 * q->input_offset, q);
        output[1] = requantise(dot1 + sum1 * q->input_offset, q);
    }
    if (units > 0) {
        int32_t dot = *bias, sum = 0;
        for (int left = depth; left > 0; left -= 16, input += 16, weights += 16) {
            mve_pred16_t p = vctp8q(left);
            int8x16_t w = vld1q_z_s8(weights, p);
            sum = vaddvaq_p_s8(sum, w, p);
            dot = vmladavaq_p_s8(dot, vld1q_z_s8(input, p), w, p);
        }
        *output = requantise(dot + sum * q->input_offset, q);
    }
}
#endif
