// One run reports each syntax error once, and nothing that merely follows from it.
// RUN: not mcc -fsyntax-only -fmax-errors=0 -Wall %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
struct point { int x, y; }
// CHECK: :[[#@LINE-1]]:27: error: expected ';' after the definition
int count;
struct pair { int first int second; };
// CHECK: :[[#@LINE-1]]:24: error: expected ';' after a member
enum colour { RED GREEN };
// CHECK: :[[#@LINE-1]]:19: error: expected ',' between enumerators
int scale(uint32_t factor) { return (uint32_t)factor * 2; }
// CHECK: :[[#@LINE-1]]:11: error: unknown type name 'uint32_t'
int sum(int *values, int n) {
    int total = 0
    // CHECK: :[[#@LINE-1]]:18: error: expected ';' after a declaration
    for (int i = 0 i < n; i++) { total += values[i]; }
    // CHECK: :[[#@LINE-1]]:19: error: expected ';' after a declaration
    total = (total + 1;
    // CHECK: :[[#@LINE-1]]:23: error: expected ')' before ';'
    if (total > ) { total = 0; } else { total = 1; }
    // CHECK: :[[#@LINE-1]]:17: error: expected an expression before ')'
    return total +;
    // CHECK: :[[#@LINE-1]]:19: error: expected an expression before ';'
}
int table[] = {1, 2 3};
// CHECK: :[[#@LINE-1]]:21: error: expected '}' before '3'
int fine(struct pair *pair) { return pair->second + GREEN + count; }
}
// CHECK: :[[#@LINE-1]]:1: error: this '}' closes nothing
void unclosed(void) { count++;
// CHECK: :[[#@LINE-1]]:31: error: expected '}' at the end of the file
