// With no register free, a float moves from slot to slot through s0, though that is part of a live
// vector. The vector is unharmed, and the allocation checker agrees.
// RUN: mcc run -O2 %s
#include <arm_mve.h>

#define TEN(DO, t, u) DO(t##0, t##1) DO(t##1, t##2) DO(t##2, t##3) DO(t##3, t##4) DO(t##4, t##5) \
    DO(t##5, t##6) DO(t##6, t##7) DO(t##7, t##8) DO(t##8, t##9) DO(t##9, u##0)
#define EACH(DO) TEN(DO, 1, 2) TEN(DO, 2, 3) TEN(DO, 3, 4) TEN(DO, 4, 5)
#define DECLARE(i, next) float f##next = p[next];
#define ROTATE(i, next) f##i = f##next;
#define STORE(i, next) p[next] = f##next;

__attribute__((noinline)) int32x4_t rotate(int32x4_t v, volatile float *p, int rounds) {
    float f10 = p[10];
    EACH(DECLARE)
    while (rounds--) {
        float first = f10;
        v = vaddq_n_s32(vaddq(v, v), 1);
        EACH(ROTATE)
        f50 = first;
    }
    p[10] = f10;
    EACH(STORE)
    return v;
}

int main(void) {
    float numbers[51];
    for (int i = 0; i < 51; i++)
        numbers[i] = (float)i;
    int total = vaddvq(rotate(vdupq_n_s32(1), numbers, 3));
    for (int i = 0; i < 41; i++)
        if (numbers[10 + i] != (float)(10 + (i + 3) % 41))
            return 1;
    return total != 4 * 15;
}
