// A second initialiser for a flexible array member replaces the first, and its length too.
// RUN: mcc -w -S --emit=ir -o - %s | FileCheck %s
struct text {
    char n, a[];
};
struct numbers {
    char n;
    signed char a[];
};

// CHECK: data @by_string size 3 {{.*}}= "\00b"{{$}}
struct text by_string = {.a = "a long string", .a = "b"};
// CHECK: data @by_braces size 2 {{.*}}= "\00\04"{{$}}
struct numbers by_braces = {.a[5] = 1, .a = {4}};
// CHECK: data @by_element size 4 {{.*}}= "\00xbc"{{$}}
struct text by_element = {.a = {'a', 'b', 'c'}, .a[0] = 'x'};
// CHECK: data @by_literal size 3 {{.*}}= "\00\01\02"{{$}}
struct numbers by_literal = {.a[9] = 1, .a = (signed char[]){1, 2}};

// CHECK: data @by_member size 2 {{.*}}= "\00\02"{{$}}
union {
    struct text text;
    struct numbers numbers;
} by_member = {.numbers.a[10] = 1, .text.a[0] = 2};
