// What the run-time helpers share. They follow Arm's "Run-time ABI for the Arm Architecture", and
// where that is silent have libgcc's names.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Only generated code calls the helpers, so no header declares them.
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

// Every helper is weak, so that a program or another library may supply any of them.
#define HELPER __attribute__((weak))
#define ALIAS(target) __attribute__((weak, alias(#target)))

// Neither takes zero.
static inline int leading_zeros_32(uint32_t x) {
    return __builtin_clz(x);
}

static inline int leading_zeros_64(uint64_t x) {
    return x >> 32 ? leading_zeros_32((uint32_t)(x >> 32)) : 32 + leading_zeros_32((uint32_t)x);
}
