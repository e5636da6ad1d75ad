// Arguments reach main as they were given, whatever they hold.
// RUN: mcc run %s -- 'a b' '' x,y "it's \"q\"" '"' -O2 @file | FileCheck %s
// CHECK: [run-arguments][a b][][x,y][it's "q"]["][-O2][@file]{{$}}
#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 0; i < argc; i++)
        printf("[%s]", argv[i]);
    putchar('\n');
    return argv[argc] != NULL;
}
