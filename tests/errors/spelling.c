// A misspelt name gets the nearest one that would do, and is reported once.
// RUN: not mcc -fsyntax-only -fmax-errors=0 %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
#define BUFFER_SIZE 8
typedef unsigned sample_t;
struct filter { int taps, length; };
int process(struct filter *filter, int counter) {
    sampel_t first;
    // CHECK: :[[#@LINE-1]]:5: error: unknown type name 'sampel_t'; did you mean 'sample_t'?
    unsinged third;
    // CHECK: :[[#@LINE-1]]:5: error: unknown type name 'unsinged'; did you mean 'unsigned'?
    countre++;
    // CHECK: :[[#@LINE-1]]:5: error: use of undeclared identifier 'countre'; did you mean 'counter'?
    countre--;
    proces(filter, BUFFER_SIZ);
    // CHECK: :[[#@LINE-1]]:5: warning: implicit declaration of function 'proces'; did you mean 'process'? [-Wimplicit-function-declaration]
    // CHECK: :[[#@LINE-2]]:20: error: use of undeclared identifier 'BUFFER_SIZ'; did you mean 'BUFFER_SIZE'?
    filter->lenght = filter.taps;
    // CHECK: :[[#@LINE-1]]:13: error: no member named 'lenght' in 'struct filter'; did you mean 'length'?
    // CHECK: :[[#@LINE-2]]:28: error: 'struct filter *' is a pointer; did you mean '->'?
    goto finsh;
    // CHECK: :[[#@LINE-1]]:10: error: label 'finsh' is not defined; did you mean 'finish'?
finish:
    return 0;
}
filter global;
// CHECK: :[[#@LINE-1]]:1: error: unknown type name 'filter'; did you mean 'struct filter'?
int aligned __attribute__((alinged(8)));
// CHECK: :[[#@LINE-1]]:28: warning: unknown attribute 'alinged' is ignored; did you mean 'aligned'? [-Wattributes]
