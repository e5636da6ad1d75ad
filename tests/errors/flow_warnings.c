// Missing returns and reads before any write are found, but not where a path is in doubt.
// RUN: mcc -fsyntax-only -fmax-errors=0 -Wall %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
_Noreturn void stop(void);
void fill(int *);
int falls(int n) { if (n) return 1; }
// CHECK: :[[#@LINE-1]]:37: warning: 'falls' can end without returning a value [-Wreturn-type]
int stops(int n) { if (n) return 1; stop(); }
int spins(int n) { for (;;) if (n) return 1; }
int breaks(int n) { while (1) if (n) break; }
// CHECK: :[[#@LINE-1]]:45: warning: 'breaks' can end without returning a value [-Wreturn-type]
int covers(int n) { switch (n) { case 0: return 1; default: return 2; } }
int never(void) { int x; return x; }
// CHECK: :[[#@LINE-1]]:33: warning: 'x' is used uninitialised [-Wuninitialized]
int sums(int *a, int n) { int sum; while (n--) sum += a[n]; return sum; }
// CHECK: :[[#@LINE-1]]:48: warning: 'sum' is used uninitialised [-Wuninitialized]
int one_arm(int n) { int x; if (n) x = 1; return x; }
// CHECK: :[[#@LINE-1]]:50: warning: 'x' may be used uninitialised [-Wmaybe-uninitialized]
int both_arms(int n) { int x; if (n) x = 1; else x = 2; return x; }
int same_test(int n) { int x; if (n) x = 1; return n ? x : 0; }
int filled(void) { int x; fill(&x); return x; }
int carried(int *a) { int last; for (int i = 0; i < 4; i++) { if (i) a[i] = last; last = i; } return 0; }
int main(void) {}
