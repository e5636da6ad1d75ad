// What every file needs: the fixed-width types, a few arithmetic helpers and the invariant check.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// Reports an internal compiler error, naming the current pass and function, and exits.
_Noreturn void internal_error(const char *format, ...) PRINTF_LIKE(1, 2);
// Says what `internal_error` should blame. Either may be NULL; both must outlive the next call.
void internal_error_blame(const char *pass, const char *function);
// Reports that memory has run out, and exits.
_Noreturn void out_of_memory(void);

// An invariant, checked in every build. Bad input must never reach one.
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : internal_error("%s:%d: %s", __FILE__, __LINE__, #condition))
#define UNREACHABLE() internal_error("%s:%d: unreachable", __FILE__, __LINE__)

// The low `width` bits set, for a width of 0 to 64.
static inline uint64_t low_bits(unsigned width) {
    return width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1;
}

// The low `width` bits of `bits` as a two's complement number, for a width of 1 to 64.
static inline int64_t sign_extend(uint64_t bits, unsigned width) {
    uint64_t sign = (uint64_t)1 << (width - 1);
    return (int64_t)(((bits & low_bits(width)) ^ sign) - sign);
}

static inline bool is_power_of_two(uint64_t x) {
    return x != 0 && (x & (x - 1)) == 0;
}

// `alignment` is a power of two.
static inline uint32_t align_up(uint32_t x, uint32_t alignment) {
    return (x + alignment - 1) & ~(alignment - 1);
}

static inline unsigned count_ones(uint64_t x) {
    x -= x >> 1 & 0x5555555555555555U;
    x = (x & 0x3333333333333333U) + (x >> 2 & 0x3333333333333333U);
    return (unsigned)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

// 64 for zero. For a power of two this is its logarithm.
static inline unsigned trailing_zeros(uint64_t x) {
#ifdef __GNUC__
    return x ? (unsigned)__builtin_ctzll(x) : 64;
#else
    return count_ones(~x & (x - 1));
#endif
}

// How many bits it takes to write `x`: 0 for zero.
static inline unsigned bit_length(uint64_t x) {
#ifdef __GNUC__
    return x ? 64 - (unsigned)__builtin_clzll(x) : 0;
#else
    for (unsigned shift = 1; shift < 64; shift *= 2)
        x |= x >> shift;
    return count_ones(x);
#endif
}
