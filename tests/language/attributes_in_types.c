// An attribute reaches only the type or declaration that GCC gives it to.
// RUN: mcc run -O0 -w %s
// RUN: mcc run -O2 -w %s
// RUN: arm-none-eabi-gcc -fsyntax-only -w %s
#define ALIGNED(n) __attribute__((aligned(n)))
#define SIZE_WITH(member)                                                                          \
    sizeof(struct {                                                                                \
        char c;                                                                                    \
        member;                                                                                    \
    })

_Static_assert(SIZE_WITH(int *ALIGNED(8) p) == 16, "the pointer");
_Static_assert(SIZE_WITH(int *ALIGNED(1) p) == 5, "the pointer, lowered");
_Static_assert(SIZE_WITH(int *ALIGNED(8) * p) == 8, "the inner pointer");
_Static_assert(SIZE_WITH(int(ALIGNED(8) * p)) == 8, "the pointee");
_Static_assert(SIZE_WITH(int *__attribute__((packed)) p) == 8, "nothing");
_Static_assert(SIZE_WITH(int(ALIGNED(1) p)) == 5, "the whole type, lowered");
_Static_assert(SIZE_WITH(int *ALIGNED(2) p[2]) == 10, "the elements, lowered");
_Static_assert(SIZE_WITH(int *ALIGNED(8) (*p)(void)) == 8, "the result");
_Static_assert(__alignof__(*(long long(ALIGNED(1) *))0) == 1, "the pointee, lowered");

typedef int ALIGNED(16) roomy;
static volatile int zero;
_Static_assert(__alignof__(*(zero ? (roomy *)4 : (int *)4)) == 4, "what both promise");

extern int by_typedef, *by_declarator;
roomy by_typedef;
int *ALIGNED(16) by_declarator;
_Static_assert(__alignof__(by_typedef) == 16 && __alignof__(by_declarator) == 16, "the definition's");

static int calls;

__attribute__((noreturn)) static void stop(void) {
    __builtin_abort();
}

static __typeof__(stop) count;

static void count(void) {
    calls++;
}

#define BASE_PCS __attribute__((pcs("aapcs")))
#define APART __attribute__((noinline))

BASE_PCS APART static float twice(float x) {
    return 2 * x;
}

// The convention is that of the function that each returns.
APART static float(BASE_PCS *before_star(float x))(float) {
    return x == 1 ? twice : 0;
}

APART static float (*BASE_PCS after_star(float x))(float) {
    return x == 1 ? twice : 0;
}

static void(__attribute__((noreturn)) * stopper(void))(void) {
    return stop;
}

APART static int overwritten(int *i, float(__attribute__((may_alias)) * f)) {
    *i = 1;
    *f = 0;
    return *i;
}

int main(void) {
    int word;
    if (before_star(1)(3) != 6 || after_star(1)(4) != 8 || stopper() != stop ||
        overwritten(&word, (void *)&word) != 0)
        return 2;
    __typeof__(stop) *borrowed = count;
    __attribute__((noreturn)) void (*never_back)(void) = stop;
    count();
    borrowed();
    (zero ? stop : count)();
    (zero ? never_back : count)();
    return calls != 4;
}
