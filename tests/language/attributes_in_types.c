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
_Static_assert(__alignof__(*(long long(ALIGNED(1) *))0) == 1, "the pointee, lowered");

typedef int ALIGNED(16) roomy;
static volatile int zero;
_Static_assert(__alignof__(*(zero ? (roomy *)4 : (int *)4)) == 4, "what both promise");

static int calls;

__attribute__((noreturn)) static void stop(void) {
    __builtin_abort();
}

static __typeof__(stop) count;

static void count(void) {
    calls++;
}

int main(void) {
    __typeof__(stop) *borrowed = count;
    __attribute__((noreturn)) void (*never_back)(void) = stop;
    count();
    borrowed();
    (zero ? stop : count)();
    (zero ? never_back : count)();
    return calls != 4;
}
