// A value that would change only on a path that its own constancy rules out stays constant, while
// one that does change is left alone.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// RUN: mcc run -O2 %s
// CHECK-LABEL: @stays
// CHECK-NOT: @never
// CHECK: return {{(i32 )?}}1
void never(void);
volatile int ticks;

__attribute__((noipa)) int stays(int rounds) {
    int mode = 1;
    do {
        if (mode != 1)
            never();
        mode = 2 - mode;
        ticks++;
    } while (--rounds);
    return mode;
}

__attribute__((noipa)) int toggles(int rounds) {
    int mode = 1;
    do {
        mode = 3 - mode;
        ticks++;
    } while (--rounds);
    return mode;
}

int main(void) {
    return !(stays(5) == 1 && toggles(5) == 2 && toggles(4) == 1);
}
