// Aliases, weak symbols, constructors, inline definitions and thread-locals link and work.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

static int order;
static _Thread_local int own = 5, own_zero[3];
extern int absent(void) __attribute__((weak));
static int absent_too(void) __attribute__((weakref("nowhere")));

__attribute__((constructor(200))) static void second(void) {
    order = order * 10 + 2;
}

__attribute__((constructor(101))) static void first(void) {
    order = order * 10 + 1;
}

static int hidden(void) {
    static int calls;
    return ++calls;
}

int exposed(void) __attribute__((alias("hidden")));
int renamed(void) __asm__("exposed");
static int local_name(void) __attribute__((alias("hidden")));

int padding = 1, count = 2;
static int local_count __attribute__((alias("count")));
static int *volatile count_address = &local_count;

extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int x) {
    return x + 1;
}

static const struct Node {
    const struct Node *next;
    const char *text;
    int *numbers;
} ring[2] = {{ring + 1, &"first" [2], (int[]) { 7, 8 }}, {ring, "second", 0}};

int main(void) {
    EXPECT(order == 12 && !absent && !absent_too);
    EXPECT(exposed() == 1 && renamed() == 2 && only_inline(2) == 3);
    EXPECT(local_name() == 3 && *count_address == 2);
    own_zero[2] += own++;
    EXPECT(own == 6 && own_zero[2] == 5);
    EXPECT(ring[1].next->next == ring + 1 && ring[0].text[0] == 'r' && ring[0].numbers[1] == 8);
    return 0;
}
