// Values that outlive a loop: the counter, an advanced pointer, the last element and the one
// before it. After a masked final round they come from the last active lane, and counters
// must not be rounded up to a whole vector.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
static int16_t source[80], target[80];
static volatile int length;

NOINLINE int counter_after(int16_t *restrict out, const int16_t *restrict in, int n) {
    int i, tag = 5;
    for (i = 0; i < n; i++, tag += 3)
        out[i] = (int16_t)(in[i] + tag);
    return in[i] + 1000 * tag;
}

NOINLINE int16_t *pointer_after(int16_t *restrict out, const int16_t *restrict in, int n) {
    while (n-- > 0)
        *out++ = (int16_t)(*in++ ^ 0x55);
    return out;
}

NOINLINE int last_two(int16_t *restrict out, const int16_t *restrict in, int n) {
    int16_t older = -1, newer = -2;
    for (int i = 0; i < n; i++) {
        older = newer;
        newer = in[i];
        out[i] = (int16_t)(newer - older);
    }
    return older * 4096 + newer;
}

NOINLINE int last_match(const int16_t *in, int n) {
    int found = -1;
    for (int i = 0; i < n; i++)
        if ((in[i] & 3) == 0)
            found = i;
    return found;
}

int main(void) {
    const volatile int16_t *in = source;
    volatile int16_t *out = target;

    for (volatile int i = 0; i < 80; i++)
        source[i] = (int16_t)(i * 37 % 211 + 1);
    for (int n = 0; n <= 70; n++) {
        length = n;
        out[n] = 12345;
        if (counter_after(target, source, length) != in[n] + 1000 * (5 + 3 * n))
            return 1;
        for (int i = 0; i < n; i++)
            if (out[i] != in[i] + 5 + 3 * i)
                return 2;
        if (pointer_after(target, source, length) != target + n)
            return 3;
        int newer = n > 0 ? in[n - 1] : -2, older = n > 1 ? in[n - 2] : n == 1 ? -2 : -1;
        if (last_two(target, source, length) != older * 4096 + newer)
            return 4;
        for (int i = 0; i < n; i++)
            if (out[i] != in[i] - (i ? in[i - 1] : -2))
                return 5;
        int found = n - 1;
        while (found >= 0 && (in[found] & 3))
            found--;
        if (last_match(source, length) != found)
            return 6;
        if (out[n] != 12345)
            return 7;
    }
    return 0;
}
