// Line markers follow includes and #line.
// RUN: mcc -E %s | FileCheck %s
#include "Inputs/second/chain.h"
// CHECK: # 1 "{{.*}}chain.h" 1
// CHECK: second
// CHECK-NEXT: # 4 "{{.*}}line_markers.c" 2
#line 500 "dir\\made.y"
__LINE__ __FILE__
// CHECK: # 500 "dir\\made.y"
// CHECK-NEXT: 500 "dir\\made.y"
