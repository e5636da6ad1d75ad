// In #if, a single character has the sign of `char`, as in GCC.
// RUN: mcc -E -P %s | FileCheck %s --check-prefix=UNSIGNED
// RUN: mcc -E -P -fsigned-char %s | FileCheck %s --check-prefix=SIGNED
// UNSIGNED: int wraps
// SIGNED: int negative
#if 'a' - 'b' < 0
int negative;
#else
int wraps;
#endif
#if 'aa' - 'bb' > 0
#error several characters make an int
#endif
