// -Wall and -Wextra find likely mistakes, and leave the usual ways of meaning it alone.
// RUN: mcc -fsyntax-only -fmax-errors=0 -Wall -Wextra %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
enum state { IDLE, BUSY, DONE };
void use(int);
int check(enum state state, int n, unsigned size, unsigned char byte, int spare) {
// CHECK-DAG: :[[#@LINE-1]]:75: warning: unused parameter 'spare' [-Wunused-parameter]
    int unused, written, voided, marked __attribute__((unused));
    // CHECK-DAG: :[[#@LINE-1]]:9: warning: unused variable 'unused' [-Wunused-variable]
    // CHECK-DAG: :[[#@LINE-2]]:17: warning: variable 'written' is set but never read [-Wunused-but-set-variable]
    written = 1;
    (void)voided;
    n == 1;
    // CHECK-DAG: :[[#@LINE-1]]:7: warning: comparison is unused; did you mean '='? [-Wunused-value]
    if (n = 1) use(n);
    // CHECK-DAG: :[[#@LINE-1]]:11: warning: assignment used as a condition; did you mean '=='? [-Wparentheses]
    if ((n = 2)) use(n);
    if (n & 1 == 0) use(n);
    // CHECK-DAG: :[[#@LINE-1]]:15: warning: '==' is evaluated before the '&'; add parentheses to make that clear [-Wparentheses]
    if (n < size) use(n);
    // CHECK-DAG: :[[#@LINE-1]]:11: warning: comparison of integers of different signs: 'int' and 'unsigned int' [-Wsign-compare]
    if (byte < size || (n & 7) < size || size == 3) use(n);
    if (n);
    // CHECK-DAG: :[[#@LINE-1]]:11: warning: the body of this 'if' is only a ';' [-Wempty-body]
    switch (state) { case IDLE: case BUSY: break; }
    // CHECK-DAG: :[[#@LINE-1]]:5: warning: 'switch' does not handle 'DONE' [-Wswitch]
    switch (state) { case IDLE: default: break; }
again:
// CHECK-DAG: :[[#@LINE-1]]:1: warning: unused label 'again' [-Wunused-label]
    return 0;
}
static void never_called(void) {}
// CHECK-DAG: :[[#@LINE-1]]:13: warning: unused function 'never_called' [-Wunused-function]
static inline void offered(void) {}
