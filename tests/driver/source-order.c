// -fno-toplevel-reorder lays definitions out as they are written, and keeps unused variables.
// DEFINE: %{compile} = mcc -fno-toplevel-reorder %s -o %t.o -c
// DEFINE: %{check} = arm-none-eabi-nm -n %t.o | sort -s -f -k2,2 | FileCheck %s
// RUN: %{compile} -O0 && %{check}
// RUN: %{compile} -O2 -g && %{check}
// RUN: %{compile} -Os && %{check}
// RUN: mcc run -fno-toplevel-reorder %s
// RUN: not %{compile} -DLATE_ASSEMBLY 2>&1 | FileCheck %s --check-prefix=LATE

// CHECK:      d large
// CHECK-NEXT: d unused
// CHECK-NEXT: d calls
// CHECK-NEXT: D declared_first
// CHECK-NEXT: T early
// CHECK-NEXT: T main
// CHECK-NEXT: t between
// CHECK-NEXT: t callee
// LATE: error: under '-fno-toplevel-reorder', 'asm' at file scope must precede every definition
extern char declared_first;
static int callee(int x);

__asm__(".global early\nearly: nop");

static int large[8] = {1};
static short unused = 2;

int main(void) {
    static int calls = 3;
    large[0] += calls++;
    return callee(large[0]) != 8;
}

__attribute__((section(".text"))) static const int between = 5;
char declared_first = 4;

__attribute__((noinline)) static int callee(int x) {
    return x + declared_first;
}

#ifdef LATE_ASSEMBLY
__asm__("late: nop");
#endif
