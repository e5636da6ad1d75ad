// An IT block is a bundle, whose header sums it up: the flags and the base are uses, and a register
// that is only conditionally written is a use as well as a definition.
// RUN: mcc -O2 -S -o - --dump-after=it-blocks %s 2>%t | FileCheck --check-prefix=ASM %s
// RUN: FileCheck %s < %t
// CHECK: bundle uses {{.*}}r1{{.*}} flags defines {r{{[0-9]+}}}
// CHECK-NEXT: | it
// CHECK-NEXT: | r{{[0-9]+}} = ldr_imm.{{gt|le}} r1
// ASM: it {{gt|le}}
// ASM-NEXT: ldr{{gt|le}}
int load_if_large(int x, const int *p) {
    if (x > 9)
        x = *p;
    return x * x * x * x * x;
}
