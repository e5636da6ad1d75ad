// Branches, loops, switches and gotos reach the right statements, however oddly they nest.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

int never_defined(void);
static int trace;

static int note(int digit, int result) {
    trace = trace * 10 + digit;
    return result;
}

NOINLINE static int classify(long long x) {
    switch (x) {
    case -5000000000LL ... - 1000: return 1;
    case -3 ... 3:
    case 9: return 2;
    case 100 ... 100000: return 3;
    default: return 4;
    case 1LL << 40: return 5;
    }
}

NOINLINE static int unrolled_sum(const int *p, int n) {
    int sum = 0, rounds = (n + 2) / 3;
    switch (n % 3) {
    case 0: do { sum += *p++;
        case 2: sum += *p++;
        case 1: sum += *p++;
        } while (--rounds > 0);
    }
    return sum;
}

NOINLINE static int enter_dead_code(int way) {
    int total = 0;
    if (way)
        goto inside;
    if (0) {
        while (total < 10) {
            total += 100;
        inside:
            total += 3;
        }
    }
    switch (2) {
    case 1: total += never_defined();
    case 2: total += 1000;
    }
    return total;
}

NOINLINE static int execute(const unsigned char *code) {
    static void *const handlers[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *handlers[*code++];
increment:
    value++;
    goto *handlers[*code++];
twice:
    value *= 2;
    goto *(value > 100 ? &&stop : handlers[*code++]);
stop:
    return value;
}

NOINLINE static int leave_expression(int limit) {
    int sum = 0;
    for (int i = 0;; i++)
        sum += ({
            if (i == limit)
                break;
            if (i == 1)
                continue;
            if (i == 50)
                return -1;
            i;
        });
    return sum;
}

int main(void) {
    EXPECT((note(1, 0) && note(2, 1)) + (note(3, 1) || note(4, 1)) == 1 && trace % 9 == 4);
    trace = 0;
    if (!(note(1, 1) && note(2, 0)) && (note(3, 0) ? note(4, 1) : (note(5, 0), note(6, 1))))
        note(7, 0);
    EXPECT(trace == 123567);
    trace = 0;
    EXPECT((note(1, 7) ?: note(2, 8)) == 7 && (note(3, 0) ?: note(4, 8)) == 8 && trace == 134);
    if (0 && never_defined())
        never_defined();
    EXPECT(1 ? trace : never_defined());

    EXPECT(classify(-1000) == 1 && classify(-999) == 4 && classify(-5000000001LL) == 4);
    EXPECT(classify(-3) == 2 && classify(3) == 2 && classify(9) == 2 && classify(4) == 4);
    EXPECT(classify(100000) == 3 && classify(1LL << 40) == 5 && classify(1LL << 32) == 4);
    static const int numbers[] = {1, 2, 4, 8, 16};
    EXPECT(unrolled_sum(numbers, 5) == 31 && unrolled_sum(numbers, 3) == 7);
    EXPECT(enter_dead_code(0) == 1000 && enter_dead_code(1) == 1106);
    EXPECT(execute((const unsigned char[]){1, 2, 1, 2, 0}) == 6);
    EXPECT(leave_expression(5) == 9 && leave_expression(60) == -1);
    return 0;
}
