// No table stretches from the cases to a selector that lies far from all of them.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=data
// CHECK: func @far
int far(int x) {
    switch ((x & 1) + 1000000000) {
    case 1: return 4;
    case 2: return 77;
    case 3: return 12;
    case 4: return 9;
    default: return 0;
    }
}
