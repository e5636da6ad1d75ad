// Ways to unroll a loop by hand, each for several kinds of round. -DNEAR_MISSES gives instead loops
// that are almost, but not quite, a plain one. TABLE names the list of them for compare.c.
#include "shapes.h"

#define FOUR(R, D, S, i) R(D[i], S[i], a) R(D[i + 1], S[i + 1], b) R(D[i + 2], S[i + 2], c) R(D[i + 3], S[i + 3], e)
#define NEXT(R) { R(*d, *s, a) d++, s++; }
#define REST(R) for (; i < n; i++) { R(d[i], s[i], a) }
#define GROUPED(R) { int16_t w = s[0], x = s[1], y = s[2], z = s[3]; R(d[0], w, a) R(d[1], x, a) R(d[2], y, a) R(d[3], z, a) d += 4, s += 4; }

#ifndef NEAR_MISSES
#define SHAPES(X, K, R) \
    X(K, room_for_four, unsigned, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, signed_room, int, for (; i + 3 < n; i += 4) { FOUR(R, d, s, i) } REST(R) moved = i;) \
    X(K, short_of_end, int, for (; i < n - 3; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, masked, unsigned, for (; i < (n & ~3U); i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, less_remainder, int, for (; i < n - n % 4; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, by_blocks, unsigned, for (unsigned k = 0; k < n / 4; k++) { FOUR(R, d, s, 4 * k) } i = n / 4 * 4; REST(R)) \
    X(K, block_count, unsigned, i = n >> 2; while (i--) { NEXT(R) NEXT(R) NEXT(R) NEXT(R) } i = n % 4; while (i--) NEXT(R) moved = s - first;) \
    X(K, signed_blocks, int, for (i = n >> 2; i > 0; i--) GROUPED(R) for (i = n & 3; i > 0; i--) NEXT(R)) \
    X(K, narrow_count, uint16_t, for (i = n >> 2; i > 0; i--) GROUPED(R) for (i = n & 3; i > 0; i--) NEXT(R)) \
    X(K, while_four, unsigned, while (n >= 4) { GROUPED(R) n -= 4; } while (n--) NEXT(R) moved = n;) \
    X(K, to_an_end, int, const int16_t *end = s + n; while (s + 4 <= end) GROUPED(R) while (s < end) NEXT(R)) \
    X(K, odd_one, unsigned, for (; i + 1 < n; i += 2) { R(d[i], s[i], a) R(d[i + 1], s[i + 1], b) } if (n & 1) { R(d[n - 1], s[n - 1], a) }) \
    X(K, by_bits, unsigned, for (i = n / 4; i; i--) GROUPED(R) if (n & 2) { NEXT(R) NEXT(R) } if (n & 1) NEXT(R)) \
    X(K, falling_through, unsigned, for (; n > 3; n -= 4) GROUPED(R) switch (n) { case 3: R(d[2], s[2], a) case 2: R(d[1], s[1], a) case 1: R(d[0], s[0], a) }) \
    X(K, threes, unsigned, for (; n >= 3; n -= 3) { NEXT(R) NEXT(R) NEXT(R) } while (n--) NEXT(R)) \
    X(K, downwards, int, for (i = n; i >= 2; i -= 2) { R(d[i - 1], s[i - 1], a) R(d[i - 2], s[i - 2], b) } if (i > 0) { R(d[0], s[0], a) }) \
    X(K, eights, unsigned, for (i = n >> 3; i; i--) { GROUPED(R) GROUPED(R) } for (i = n & 7; i; i--) NEXT(R)) \
    X(K, in_rows, int, for (int row = 0; row < gain - 1; row++, d++) { for (i = 0; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } REST(R) })
#else
#define SHAPES(X, K, R) \
    X(K, one_too_many, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } for (; i <= n; i++) { R(d[i], s[i], a) }) \
    X(K, skips_one, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } i++; REST(R)) \
    X(K, repeats_one, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } i--; REST(R)) \
    X(K, rounds_up, int, for (; i < n; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, wrong_mask, unsigned, for (i = n >> 2; i > 0; i--) GROUPED(R) for (i = n & 7; i > 0; i--) NEXT(R)) \
    X(K, only_odd, unsigned, for (i = n >> 2; i > 0; i--) GROUPED(R) if (n & 1) NEXT(R)) \
    X(K, one_size_differs, unsigned, for (i = n >> 2; i > 0; i--) GROUPED(R) if (n != 33) for (i = n & 3; i > 0; i--) NEXT(R)) \
    X(K, lacks_a_case, unsigned, for (; n > 3; n -= 4) GROUPED(R) switch (n) { case 3: R(d[2], s[2], a) break; case 2: R(d[1], s[1], a) case 1: R(d[0], s[0], a) }) \
    X(K, crossed, int, for (; i + 2 <= n; i += 2) { R(d[i], s[i + 1], a) R(d[i + 1], s[i], b) } REST(R)) \
    X(K, other_source, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } s++; REST(R)) \
    X(K, other_value, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } for (; i < n; i++) { R(d[i], (s[i] ^ 1), a) }) \
    X(K, sees_a_part, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } REST(R) moved = b;) \
    X(K, sees_the_index, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } moved = i; REST(R)) \
    X(K, stores_between, int, for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } d[1] = 5; REST(R)) \
    X(K, copy_differs, int, for (; i + 3 <= n; i += 3) { R(d[i], s[i], a) R(d[i + 1], (s[i + 1] - 1), a) R(d[i + 2], s[i + 2], a) } REST(R)) \
    X(K, negative_rest, int, for (i = n / 4; i > 0; i--) GROUPED(R) for (i = n & 3; i > 0; i--) NEXT(R)) \
    X(K, counter_wraps, uint8_t, n += 230; for (i = (uint8_t)(n + 26) >> 2; i > 0; i--) GROUPED(R) for (i = n & 3; i > 0; i--) NEXT(R)) \
    X(K, last_read_first, unsigned, int16_t last; n = 2 * (n / 2) + 1; if (n > 1) { last = s[n - 1]; for (; i + 1 < n; i += 2) { R(d[i], s[i], a) R(d[i + 1], s[i + 1], a) } R(d[i], last, a) } else { R(d[0], s[0], a) }) \
    X(K, last_done_first, unsigned, n = 2 * (n / 2) + 1; if (n > 1) { R(d[n - 1], s[n - 1], a) for (; i + 1 < n; i += 2) { R(d[i], s[i], a) R(d[i + 1], s[i + 1], a) } } else { R(d[0], s[0], a) }) \
    X(K, joined_midway, int, if (n != 21) for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, constant, int, n = 39; for (; i + 4 <= n; i += 4) { FOUR(R, d, s, i) } REST(R)) \
    X(K, stores_backwards, int, for (; i + 2 <= n; i += 2) { R(d[i + 1], s[i + 1], a) R(d[i], s[i], b) } REST(R))
