// Loads and multiplies take turns, so that each starts in the other's last beats.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: lstp.32
// CHECK: vldrw
// CHECK-NEXT: {{vmul|vmla}}
// CHECK-NEXT: vldrw
// CHECK-NEXT: vmla
// CHECK-NEXT: vldrw
// CHECK-NEXT: vmla
void mix(int *restrict out, const int *a, const int *b, const int *c, unsigned n) {
    for (unsigned i = 0; i < n; i++) {
        int x = a[i], y = b[i], z = c[i];
        out[i] = 3 * x + 11 * y + 23 * z;
    }
}
