// Designators, overrides and brace elision give the same values to static and automatic objects.
// RUN: mcc run -O0 -w %s
// RUN: mcc run -O2 -w %s
#include <string.h>

struct point {
    int x, y;
};
struct shape {
    char name[4];
    struct point corners[2];
    union {
        int sides;
        struct {
            char low, high;
        };
    };
    unsigned a : 3, : 2, b : 9;
};

static int failures;

#define SAME(T, first, ...)                                                                        \
    do {                                                                                           \
        static const T fixed = __VA_ARGS__, expected = EXPAND first;                               \
        T automatic = __VA_ARGS__;                                                                 \
        failures += memcmp(&fixed, &expected, sizeof(T)) != 0;                                     \
        failures += memcmp(&automatic, &expected, sizeof(T)) != 0;                                 \
    } while (0)
#define EXPAND(...) __VA_ARGS__

typedef int row[6], long_row[100];
typedef union {
    struct point point;
    int whole;
} either, eithers[3], grid[2][2];
typedef struct point points[3];

static const int table[] = {10, 20, 30};
static const struct point origin = {3, 4}, copy = origin;
static const int *second = &table[2] - 1, *literal = (int[]){7, 8} + 1;
static int read_early = table[1] + origin.y, distance = &table[2] - table;
static struct {
    int count;
    short items[];
} flexible = {3, {1, 2, 3}};

int main(void) {
    SAME(row, ({0, 5, 9, 6, 0, 0}), {[1 ... 3] = 5, [2] = 9, 6});
    SAME(points, ({{1, 2}, {3, 4}, {5, 0}}), {1, 2, 3, 4, 5});
    SAME(points, ({{0, 7}, {0, 7}, {8, 0}}), {[0 ... 1].y = 7, 8});
    SAME(points, ({{1, 9}, {5, 0}, {1, 2}}), {[0 ... 2] = {1, 2}, [1] = {5}, [0].y = 9});
    SAME(struct shape, ({{'a', 'X', 'c'}}), {.name = "abc", .name[1] = 'X'});
    SAME(struct shape, ({{'a', 'b', 'c', 'd'}, {{1}}}), {"abcd", 1});
    SAME(struct shape, ({.sides = 0x200, .a = 5, .b = 300}), {.sides = -1, .high = 2, 5, 300});
    SAME(struct shape, ({.sides = 0x201}), {.low = 1, .high = 2});

    // In a range, each element's union is wiped only if it changes its member.
    SAME(eithers, ({{1, 0}, {1, 2}, {1, 0}}), {[0 ... 2].point.x = 1, [1].point.y = 2});
    SAME(eithers, ({{1, 0}, {1, 2}, {1, 0}}), {[0 ... 2] = {.point.x = 1}, [1].point.y = 2});
    SAME(eithers, ({{0, 2}, {1, 2}, {0, 2}}), {[1].point.x = 1, [0 ... 2].point.y = 2});
    SAME(eithers, ({{0, 2}, {0, 2}, {5, 2}}), {[1].whole = 1, {5}, [0 ... 2].point.y = 2});
    SAME(eithers, ({{2}, {0, 3}, {2}}), {[1] = {1, 1}, [0 ... 2].whole = 2, [1].point.y = 3});
    SAME(grid, ({{{1, 2}, {0, 2}}, {{0, 2}, {0, 2}}}),
         {[0][0].point.x = 1, [0][1].whole = 7, [0 ... 1][0 ... 1].point.y = 2});

    // A long range of one number.
    SAME(long_row, ({[0 ... 39] = -2, [40] = 3, [41 ... 99] = -2}), {[0 ... 99] = -2, [40] = 3});
    SAME(long_row, ({[99] = 4}), {[3] = 1, [99] = 4, [0 ... 98] = 0});

    int calls = 0, once[3] = {[0 ... 2] = ++calls};
    failures += calls != 1 || once[0] != 1 || once[2] != 1;
    failures += *second != 20 || *literal != 8 || copy.y != 4 || read_early != 24 || distance != 2;
    return failures + (flexible.items[2] != 3);
}
