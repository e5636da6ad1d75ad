// How an immediate becomes the bits of its field. Private to the instruction encoder.
#pragma once

#include "backend/armv81m/isa/inst.h"

enum { DOES_NOT_FIT = -1 };
// The fields that no operand describes: whether it sets the flags, and a branch's condition.
enum { S_BIT = 1 << 20, WIDE_COND_AT = 22, NARROW_COND_AT = 8 };

// The field's bits, not yet spread over its mask, or DOES_NOT_FIT. `size` is the element size, and
// `previous` the operand before, on which a bit-field's width and an IT mask depend.
int64_t field_from_value(const OperandInfo *operand, unsigned size, int64_t value,
                         int64_t previous);
// The name of a special register for MRS and MSR; NULL if `number` is none.
const char *system_register_name(int64_t number);
