// Two address steps stand together, in registers of their own, so that they share a cycle.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: lstp.16
// CHECK: adds {{r[0-7]}}, [[BASE:r[0-7]]], #{{[12]}}
// CHECK-NEXT: adds {{r[0-7]}}, [[BASE]], #{{[12]}}
// CHECK: letp
void weigh(const unsigned char *restrict in, unsigned char *restrict out, unsigned n) {
    for (unsigned i = 0; i < n; i++, in += 3)
        out[i] = (unsigned char)((60 * in[0] + 170 * in[1] + 26 * in[2]) >> 8);
}
