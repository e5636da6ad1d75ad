// A program for the debugger to walk through. The tests find lines by the words in their comments.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define LIMIT 40
#define TWICE(x) ((x) + (x))
#define KEEP __attribute__((noinline, noipa))

typedef enum { IDLE, BUSY = 7, BROKEN = -2 } State;
typedef struct Node {
    struct Node *next;
    int16_t values[3];
    unsigned ready : 1;
    int level : 5;
    union {
        float ratio;
        uint32_t raw;
    };
} Node;
typedef struct {
    int x, y;
} Pair;
typedef struct {
    int words[8];
} Big;

Node tail = {.values = {4, 5, 6}};
Node head = {&tail, {1, -2, 3}, 1, -9, {.ratio = 1.5F}};
State state = BROKEN;
const volatile uint64_t stamp = 0x123456789abcdef0;
double _Complex phase = 1.0 + 2.0i;
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
bool enabled = true;
int (*handler)(int, ...);
volatile int sink;

KEEP int leaf(int a, long long wide, float real) {
    sink = a; // in leaf
    return a + (int)(wide >> 32) + (int)wide + (int)real;
}

static inline __attribute__((always_inline)) int scaled(int factor) {
    int product = factor * sink;
    return leaf(product, 0x500000007, 2.5F) + product + factor; // in scaled
}

KEEP int middle(Pair pair, Big big, int count) {
    static int calls = 10;
    int total = pair.x;
    int lengths[count];
    calls++;
    for (int i = 0; i < count; i++) {
        sink = i + 1;
        lengths[i] = scaled(big.words[i]);
        total += lengths[i]; // in loop
    }
    {
        int count = sink;
        sink = total; // in block
        total += count + pair.y;
    }
    return total + calls;
}

KEEP int sum(int count, ...) {
    va_list args;
    va_start(args, count);
    int total = 0;
    while (count-- > 0)
        total += va_arg(args, int);
    va_end(args);
    return total;
}

int main(void) {
    Big big = {{2, 3, 4}};
    handler = sum;
    int result = middle((Pair){100, 200}, big, 3); // in main
    result += handler(2, LIMIT, TWICE(1));
    return result != 456;
}
