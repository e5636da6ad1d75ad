// A fault under `mcc run` names its function and line, even beside code that the linker dropped.
// RUN: not mcc run %s 2>&1 | FileCheck %s
// RUN: not mcc run -ffunction-sections -Wl,--gc-sections %s 2>&1 | FileCheck %s
// RUN: not mcc run %s -- null 2>&1 | FileCheck %s --check-prefix=NULL
// RUN: not mcc run -g0 %s 2>&1 | FileCheck %s --check-prefix=BARE
// CHECK: processor fault
// NULL: pc=0x00000000
// BARE: in poll{{$}}
void (*volatile callback)(void);

int dropped(int n) {
    return n * n;
}

static int peek(const volatile int *address) {
    return *address; // CHECK: in peek at {{.*}}fault-line.c:[[#@LINE]]
}

__attribute__((noinline)) int poll(int n) {
    return peek((int *)0xf0000000 + n) + 1; // CHECK-NEXT: inlined into poll at {{.*}}:[[#@LINE]]
}

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1)
        callback();        // NULL-NEXT: lr is from a call in main at {{.*}}:[[#@LINE]]
    return poll(argc) + 1; // CHECK-NEXT: lr is from a call in main at {{.*}}:[[#@LINE]]
}
