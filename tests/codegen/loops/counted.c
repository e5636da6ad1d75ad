// Without MVE, a counted loop still starts with WLS or DLS and ends with LE.
// RUN: mcc -O2 -mcpu=cortex-m55+nomve -S -o - %s | FileCheck %s
// RUN: mcc run -O2 -mcpu=cortex-m55+nomve %s

// CHECK-LABEL: hash:
// CHECK-NOT: cbz
// CHECK: wls lr, r1
// CHECK: le lr
__attribute__((noinline)) unsigned hash(const unsigned char *text, unsigned n, unsigned h) {
    for (unsigned i = 0; i < n; i++)
        h = h * 31 + text[i];
    return h;
}

// CHECK-LABEL: signed_hash:
// CHECK: dls lr, r1
// CHECK: le lr
__attribute__((noinline)) unsigned signed_hash(const unsigned char *text, int n, unsigned h) {
    for (int i = 0; i < n; i++)
        h = h * 31 + text[i];
    return h;
}

static volatile int none = 0, three = 3;

int main(void) {
    static const unsigned char text[] = {1, 2, 3};
    return !(hash(text, (unsigned)none, 7) == 7 && hash(text, (unsigned)three, 0) == 1026 &&
             signed_hash(text, none - 1, 7) == 7 && signed_hash(text, three, 0) == 1026);
}
