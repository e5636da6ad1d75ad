// Each bad directive gets its own error, and the run goes on.
// RUN: not mcc -E -o %t.i %s 2>&1 | FileCheck --implicit-check-not=error: %s
#incldue <stdio.h>
// CHECK: [[@LINE-1]]:2: error: unknown directive '#incldue'; did you mean '#include'?
#define F(a, a) a
// CHECK: [[@LINE-1]]:14: error: the macro already has a parameter of this name
#define G(a) #b
// CHECK: [[@LINE-1]]:14: error: '#' must be followed by a macro parameter
#define H a ##
// CHECK: [[@LINE-1]]:13: error: '##' needs a token after it
#if (1 + 2
#endif
// CHECK: [[@LINE-2]]:11: error: expected ')' before the end of the line
#if VERSION(3)
#else
#elif 1
#endif
// CHECK: [[@LINE-4]]:5: error: 'VERSION' is not a function-like macro
// CHECK: [[@LINE-3]]:2: error: #elif after #else
#endif
// CHECK: [[@LINE-1]]:2: error: #endif without #if
#error it's  broken
// CHECK: [[@LINE-1]]:2: error: #error it's broken
#define PAIR(a, b) a##b
PAIR(1) PAIR(+, /)
// CHECK: [[@LINE-1]]:1: error: macro 'PAIR' takes 2 arguments, but is given 1
// CHECK: [[@LINE-3]]:9: note: 'PAIR' is defined here
// CHECK: [[@LINE-3]]:9: error: pasting '+' and '/' does not give a valid token
#ifdef PAIR
// CHECK: [[@LINE+2]]:1: error: unterminated comment
// CHECK: [[@LINE-2]]:2: error: this conditional has no #endif
/*
