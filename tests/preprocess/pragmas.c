// push_macro works on keywords, and _Pragma becomes a line of its own, in order.
// RUN: mcc -E -P %s | FileCheck --match-full-lines %s
#pragma push_macro("long")
#define long +4
long
#pragma pop_macro("long")
long
// CHECK: +4
// CHECK-NEXT: long
#define TIMES 4
#define PRAGMA(text) _Pragma(#text)
#define same(x) x
same(a PRAGMA(GCC unroll TIMES) b PRAGMA(vendor "x" TIMES))
// CHECK-NEXT: a
// CHECK-NEXT: #pragma GCC unroll 4
// CHECK-NEXT: b
// CHECK-NEXT: #pragma vendor "x" TIMES
