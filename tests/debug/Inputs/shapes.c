// Frames of every shape, and variables that the optimiser moves about, each run briefly.
#include <stdarg.h>
#include <stdint.h>

#define KEEP __attribute__((noinline, noipa))

volatile int sink;
volatile int three = 3;

typedef struct {
    int x;
    short y;
} Point;
typedef struct {
    int words[6];
} Big;

KEEP int touch(int n) {
    sink = n;
    return n + 1;
}

KEEP int leaves_early(int n) {
    if (n < 0)
        return 0;
    int first = touch(n);
    if (first > 5)
        return touch(first + 1);
    int second = touch(first * 3);
    return first - second;
}

KEEP int variadic(int count, ...) {
    va_list args;
    va_start(args, count);
    int total = 0;
    for (int i = 0; i < count; i++)
        total += touch(va_arg(args, int));
    va_end(args);
    return total;
}

KEEP int dynamic(int count) {
    int total = 0;
    for (int round = 1; round < 3; round++) {
        volatile int cells[count * round];
        cells[round] = touch(round);
        total += cells[round];
    }
    return total;
}

KEEP int huge_frame(int n) {
    volatile char bytes[70000];
    volatile int far = n;
    bytes[n] = (char)touch(far);
    return bytes[n];
}

KEEP float keeps_floats(float a, double b) {
    float scaled = a * 3;
    sink = touch((int)a);
    double sum = b + scaled;
    sink = touch((int)sum);
    return scaled + (float)sum + a;
}

KEEP int split_argument(int a, int b, Big big) {
    return touch(a) + big.words[b];
}

KEEP int spills(int a, int b, int c, int d, int e) {
    int f = touch(a + 10);
    int g = touch(b + 20);
    int h = touch(c + 30);
    int i = touch(d + 40);
    int j = touch(e + 50);
    int k = touch(f + g);
    for (int round = 0; round < three; round++) {
        k += touch(a * b + c * d + e);
        f ^= touch(g * h + i * j + k);
    }
    return a + b + c + d + e + f + g + h + i + j + k;
}

static int clamp(int value, int limit) {
    int excess = value - limit;
    if (excess > 0)
        value = touch(limit);
    return value;
}

KEEP int swaps(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = clamp(rest, 25);
    }
    return a;
}

KEEP int narrow_and_wide(int8_t small, uint16_t half) {
    int64_t wide = (int64_t)small << 33;
    Point point = {small, (short)half};
    for (uint8_t i = 254; i != 1; i++) {
        wide += touch(i);
        small = (int8_t)(small * 7);
        point.x += touch(small);
        point.y++;
    }
    return (int)(wide >> 30) + point.x + point.y;
}

KEEP int threaded(int n) {
    int mode = 0;
    if (n > 2)
        mode = 1;
    int seen = touch(n);
    if (mode)
        seen += touch(7);
    sink = seen;
    switch (n) {
    case 1: seen = touch(11); break;
    case 2: seen = touch(seen); break;
    case 3: seen += touch(13); break;
    case 4: sink = 4; break;
    default: seen = 0;
    }
    return touch(seen) + 1;
}

KEEP int unrolled(const int *items, int count) {
    int total = 0;
    for (int i = 0; i < 3; i++)
        total += items[i] * three;
    sink = total;
    for (int i = 0; i < count; i++)
        total += items[i];
    sink = total;
    return total;
}

// A leaf with a hardware loop, which keeps its return address in another register.
KEEP uint32_t shuffles(uint32_t bits, int count) {
    while (count--)
        bits = bits >> 1 ^ bits * 5;
    return bits;
}

// Only the low bits of these variables are computed.
KEEP uint8_t low_byte(uint32_t x, uint32_t y) {
    uint32_t masked = x & 0xfff;
    uint32_t sum = masked + y;
    uint32_t product = sum * 5;
    return (uint8_t)(product + (sum & 3));
}

int main(void) {
    static const int items[] = {5, 7, 11, 13, 17};
    int n = three;
    sink = leaves_early(-n) + leaves_early(n) + leaves_early(n * n);
    sink = variadic(n, 4, 5, 6);
    sink = dynamic(n);
    sink = huge_frame(n);
    sink = (int)keeps_floats(1.5F, 2.25);
    sink = split_argument(n, 2, (Big){{1, 2, 3}});
    sink = spills(1, 2, n, 4, 5);
    sink = swaps(144, 89);
    sink = narrow_and_wide(-3, 65535);
    sink = threaded(n) + threaded(n - 1);
    sink = unrolled(items, n + 2);
    sink = (int)shuffles(0x1234, n);
    sink = low_byte(0x12345, 77);
    return 0;
}