#endif

#define SCALE(to, from, total) to = from * gain + 1;
#define RAISE(to, from, total) if (from < 0) to = gain;
#define SUM(to, from, total) total += from * to;
#define PEAK(to, from, total) total = from > total ? from : total;
#define ALL(X) SHAPES(X, scale, SCALE) SHAPES(X, raise, RAISE) SHAPES(X, sum, SUM) SHAPES(X, peak, PEAK)
#define scale_whole 0
#define raise_whole 0
#define sum_whole a + b + c + e
#define peak_whole larger(larger(a, b), larger(c, e))

static int larger(int x, int y) { return x > y ? x : y; }

#define DEFINE(kind, shape, Count, ...)                                                            \
    __attribute__((noinline))                                                                      \
    static int kind##_##shape(int16_t *d, const int16_t *s, Count n, int16_t gain) {               \
        const int16_t *first = s;                                                                  \
        Count i = 0;                                                                               \
        int a = gain, b = 0, c = 0, e = 0, moved = 0;                                              \
        __VA_ARGS__                                                                                \
        return (kind##_whole) ^ moved;                                                             \
    }                                                                                              \
    static int run_##kind##_##shape(int16_t *d, const int16_t *s, int count, int16_t gain) {       \
        return kind##_##shape(d, s, count, gain);                                                  \
    }
#define LIST(kind, shape, Count, ...) {#kind "_" #shape, run_##kind##_##shape, (Count)-1 < 0},

ALL(DEFINE)
const Shape TABLE[] = {ALL(LIST){0}};
