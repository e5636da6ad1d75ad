// What can't cross between the security states is refused.
// RUN: not mcc -mcmse -DDECLARATIONS -S -o - %s 2>&1 | FileCheck --check-prefix=DECL %s
// RUN: not mcc -mcmse -DRESULT -S -o - %s 2>&1 | FileCheck --check-prefix=RESULT %s
// RUN: not mcc -mcmse -S -o - %s 2>&1 | FileCheck %s
// RUN: mcc -S -o %t.s %s 2>&1 | FileCheck --check-prefix=PLAIN %s
#define ENTRY __attribute__((cmse_nonsecure_entry))
#define NON_SECURE __attribute__((cmse_nonsecure_call))
// PLAIN: warning: 'cmse_nonsecure_entry' is ignored without '-mcmse'

#if defined DECLARATIONS
// DECL: error: only an external function can be a 'cmse_nonsecure_entry'
ENTRY static void hidden(void) {}
// DECL: error: 'cmse_nonsecure_call' is for pointers to functions, not 'direct'
NON_SECURE void direct(void);
#elif defined RESULT
// RESULT: error: the result of a 'cmse_nonsecure_entry' function must fit in registers
ENTRY struct pair { int a, b; } pair(void) { return (struct pair){0}; }
// RESULT: warning: a union that leaves the secure state may take secrets with it
ENTRY union either { char a; int b; } either(void) { return (union either){0}; }
#else
// CHECK: :[[#@LINE+1]]:11: error: the arguments of a 'cmse_nonsecure_entry' function must fit in
ENTRY int many(int a, int b, int c, int d, int e) { return e; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: the arguments of a non-secure call must fit in registers
void call(void NON_SECURE (*f)(int, long long, int)) { f(1, 2, 3); }
#endif
