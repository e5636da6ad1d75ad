// The floating-point half of eval.h.
#pragma once

#include "cc/ir/eval.h"

// `op` has SHAPE_FLOAT.
uint64_t eval_float(Op op, unsigned width, const uint64_t *args);
// False if the number, cut towards zero, doesn't fit in `to_width` bits. The result is then the
// nearest that does, or zero for a NaN.
bool eval_float_to_int(uint64_t bits, unsigned width, unsigned to_width, bool is_signed,
                       uint64_t *result);
// One of the WHEN_ bits.
unsigned eval_float_order(unsigned width, uint64_t a, uint64_t b);
