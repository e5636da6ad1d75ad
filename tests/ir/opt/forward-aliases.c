// A store spoils an earlier one unless types, restrict or the index's range keep them apart.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK-LABEL: @may_alias
// CHECK: load
int may_alias(int *a, int *b) {
    *a = 1, *b = 2;
    return *a;
}
// CHECK-LABEL: @by_type
// CHECK: return 1
int by_type(int *a, float *b) {
    *a = 1, *b = 2;
    return *a;
}
// CHECK-LABEL: @by_restrict
// CHECK: return 1
int by_restrict(int *restrict a, int *b) {
    *a = 1, *b = 2;
    return *a;
}
// CHECK-LABEL: @by_range
// CHECK: return 1
int by_range(int *a, unsigned i) {
    a[8] = 1, a[i % 8] = 2;
    return a[8];
}
// CHECK-LABEL: @range_too_wide
// CHECK: load
int range_too_wide(int *a, unsigned i) {
    a[8] = 1, a[i % 9] = 2;
    return a[8];
}
