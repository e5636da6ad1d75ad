// Input, output, errors and the exit status pass through, with nothing added.
// RUN: echo hello | %S/Inputs/expect-status 42 mcc run %s > %t.out 2> %t.err
// RUN: echo HELLO | diff - %t.out
// RUN: echo done | diff - %t.err
#include <ctype.h>
#include <stdio.h>

int main(void) {
    for (int c; (c = getchar()) != EOF;)
        putchar(toupper(c));
    fputs("done\n", stderr);
    return 42;
}
