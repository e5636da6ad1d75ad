// A function seen to write nothing does not spoil what is known of memory.
// RUN: mcc -Os --emit=ir %s | FileCheck %s
// CHECK: func @length{{.*}} pure
// CHECK-LABEL: func @f
// CHECK: call @length
// CHECK-NOT: load
// CHECK: return
int length(const char *s) {
    int n = 0;
    while (s[n] != 0 && s[n] != '\n' && s[n] != ';')
        n++;
    return n;
}
int f(int *p, const char *s) {
    *p = 7;
    int n = length(s);
    return n + *p;
}
