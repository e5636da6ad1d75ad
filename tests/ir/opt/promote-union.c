// Overlapping members of a union are put together from the pieces that were stored.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=slot
// RUN: mcc -O2 --interpret %s
// CHECK: func @pun
__attribute__((noinline)) unsigned pun(float f, unsigned char low) {
    union {
        float f;
        unsigned word;
        unsigned char bytes[4];
    } u = {f};
    u.bytes[1] = low;
    return u.word;
}
int main(void) {
    return pun(1.0f, 0x5a) != 0x3f805a00;
}
