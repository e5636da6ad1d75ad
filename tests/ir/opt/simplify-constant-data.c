// Constant tables, literals and statics that nothing writes are read at compile time.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=load --implicit-check-not="data @"
// CHECK: return 42
#include <string.h>
static const short table[] = {10, 30};
static int gain = 7;
int f(void) {
    return table[1] + gain + (int)strlen("hello");
}
