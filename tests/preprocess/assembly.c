// In assembly, unknown directives and lone quotes are text, and '#' may mark an immediate.
// RUN: mcc -E -P -x assembler-with-cpp %s | FileCheck --match-full-lines %s
#define LOAD(reg) movs reg, #SIZE
#define SIZE 8
# a comment
LOAD(r0) @ it's __ASSEMBLER__
// CHECK: # a comment
// CHECK-NEXT: movs r0, #8 @ it's 1
