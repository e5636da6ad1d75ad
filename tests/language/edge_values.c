// Sums on addresses, wide bit-fields and the arguments of builtins come out as they do under GCC.
// RUN: mcc run -O0 -w %s
// RUN: mcc run -O2 -w %s
#include <stdint.h>

#define EXPECT(x)                                                                                  \
    if (!(x))                                                                                      \
    return __LINE__

static char buffer[16];
static struct { long long wide : 40; } fields = {1LL << 38};

// The linker would give such a symbol.
extern char stack_size[];
__asm__(".global stack_size\n.set stack_size, 0x400");

__attribute__((optimize("O0"))) static int is_constant(const int *p) {
    return __builtin_constant_p(*p);
}

int main(void) {
    // So many constants that the compiler works out all that it can.
    int values[] = {1,
                    2,
                    3,
                    4,
                    5,
                    6,
                    (uintptr_t)buffer - 4 < (uintptr_t)buffer,
                    (uintptr_t)stack_size - 0x400 == 0};
    EXPECT(values[6] == 1 && values[7] == 1);
    EXPECT(fields.wide << 1 == -(1LL << 39));

    char *p = buffer;
    __atomic_is_lock_free(4, p++);
    EXPECT(p == buffer + 1);
    EXPECT(__builtin_object_size(buffer + 5 + (unsigned)-1, 0) == 12);
    EXPECT(!is_constant((const int *)0xfffffff0));
    return 0;
}
