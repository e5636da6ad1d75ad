// Only definitions that a root leads to by live code are lowered, and equal strings are one.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s --implicit-check-not=unwanted
// CHECK: func @root(
// CHECK: call @helper([[TEXT:@str\.[0-9]+]], [[TEXT]])
// CHECK: func @kept() internal used
// CHECK: func @helper({{.*}} internal
static inline void unwanted_inline(void) {
    __asm__("wfi");
}
static int unwanted_data = 3;
void unwanted_call(int);

static int helper(const char *a, const char *b) {
    return a == b;
}

int root(int x) {
    if (sizeof(int) == 2 && x)
        unwanted_call(unwanted_data);
    return helper("same", "same");
    unwanted_inline();
}

__attribute__((used)) static void kept(void) {}
