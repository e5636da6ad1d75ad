// Where two blocks share a tail that reads the flags, no 16-bit form before it may spoil them.
// RUN: mcc run -Os %s
// RUN: mcc -Os -S -o - %s | FileCheck %s
// CHECK: eor r
// CHECK-NEXT: b .L
volatile int out;

__attribute__((noipa)) int arrives(int left, int step, int sum, int down, volatile int *mixed) {
    if (down) {
        left -= step;
        *mixed = sum + step;
        if (left == 0)
            goto there;
    } else {
        left += step;
        *mixed = sum ^ step;
        if (left == 0)
            goto there;
    }
    out = left;
    return 0;
there:
    out = 7;
    return 1;
}

int main(void) {
    int mixed;
    return !(arrives(-3, 3, 1, 0, &mixed) && !arrives(1, 3, 3, 0, &mixed) &&
             arrives(3, 3, 1, 1, &mixed) && !arrives(1, 3, -3, 1, &mixed));
}
