// Runaway includes and expansions end in an error that states the limit.
// RUN: not mcc -E -o %t.i -DLOOP %s 2>&1 | FileCheck --check-prefix=LOOP %s
// RUN: not mcc -E -o %t.i %s 2>&1 | FileCheck %s
#ifdef LOOP
#include __FILE__
#endif
// LOOP: fatal error: this exceeds the limit of 200 nested #include files
// LOOP: note: does {{.*}} lack an include guard?
#define TEN(x) x x x x x x x x x x
#define DROP(x)
#define EXPAND_AND_DROP(x) DROP(x)
EXPAND_AND_DROP(TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(1)))))))))))
// CHECK: [[@LINE-1]]:{{.*}} fatal error: this exceeds the limit of 8388608 tokens
