// When very many values live long, they wait in memory: words, floats and vectors, across a loop
// that is tail-predicated, and in slots that a second crowd of values takes over.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
// RUN: mcc -O2 -c -o %t.o --dump-after=spill-distant --dump-func=crowd %s 2>&1 | FileCheck %s
// CHECK: spill
// CHECK: tail-predicated
// CHECK: reload
#include <arm_mve.h>

#include "Inputs/expect.h"

#define FIVE(DO, i) DO(i##0) DO(i##1) DO(i##2) DO(i##3) DO(i##4)
#define EACH(DO) FIVE(DO, 1) FIVE(DO, 2) FIVE(DO, 3) FIVE(DO, 4) FIVE(DO, 5)
#define EIGHT(code) code code code code code code code code

static volatile int words[60], steps;
static volatile float floats[60];
static volatile int32x4_t vectors[60];

#define TAKE(i)                                                                                    \
    int word##i = words[i];                                                                        \
    float float##i = floats[i];                                                                    \
    int32x4_t vector##i = vectors[i];
#define GIVE(i)                                                                                    \
    words[i] = word##i + 1;                                                                        \
    floats[i] = float##i + 1;                                                                      \
    vectors[i] = vaddq(vector##i, 1);
#define WAIT EIGHT(EIGHT(steps++; steps++; steps++;))

// `early` is defined before the second crowd, and is still wanted by the next round after it.
NOINLINE void crowd(int32_t *numbers, int count, int rounds) {
    int early = words[0];
    while (rounds--) {
        steps += early;
        {
            EACH(TAKE)
            WAIT;
            for (int i = 0; i < count; i += 4) {
                mve_pred16_t active = vctp32q((uint32_t)(count - i));
                vst1q_p(numbers + i, vaddq(vld1q_z(numbers + i, active), vector10), active);
            }
            EACH(GIVE)
        }
        EACH(TAKE)
        WAIT;
        EACH(GIVE)
    }
}

int main(void) {
    static int32_t numbers[4];
    for (int i = 0; i < 60; i++) {
        words[i] = 1000 + i;
        floats[i] = (float)i;
        vectors[i] = (int32x4_t){i, 100 + i, 200 + i, 300 + i};
    }
    crowd(numbers, 3, 2);
    EXPECT(steps == 2 * (1000 + 2 * 192));
    EXPECT(numbers[0] == 22 && numbers[2] == 422 && numbers[3] == 0);
    for (int i = 10; i < 60; i++) {
        int added = i % 10 < 5 ? 4 : 0;
        int32x4_t vector = vectors[i];
        EXPECT(words[i] == 1000 + i + added && floats[i] == (float)(i + added));
        EXPECT(vector[0] == i + added && vector[3] == 300 + i + added);
    }
    return 0;
}
