// Lets a test write its own loops for the harness.
//
// LOOP(name, D, A, width) starts a function of outputs `d` and `e` of type D, inputs `a` and `b` of
// type A, a positive count `n`, and scalars `p` and `q`. Each array has width * n + SPARE elements,
// and `d` is also run overlapping `a` if their types allow.
#include "loop_harness.h"

#define LESSER(x, y) ((x) < (y) ? (x) : (y))
#define GREATER(x, y) ((x) > (y) ? (x) : (y))
#define CLAMP(x, low, high) LESSER(GREATER(x, low), high)

static Case cases[64];
static int case_count;

#define IS_FLOAT(T) ((T)0.5 != 0)
#define SHAPE(T, width, spare)                                                                     \
    { sizeof(T), IS_FLOAT(T), width, spare }
#define LOOP_WITH_SPARE(name, D, A, width, spare)                                                  \
    uint64_t name(D *d, D *e, const A *a, const A *b, int n, int32_t p, int32_t q);                \
    static uint64_t run_##name(void *const *x, int n, uint32_t p, uint32_t q) {                    \
        uint64_t (*volatile loop)(D *, D *, const A *, const A *, int, int32_t, int32_t) = name;   \
        return n > 0 ? loop(x[0], x[1], x[2], x[3], n, (int32_t)p, (int32_t)q) : 0;                \
    }                                                                                              \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        cases[__COUNTER__] = (Case){run_##name,                                                    \
                                    {SHAPE(D, width, spare), SHAPE(D, width, spare),               \
                                     SHAPE(A, width, spare), SHAPE(A, width, spare)},              \
                                    sizeof(D) == sizeof(A) && !IS_FLOAT(A) ? 2 : 0};               \
        case_count++;                                                                              \
    }                                                                                              \
    uint64_t name(D *d, D *e, const A *a, const A *b, int n, int32_t p, int32_t q)
#define LOOP(name, D, A, width) LOOP_WITH_SPARE(name, D, A, width, 0)

int main(void) {
    run_cases(cases, case_count);
    return 0;
}
