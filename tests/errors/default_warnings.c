// These mistakes are warned of without any flag.
// RUN: mcc -fsyntax-only -fmax-errors=0 %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
__attribute__((deprecated("use new_api"))) void old_api(void);
__attribute__((warn_unused_result)) int must_check(void);
static implicit;
// CHECK: :[[#@LINE-1]]:8: warning: 'implicit' has no type, so is taken to be 'int' [-Wimplicit-int]
struct { unsigned mode : 2; } control = {4};
// CHECK: :[[#@LINE-1]]:42: warning: 4 does not fit in a bit-field of 2 bits [-Woverflow]
int *check(const char *text, float *real, long long wide, int buffer[8]) {
    char *writable = text;
    // CHECK: :[[#@LINE-1]]:22: warning: initialising 'char *' with 'const char *' discards 'const' [-Wdiscarded-qualifiers]
    int *pointer = real;
    // CHECK: :[[#@LINE-1]]:20: warning: initialising 'int *' with 'float *' mixes incompatible pointer types [-Wincompatible-pointer-types]
    int number = pointer;
    // CHECK: :[[#@LINE-1]]:18: warning: initialising 'int' with 'int *' makes an integer from a pointer without a cast [-Wint-conversion]
    pointer = number;
    // CHECK: :[[#@LINE-1]]:15: warning: assigning 'int' to 'int *' makes a pointer from an integer without a cast [-Wint-conversion]
    pointer = (int *)wide;
    // CHECK: :[[#@LINE-1]]:15: warning: cast to 'int *' from 'long long', of a different size [-Wint-to-pointer-cast]
    unsigned char byte = 256, all = -1;
    // CHECK: :[[#@LINE-1]]:26: warning: conversion to 'unsigned char' changes 256 to 0 [-Woverflow]
    number = 0x7fffffff + 1;
    // CHECK: :[[#@LINE-1]]:25: warning: overflow in expression of type 'int'; result is -2147483648 [-Woverflow]
    number /= 0;
    // CHECK: :[[#@LINE-1]]:12: warning: division by zero [-Wdiv-by-zero]
    number <<= 32;
    // CHECK: :[[#@LINE-1]]:12: warning: shift count 32 is not less than the width of 'int' [-Wshift-count-overflow]
    number = sizeof(long) > 4 ? number >> 32 : number >> -1;
    // CHECK: :[[#@LINE-1]]:55: warning: shift count is negative [-Wshift-count-negative]
    number = sizeof buffer + (pointer == 1);
    // CHECK: :[[#@LINE-1]]:21: warning: 'sizeof' of the array parameter 'buffer' gives the size of 'int *' [-Wsizeof-array-argument]
    // CHECK: :[[#@LINE-2]]:39: warning: comparison between a pointer and an integer ('int *' and 'int')
    undeclared();
    // CHECK: :[[#@LINE-1]]:5: warning: implicit declaration of function 'undeclared' [-Wimplicit-function-declaration]
    old_api();
    // CHECK: :[[#@LINE-1]]:5: warning: 'old_api' is deprecated: use new_api [-Wdeprecated-declarations]
    must_check();
    // CHECK: :[[#@LINE-1]]:5: warning: the result of 'must_check' should not be ignored [-Wunused-result]
    return &number;
    // CHECK: :[[#@LINE-1]]:12: warning: returning the address of 'number', whose life ends here [-Wreturn-local-addr]
}
