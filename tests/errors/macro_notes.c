// An error inside a macro is placed at the call, with notes that lead to the token.
// RUN: not mcc -E -o %t.i %s 2>&1 | FileCheck --strict-whitespace %s
#define RATIO(x) (x / 0)
#define OUTER RATIO(1)
#if	OUTER
#endif
// CHECK:      macro_notes.c:5:5: error: division by zero in #if
// CHECK-NEXT: {{^}}    5 | #if     OUTER
// CHECK-NEXT: {{^}}      |         ^
// CHECK-NEXT: macro_notes.c:4:15: note: expanded from macro 'OUTER'
// CHECK:      macro_notes.c:3:21: note: expanded from macro 'RATIO'
// CHECK-NEXT: {{^}}    3 | #define RATIO(x) (x / 0)
// CHECK-NEXT: {{^}}      |                     ^
