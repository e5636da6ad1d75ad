// A switch that only chooses constants becomes arithmetic, a table or a bit test.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not="switch %"
// RUN: mcc -O2 --interpret %s
// CHECK-LABEL: @linear
// CHECK: mul {{.*}}, 10
__attribute__((noinline)) int linear(int x) {
    switch (x) {
    case -1: return 5;
    case 0: return 15;
    case 1: return 25;
    case 2: return 35;
    default: return 0;
    }
}
// CHECK-LABEL: @table
// CHECK: i8 = load
__attribute__((noinline)) int table(int x) {
    switch (x) {
    case 3: return -7;
    case 4: return 100;
    case 6: return 1;
    case 7: return 9;
    default: return 2;
    }
}
// CHECK-LABEL: @bits
// CHECK: lshr
__attribute__((noinline)) void bits(int c, int *count) {
    if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u')
        ++*count;
}
int main(void) {
    int sum = 0, vowels = 0;
    for (int i = -200; i < 200; i++) {
        sum += (linear(i) + table(i)) * (i + 3);
        bits(i, &vowels);
    }
    return !(sum == 3023 && vowels == 5);
}
