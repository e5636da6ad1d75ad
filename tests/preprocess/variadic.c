// Variable arguments may be named, may swallow a comma, and govern __VA_OPT__.
// RUN: mcc -E -P %s | FileCheck --match-full-lines %s
#define NOTHING
#define log(format, args...) print(format, ##args)
#define list(...) {0 __VA_OPT__(, (__VA_ARGS__))}
#define tag(a, ...) a##__VA_OPT__(_more) #__VA_OPT__(a a)
log("a") log("b", 1, 2) log("c", )
// CHECK: print("a") print("b", 1, 2) print("c",)
list() list(NOTHING) list(1, 2)
// CHECK-NEXT: {0 } {0 } {0 , (1, 2)}
tag(x) tag(x, 1)
// CHECK-NEXT: x "" x_more "x x"
