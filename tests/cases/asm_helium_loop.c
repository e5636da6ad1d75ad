// Hand-written tail-predicated loops as neural-network kernels write them: even-register
// accumulators ("Te"), low-register pointers ("l"), and clobbers of lr and of the callee-saved q4,
// inside a counted C loop.
// RUN: mcc run -O0 -Werror=external-assembler %s
// RUN: mcc run -O2 -Werror=external-assembler %s
// RUN: mcc run -Os -Werror=external-assembler %s
#include <stdint.h>

#define CHECK(id, ok)                                                                              \
    do {                                                                                           \
        if (!(ok))                                                                                 \
            return id;                                                                             \
    } while (0)
#define NOINLINE __attribute__((noinline))
enum { ROWS = 5, COLUMNS = 53 };

static int8_t weights[ROWS][COLUMNS], input[COLUMNS];
static int32_t dots[ROWS], sums[ROWS];

NOINLINE static void layer(int rows, int32_t columns) {
    for (int row = 0; row < rows; row++) {
        const int8_t *w = weights[row], *x = input;
        int32_t dot = row, sum = 0;
        __asm volatile(" .p2align 2                 \n"
                       "   wlstp.8     lr, %[n], 1f \n"
                       "2: vldrb.8     q0, [%[w]], #16\n"
                       "   vaddva.s8   %[sum], q0   \n"
                       "   vldrb.8     q4, [%[x]], #16\n"
                       "   vmladava.s8 %[dot], q0, q4\n"
                       "   letp        lr, 2b       \n"
                       "1:                          \n"
                       : [w] "+r"(w), [x] "+r"(x), [dot] "+Te"(dot), [sum] "+Te"(sum)
                       : [n] "r"(columns)
                       : "q0", "q4", "memory", "r14");
        dots[row] = dot;
        sums[row] = sum;
    }
}

// Widening loads take only r0-r7 as their base.
NOINLINE static int32_t energy(const int8_t *p, int32_t n) {
    int32_t total;
    __asm volatile("   mov        %[total], 0\n"
                   "   wlstp.16   lr, %[n], 1f\n"
                   "2: vldrb.s16  q1, [%[p]], #8\n"
                   "   vmlava.s16 %[total], q1, q1\n"
                   "   letp       lr, 2b\n"
                   "1:"
                   : [p] "+l"(p), [total] "=&Te"(total)
                   : [n] "r"(n)
                   : "q1", "r14", "memory");
    return total;
}

NOINLINE static void fill(uint8_t *p, uint8_t value, uint32_t n) {
    __asm volatile("   vdup.8  q0, %[value]\n"
                   "   wlstp.8 lr, %[n], 1f\n"
                   "2: vstrb.8 q0, [%[p]], #16\n"
                   "   letp    lr, 2b\n"
                   "1:"
                   : [p] "+r"(p)
                   : [n] "r"(n), [value] "r"(value)
                   : "q0", "memory", "r14");
}

static volatile float gain = 1.25f;
static volatile int rows = ROWS;

int main(void) {
    for (int i = 0; i < COLUMNS; i++) {
        input[i] = (int8_t)(i * 37 % 251 - 125);
        for (int row = 0; row < ROWS; row++)
            weights[row][i] = (int8_t)((i + 3) * (row + 11) % 255 - 127);
    }
    for (int32_t n = 0; n <= COLUMNS; n++) {
        float kept = gain * (float)n;
        layer(rows, n);
        CHECK(1, kept == gain * (float)n);
        for (int row = 0; row < ROWS; row++) {
            volatile int32_t dot = row, sum = 0;
            for (int i = 0; i < n; i++) {
                dot += weights[row][i] * input[i];
                sum += weights[row][i];
            }
            CHECK(2, dots[row] == dot);
            CHECK(3, sums[row] == sum);
        }
        volatile int32_t squares = 0;
        for (int i = 0; i < n; i++)
            squares += input[i] * input[i];
        CHECK(4, energy(input, n) == squares);

        uint8_t buffer[COLUMNS + 2] = {0};
        fill(buffer + 1, 0xA5, (uint32_t)n);
        for (int i = 0; i < COLUMNS + 2; i++)
            CHECK(5, buffer[i] == (i >= 1 && i <= n ? 0xA5 : 0));
    }
    return 0;
}
