// An error underlines its operands, and a note points to the earlier declaration.
// RUN: not mcc -fsyntax-only %s 2>&1 | FileCheck --strict-whitespace %s
// clang-format off
float ratio;
int f(int *pointer) { return (pointer + 1) * ratio; }
// CHECK: error: invalid operands to binary '*' ('int *' and 'float')
// CHECK-NEXT: {{^}}    5 | int f(int *pointer) { return (pointer + 1) * ratio; }
// CHECK-NEXT: {{^}}      |                              ~~~~~~~~~~~~~~^~~~~~~{{$}}
double ratio;
// CHECK: :[[#@LINE-1]]:8: error: conflicting types for 'ratio': 'double', but earlier 'float'
// CHECK: :4:7: note: previous definition is here
