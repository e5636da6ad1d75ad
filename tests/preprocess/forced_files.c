// -imacros keeps only a file's macros, and comes before -include whatever their order.
// RUN: mcc -E -P -include %S/Inputs/second/chain.h -imacros %S/Inputs/Drivers/Half.h %s \
// RUN:   | FileCheck --implicit-check-not=unguarded %s
#ifdef HALF_H
main
#endif
// CHECK: second
// CHECK-NEXT: main
