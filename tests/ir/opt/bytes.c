// Bytes in order make one access, bytes in reverse a swap, and any other order neither.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// RUN: mcc -O2 --interpret %s
// CHECK-LABEL: @load_big
// CHECK: i32 = load %0 align 1
// CHECK-NEXT: bswap
__attribute__((noinline)) unsigned load_big(const unsigned char *p) {
    return (unsigned)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}
// CHECK-LABEL: @store_little
// CHECK: store %0, %1 align 1
// CHECK-NEXT: return
__attribute__((noinline)) void store_little(unsigned char *p, unsigned x) {
    p[0] = x, p[1] = x >> 8, p[2] = x >> 16, p[3] = x >> 24;
}
// CHECK-LABEL: @load_mixed
// CHECK-NOT: i32 = load
// CHECK: return
__attribute__((noinline)) unsigned load_mixed(const unsigned char *p) {
    return (unsigned)p[0] << 24 | p[2] << 16 | p[1] << 8 | p[3];
}
// The second load must see the first store.
__attribute__((noinline)) void smear(unsigned char *to, const unsigned char *from) {
    to[0] = from[0], to[1] = from[1];
}
int main(void) {
    unsigned char p[5];
    store_little(p + 1, 0x11223344);
    if (load_big(p + 1) != 0x44332211 || load_mixed(p + 1) != 0x44223311)
        return 1;
    smear(p + 2, p + 1);
    return p[3] != 0x44;
}
