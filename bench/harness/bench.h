/* What a benchmark driver is written with.

       BENCH(19, 100, 256)
       {
           int16_t *a = IN(int16_t, n), *dst = OUT(int16_t, n);
           int32_t peak;
           TIMED(peak = scale(dst, a, n));
           RESULT(peak);
       }

   Run without arguments, the body executes once for each listed size `n` and prints nothing.
   Run with the argument "sweep", it executes for those sizes and for 0..35 under every buffer
   layout, and prints one line per case: the results and the contents of all buffers.

   A driver may instead define main itself, mark regions with TIMED and print what it likes. */
#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>
#include <stdint.h>

/* The cycle model counts what executes between calls to these two. */
void region_begin(void);
void region_end(void);
#define TIMED(...)                                                                                 \
    do {                                                                                           \
        region_begin();                                                                            \
        __VA_ARGS__;                                                                               \
        region_end();                                                                              \
    } while (0)

#define BENCH(...)                                                                                 \
    static void bench_case(int n);                                                                 \
    int main(int argc, char **argv) {                                                              \
        static const int sizes[] = {__VA_ARGS__};                                                  \
        return bench_main(argc, argv, bench_case, sizes, sizeof sizes / sizeof *sizes);            \
    }                                                                                              \
    static void bench_case(int n)

/* Buffers last for one case; there can be seven. All of them are checked afterwards.
   IN        random elements: integers over their whole range, floats in [-1, 1]
   IN_RANGE  random elements in [low, high]
   OUT       filled like IN, so that it also serves for in-place and conditional updates
   OUT_OVER  like OUT, but in some layouts it overlaps `other`, a buffer made earlier */
#define IN(type, count) ((type *)bench_buffer(BENCH_KIND((type)0), sizeof(type), count, 0, 0))
#define IN_RANGE(type, count, low, high)                                                           \
    ((type *)bench_buffer(BENCH_KIND((type)0), sizeof(type), count, low, high))
#define OUT(type, count) IN(type, count)
#define OUT_OVER(type, count, other)                                                               \
    ((type *)bench_overlapping(BENCH_KIND((type)0), sizeof(type), count, other))

/* Adds a scalar to the checked results. */
#define RESULT(value)                                                                              \
    do {                                                                                           \
        __typeof__(value) result_ = (value);                                                       \
        bench_result(BENCH_KIND(result_), sizeof result_, &result_);                               \
    } while (0)

/* A scalar argument: `timed` in the timed cases, anything in [low, high] in the others. */
int32_t bench_pick(int32_t timed, int32_t low, int32_t high);

/* A random number in [low, high]; the sequence is the same for every compiler. */
int32_t bench_random(int32_t low, int32_t high);

/* The rest is for the macros above. */
enum bench_kind { BENCH_SIGNED, BENCH_UNSIGNED, BENCH_FLOAT };
#define BENCH_KIND(value)                                                                          \
    _Generic(value, float                                                                          \
             : BENCH_FLOAT, double                                                                 \
             : BENCH_FLOAT, _Float16                                                               \
             : BENCH_FLOAT, default                                                                \
             : (__typeof__(value))-1 < 1 ? BENCH_SIGNED : BENCH_UNSIGNED)

int bench_main(int argc, char **argv, void (*body)(int n), const int *sizes, int size_count);
void *bench_buffer(enum bench_kind kind, size_t width, size_t count, int32_t low, int32_t high);
void *bench_overlapping(enum bench_kind kind, size_t width, size_t count, const void *other);
void bench_result(enum bench_kind kind, size_t width, const void *value);

#endif
