// At -Os, arms that end alike share their ending, even where the IR can't merge them.
// RUN: mcc -Os -S -o - %s | FileCheck %s
// CHECK: bl report
// CHECK-NOT: bl report
void first(void), second(void), report(int, int, int);
volatile int done;
void handle(int which) {
    if (which) {
        first();
        report(1, 2, 3);
    } else {
        second();
        report(4, 2, 3);
    }
    done = 1;
}
