// A clamp written with early returns through a narrow type becomes a maximum and a minimum.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=branch
// CHECK: smax %0, -32768
// CHECK-NEXT: smin {{.*}}, 32767
// CHECK-NEXT: return
short saturate(int x) {
    if (x > 32767)
        return 32767;
    if (x < -32768)
        return -32768;
    return (short)x;
}
