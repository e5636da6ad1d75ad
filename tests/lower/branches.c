// Conditions branch directly, with the hints that the source gives.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s --implicit-check-not=zext
int test(int);
void rare(void);
_Noreturn void stop(void);

// CHECK-LABEL: func @logical
// CHECK: branch %{{[0-9]+}}, b1, [[DONE:b[0-9]+]]{{$}}
// CHECK: branch %{{[0-9]+}}, [[DONE]] likely, b2 unlikely
// CHECK: call @stop()
// CHECK-NEXT: unreachable
void logical(void) {
    if (__builtin_expect(test(1) && !test(2), 0))
        stop();
}

// CHECK-LABEL: func @loop
// CHECK: b1: unroll 4 independent
// CHECK: branch
// CHECK: jump b1
void loop(int n) {
#pragma GCC ivdep
#pragma GCC unroll 4
    while (n--)
        rare();
}
