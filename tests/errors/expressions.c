// Expressions and statements that break a constraint are refused.
// RUN: not mcc -fsyntax-only -fmax-errors=0 %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
struct point { int x : 4, y; } point;
int add(int a, int b);
void check(const int fixed, int *pointer, float real, int n) {
    fixed = 1;
    // CHECK: :[[#@LINE-1]]:11: error: cannot assign to 'fixed', which has the read-only type 'const int'
    n + 1 = 2;
    // CHECK: :[[#@LINE-1]]:11: error: expression is not assignable
    pointer = real;
    // CHECK: :[[#@LINE-1]]:15: error: incompatible types when assigning 'float' to 'int *'
    n = point;
    // CHECK: :[[#@LINE-1]]:9: error: incompatible types when assigning 'struct point' to 'int'
    pointer * 2;
    // CHECK: :[[#@LINE-1]]:13: error: invalid operands to binary '*' ('int *' and 'int')
    real % 2;
    // CHECK: :[[#@LINE-1]]:10: error: invalid operands to binary '%' ('float' and 'int')
    *n;
    // CHECK: :[[#@LINE-1]]:6: error: unary '*' needs a pointer, not 'int'
    n();
    // CHECK: :[[#@LINE-1]]:5: error: called object of type 'int' is not a function
    n[1];
    // CHECK: :[[#@LINE-1]]:5: error: subscripted value of type 'int' is not an array or a pointer
    &point.x;
    // CHECK: :[[#@LINE-1]]:12: error: cannot take the address of a bit-field
    add(1);
    // CHECK: :[[#@LINE-1]]:10: error: too few arguments to 'add': expected 2, have 1
    add(1, 2, 3);
    // CHECK: :[[#@LINE-1]]:15: error: too many arguments to 'add': expected 2, have 3
    (float)pointer;
    // CHECK: :[[#@LINE-1]]:12: error: cannot cast 'int *' to 'float'
    sizeof(struct unknown);
    // CHECK: :[[#@LINE-1]]:5: error: cannot apply 'sizeof' to the incomplete type 'struct unknown'
    _Generic(real, int: 0);
    // CHECK: :[[#@LINE-1]]:14: error: '_Generic' has no association for 'float'
    if (point) break;
    // CHECK: :[[#@LINE-1]]:9: error: a condition must be a number or a pointer, not 'struct point'
    // CHECK: :[[#@LINE-2]]:16: error: 'break' is not within a loop or a 'switch'
    switch (n) { case 1: case 0 ... 2: case n: default: default:; }
    // CHECK: :[[#@LINE-1]]:45: error: a case's value must be an integer constant
    // CHECK: :[[#@LINE-2]]:57: error: a 'switch' can have only one 'default'
    // CHECK: :[[#@LINE-3]]:31: error: duplicate case value 1
    case 3:;
    // CHECK: :[[#@LINE-1]]:5: error: 'case' is not within a 'switch'
    goto inside;
    // CHECK: :[[#@LINE-1]]:5: error: jump into the scope of 'varying', which has a variable length
    { int varying[n]; inside:; }
}
