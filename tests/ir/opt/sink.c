// What only one side of a branch needs is computed there.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: branch
// CHECK: mul
void use(int);
void f(int a, int b, int rare) {
    int product = a * b;
    if (rare)
        use(product);
}
