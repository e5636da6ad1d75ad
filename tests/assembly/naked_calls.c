// A naked function takes in no callee that needs a frame or saved registers.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc -Os -S -o - %s | FileCheck %s
int get(void);
void put(int);

static void exchange(void) {
    int first = get(), second = get();
    put(first);
    put(second);
}

static void pause(void) {
    for (volatile int i = 0; i < 100; i++)
        continue;
}

static void wake(void) {
    __asm__ volatile("sev");
}

// CHECK-LABEL: handler:
// CHECK-NEXT: push {r0, lr}
// CHECK-NEXT: bl exchange
// CHECK-NEXT: bl pause
// CHECK-NEXT: sev
// CHECK-NEXT: pop {r0, pc}
__attribute__((naked)) void handler(void) {
    __asm__("push {r0, lr}");
    exchange();
    pause();
    wake();
    __asm__("pop {r0, pc}");
}
