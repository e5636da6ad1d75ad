// Printing that needs no formatter, and whose result is unused, calls a plainer function.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s | FileCheck --check-prefix=OUT --match-full-lines %s
// RUN: mcc -O2 -fno-builtin-printf -S -o - %s | FileCheck --check-prefix=KEPT %s
#include <stdio.h>

// CHECK-LABEL: plain:
// CHECK-NOT: printf
// KEPT-LABEL: plain:
// KEPT-NOT: putchar
// KEPT: formatted:
__attribute__((noinline)) void plain(const char *text, int letter) {
    printf("a line\n");
    printf("");
    printf("<");
    printf("%c", letter++);
    fprintf(stdout, "%c", letter);
    fprintf(stdout, "%s", text);
    fprintf(stdout, "> ");
    printf("%s", "100%\n");
    printf("%s\n", text);
}
// OUT: a line
// OUT-NEXT: <xytext> 100%
// OUT-NEXT: text

// CHECK-LABEL: formatted:
// CHECK-NOT: put
// CHECK: main:
__attribute__((noinline)) int formatted(int count) {
    printf("no newline, ");
    printf("5%%\n");
    printf("spare\n", count++);
    return printf("counted\n") + count;
}
// OUT-NEXT: no newline, 5%
// OUT-NEXT: spare
// OUT-NEXT: counted

int main(void) {
    plain("text", 'x');
    return formatted(0) != 9;
}
