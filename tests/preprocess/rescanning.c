// A macro is not expanded within its own expansion, and rescanning reaches the text after a call.
// RUN: mcc -E -P %s | FileCheck --match-full-lines %s
#define self self + 1
#define ping pong
#define pong ping
#define same(x) x
#define alias same
#define open same(
#define twice(x) x twice
self ping same(self)
// CHECK: self + 1 ping self + 1
alias(1) same(same)(2) open 3) same
;
// CHECK-NEXT: 1 same(2) 3 same
// CHECK-NEXT: ;
twice(1)(2)
// CHECK-NEXT: 1 twice(2)
same(1
#ifdef self
     2
#endif
)
// CHECK-NEXT: 1 2
