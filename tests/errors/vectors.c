// Wrong uses of vector types are refused.
// RUN: not mcc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mcc -S -o %t.s -DGENERAL %s 2>&1 | FileCheck %s --check-prefix=GENERAL
typedef int Words __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

#ifdef GENERAL
// GENERAL: error: a 'general-regs-only' function cannot use 16-byte vectors
__attribute__((target("general-regs-only"))) void twice(Words *w) {
    *w += *w;
}
#else
// CHECK: error: a vector's size must be that of 'int' times a power of two
typedef int Three __attribute__((vector_size(12)));
// CHECK: error: a vector's lanes must be integers or floats
typedef _Bool Truths __attribute__((vector_size(16)));

void wrong(Words w, Shorts s, Floats f, int n) {
    // CHECK: error: incompatible types when assigning {{.*}}; a cast would keep the bits
    w = s;
    // CHECK: error: invalid operands to binary '+'
    w = w + f;
    // CHECK: error: invalid operands to binary '&'
    f = f & f;
    // CHECK: error: a value of type 'int' may not fit a lane of 'Shorts' {{.*}}; cast it to 'short'
    s = s + n;
    // CHECK: error: cannot cast 'Words' {{.*}} to 'int'
    n = (int)w;
    // CHECK: error: a condition must be a number or a pointer
    n = w ? 1 : 2;
}
#endif
