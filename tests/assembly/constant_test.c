// `__builtin_constant_p` sees through inlining, and an operand that must be constant is judged only
// where it survives.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc -Og -S -o - %s | FileCheck %s
// RUN: mcc -O0 -S -o - %s | FileCheck --check-prefix=PLAIN %s
#define INLINE static inline __attribute__((always_inline))

INLINE void shift(int amount) {
    if (__builtin_constant_p(amount))
        __asm__ volatile("ror r0, r0, %0" : : "i"(amount));
    else
        __asm__ volatile("ror r0, r0, %0" : : "r"(amount));
}

INLINE void call(int number) {
    if (number < 256)
        __asm__ volatile("svc %0" : : "n"(number + 1));
}

// CHECK-LABEL: known:
// CHECK: ror r0, r0, #8
// CHECK: svc #4
// CHECK-NOT: svc
// PLAIN-LABEL: known:
// PLAIN: svc #4
// PLAIN-NOT: svc
void known(void) {
    shift(4 + 4);
    call(3);
    call(1000);
}

// CHECK-LABEL: unknown:
// CHECK: ror r0, r0, r
void unknown(int amount) {
    shift(amount);
}
