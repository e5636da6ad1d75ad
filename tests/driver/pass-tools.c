// The pass manager dumps, times, limits and names passes, and what it prints compiles again.
// RUN: mcc -O2 --emit=ir --dump-after=legalise --dump-func=twice %s -o %t.ir 2>&1 | FileCheck %s
// CHECK:     ; after legalise
// CHECK-NOT: main
// CHECK:     twice
// CHECK-NOT: main
// RUN: %S/Inputs/expect-status 6 mcc --interpret %t.ir
// RUN: mcc -O2 --emit=ir --time-passes %s -o %t.ir 2>&1 | FileCheck %s --check-prefix=TIME
// TIME: parse
// TIME: legalise 2
// TIME: total
// RUN: mcc -O2 --emit=ir --pass-limit=1 %s -o %t.ir 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: note: optional run 1, the last, is '{{.+}}' on
// RUN: not mcc --passes=nonsense %s 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not mcc --emit=ir --disable-pass=legalise %s 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: '--{{.*}}' does not take '{{nonsense|legalise}}'
// NAME: note: it takes:
int twice(int x) {
    return 2 * x;
}

int main(void) {
    return twice(3);
}
