// Jump tables put a target beyond the 4094 bytes that loop instructions reach, which only layout
// can tell. The function is compiled again, and only the loop that is to blame gives way.
// RUN: mcc -O2 --emit=mir %s | FileCheck %s --check-prefix=PLANNED
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
// PLANNED: loop_end
// PLANNED: tail_end
// CHECK-LABEL: classify:
// CHECK-NOT: {{dls|wls|le}} lr
// CHECK: tbh
// CHECK-NOT: le lr
// CHECK: lstp.8
// CHECK: letp
#define FOUR(n)                                                                                    \
    case (n):                                                                                      \
    case (n) + 10:                                                                                 \
    case (n) + 20:                                                                                 \
    case (n) + 30:
#define MANY(n) FOUR(n) FOUR((n) + 40) FOUR((n) + 80) FOUR((n) + 120) FOUR((n) + 160)
#define ALL(n)                                                                                     \
    MANY(n)                                                                                        \
    MANY((n) + 200) MANY((n) + 400) MANY((n) + 600) MANY((n) + 800) MANY((n) + 1000)               \
        MANY((n) + 1200) MANY((n) + 1400) MANY((n) + 1600) MANY((n) + 1800) MANY((n) + 2000)       \
            MANY((n) + 2200)

static volatile unsigned seen[6];

__attribute__((noinline)) void classify(const unsigned *codes, unsigned n, unsigned char *marks) {
    for (unsigned i = 0; i < n; i++) {
        switch (codes[i]) {
            ALL(0) seen[0] += 1;
            break;
            ALL(2) seen[1] ^= 2;
            break;
            ALL(4) seen[2] |= 3;
            break;
            ALL(6) seen[3] -= 4;
            break;
            ALL(8) seen[4] = 5;
            break;
        }
    }
    for (unsigned i = 0; i < n; i++)
        marks[i] += 2;
}

int main(void) {
    static const unsigned codes[] = {0, 2390, 12, 7, 1008};
    static unsigned char marks[6];
    classify(codes, seen[5], marks);
    classify(codes, seen[5] + 5, marks);
    return !(seen[0] == 2 && seen[1] == 2 && seen[2] == 0 && seen[4] == 5 && marks[4] == 2 &&
             marks[5] == 0);
}
