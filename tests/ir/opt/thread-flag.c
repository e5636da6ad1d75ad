// A flag that is set on the way to its test disappears.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: branch
// CHECK-NOT: branch
void open(void), fail(void), good(void), bad(void);
void f(int x) {
    int ok;
    if (x)
        open(), ok = 1;
    else
        fail(), ok = 0;
    if (ok)
        good();
    else
        bad();
}
