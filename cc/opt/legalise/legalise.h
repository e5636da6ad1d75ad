// Rewrites scalar operations into those that the target has. Vector values are left alone.
// It is idempotent and linear, and takes either open or closed form. Afterwards:
//
// - Scalars are i1, i32, ptr, and the floats that `Target.float_bits` allows.
// - An i8 or i16 comes only from a load, `load_exclusive`, `trunc` of an i32, `bitcast` of an f16
//   or a vector operation. It goes only to an extension to i32, a store, a `bitcast` to f16 or a
//   vector operation.
// - An i1 comes from a comparison, or is used only by and, or, xor, select, freeze, an extension to
//   i32, a branch or an edge.
// - The i32 operations are add, sub, mul, the divisions, and, or, xor, the shifts, rotr, clz, ctz,
//   bswap, bitrev, min and max, abs, icmp, select and freeze. `Target.dsp` adds sadd_sat, ssub_sat,
//   smulh and srmulh.
// - An i64 is two i32 words, with the pair operations; a float without arithmetic is its bits.
//   Signatures say the same, with `continues` and `align8`.
// - Floats convert only to and from i32 and each other, and no `fcmp` tests `one` or `ueq`.
// - Every access is as aligned as the target needs, and there is no memcpy, memmove or memset.
#pragma once

#include "cc/ir/pass.h"

extern const Pass legalise_pass;

// Whether it may add calls of a function with this name, whichever unit defines that.
bool legalise_may_call(const char *name);
