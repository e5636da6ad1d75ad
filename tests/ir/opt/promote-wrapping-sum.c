// A byte that accumulates is masked once, after its loop.
// RUN: mcc -O1 --emit=ir %s | FileCheck %s
// CHECK-NOT: and
// CHECK: load
// CHECK-NOT: and
// CHECK: branch
// CHECK: and {{.*}}, 255
unsigned char checksum(const unsigned char *p, int n) {
    unsigned char sum = 0;
    for (int i = 0; i < n; i++)
        sum += p[i];
    return sum;
}
