// Structs keep their values through calls, assignments and initialisers.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#include <stdarg.h>
#include <string.h>

// clang-format off
typedef struct { char a, b, c; } Three;
typedef struct { short v[7]; } Fourteen;
typedef struct { int v[6]; } Large;
typedef struct { float x, y, z; } Point;
typedef struct { long long wide; char tag; } Aligned;
typedef struct {} Empty;
typedef struct { const char *name; int *where; unsigned low : 3, high : 9; double scale; char text[6]; } Entry;
// clang-format on

static Large shared = {{1, 2, 3, 4, 5, 6}};

NOINLINE static Large reversed(const Large *from) {
    return (Large){{from->v[5], from->v[4], from->v[3], from->v[2], from->v[1], from->v[0]}};
}

NOINLINE static Large rotated(Large from) {
    from.v[0] += 10;
    return (Large){{from.v[1], from.v[2], from.v[3], from.v[4], from.v[5], from.v[0]}};
}

NOINLINE static Three mixed(int first, Fourteen f, Empty e, Aligned a, Three t, Point p) {
    (void)e;
    return (Three){(char)(first + f.v[6]), (char)(a.tag + (a.wide >> 40)), (char)(t.c + p.z)};
}

NOINLINE static Point scaled(Point p, double by) {
    return (Point){p.x * (float)by, p.y * (float)by, p.z * (float)by};
}

NOINLINE static int difference(Large a, Large b) {
    return a.v[0] - b.v[0];
}

NOINLINE static double variadic(int count, ...) {
    va_list list, again;
    va_start(list, count);
    va_copy(again, list);
    double sum = va_arg(list, Three).c;
    sum += va_arg(list, int);
    sum += (double)va_arg(list, Aligned).wide;
    sum += va_arg(list, Point).y;
    sum += va_arg(list, double);
    sum += va_arg(list, Large).v[5];
    sum += va_arg(again, Three).a;
    va_end(again);
    va_end(list);
    return sum;
}

NOINLINE static int old_style(c, f) signed char c;
float f;
{ return c + (int)f; }

NOINLINE static void dirty_stack(void) {
    volatile char junk[512];
    for (unsigned i = 0; i < sizeof junk; i++)
        junk[i] = 0x55;
}

NOINLINE static void check_initialisers(int n) {
    int table[40] = {1, 2, 3, n, 5, 6, 7, 8, [12] = 13};
    int sparse[20] = {[2] = n, [5] = 1, [9] = 2, [14] = 3};
    const short fixed[] = {3, 1, 4, 1, 5};
    Entry entries[3] = {{"one", &shared.v[2], 5, 300, 1.5, "abc"},
                        {"two", &n, n, 7, -2.0, "uvwxyz"}};
    Entry few = {.high = n};
    int sum = 0;
    for (int i = 0; i < 40; i++)
        sum += table[i] + sparse[i / 2];
    EXPECT(sum == 49 + 20 && fixed[n] == 5);
    EXPECT(*entries[0].where == 4 && entries[0].high == 300 && entries[0].text[5] == 0);
    EXPECT(entries[1].where == &n && entries[1].low == 4 && entries[1].high == 7);
    EXPECT(strcmp(entries[1].name, "two") == 0 && entries[1].text[5] == 'z' && !entries[2].name);
    EXPECT(few.high == 4 && few.low == 0 && few.scale == 0 && !few.where && few.text[5] == 0);
}

int main(void) {
    Large own = shared, seen = shared;
    shared = reversed(&shared);
    seen = reversed(&seen);
    own = rotated(own);
    EXPECT(shared.v[0] == 6 && shared.v[5] == 1 && seen.v[5] == 1 && own.v[5] == 11);
    own = (Large){{own.v[1], own.v[0]}};
    EXPECT(own.v[0] == 3 && own.v[1] == 2 && own.v[5] == 0 && rotated(own).v[0] == 2);
    EXPECT(difference(({
                          own.v[0] = 9;
                          own;
                      }),
                      ({
                          Large other = {{4}};
                          other;
                      })) == 5);
    EXPECT((own.v[1] ? shared : own).v[0] == 6 && (own = seen = shared).v[1] == 5);

    Three t = mixed(1, (Fourteen){{[6] = 2}}, (Empty){}, (Aligned){3LL << 40, 4}, (Three){5, 6, 7},
                    (Point){.z = 8});
    EXPECT(t.a == 3 && t.b == 7 && t.c == 15 && scaled((Point){1, 2, 3}, 2).z == 6);
    EXPECT(variadic(6, t, 100, (Aligned){1000, 0}, (Point){.y = 0.5F}, 0.25, shared) == 1119.75);
    EXPECT(old_style(0x1fe, 5.5) == 3);
    dirty_stack();
    check_initialisers(4);
    return 0;
}
