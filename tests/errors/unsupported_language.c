// What is left out of the language is refused by name.
// RUN: not mcc -fsyntax-only -fmax-errors=0 %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
__int128 huge;
// CHECK: :[[#@LINE-1]]:1: error: the type '__int128' is not supported
_Decimal64 money;
// CHECK: :[[#@LINE-1]]:1: error: the type '_Decimal64' is not supported
unsigned short _Fract fraction;
// CHECK: :[[#@LINE-1]]:16: error: the type '_Fract' is not supported
void after_a_type(typeof(1) _Accum);
// CHECK: :[[#@LINE-1]]:29: error: the type '_Accum' is not supported
struct __attribute__((scalar_storage_order("big-endian"))) header { int length; };
// CHECK: :[[#@LINE-1]]:23: error: the 'scalar_storage_order' attribute is not supported
int outer(int n) {
    int inner(void) { return n; }
    // CHECK: :[[#@LINE-1]]:9: error: nested functions are not supported
    struct { char bytes[n]; } varying;
    // CHECK: :[[#@LINE-1]]:19: error: variable length arrays in a struct or union are not supported
    static int offsets[] = {&&second - &&first};
    // CHECK: :[[#@LINE-1]]:38: error: the difference of two labels is not supported in a static initialiser
first:
    __builtin_apply_args();
    // CHECK: :[[#@LINE-1]]:5: error: the builtin '__builtin_apply_args' is not supported
second:
    return inner() + (int)__builtin_frame_address(1);
    // CHECK: :[[#@LINE-1]]:51: error: '__builtin_frame_address' is supported only for level 0
}
const char *raw = R"(text)";
// CHECK: :[[#@LINE-1]]:19: error: raw string literals are not supported
int *kept = (static int[]){1, 2};
// CHECK: :[[#@LINE-1]]:14: error: a storage class in a cast or a compound literal is not supported
void unclosed(void) {
int next(void) { return 1; }
// CHECK: :[[#@LINE-1]]:5: error: nested functions are not supported
// CHECK: note: if it is not meant to be nested, a '}' is missing before it
}
