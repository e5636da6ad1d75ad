// SysTick lands inside vectorisable loops, and its handler runs such loops too. The handler is an
// ordinary C function: it must save q4-q7 if it uses them, and nothing may live below the stack
// pointer.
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
#define ICSR (*(volatile uint32_t *)0xE000ED04UL)
#define SYST_CSR (*(volatile uint32_t *)0xE000E010UL)
#define SYST_RVR (*(volatile uint32_t *)0xE000E014UL)
#define SYST_CVR (*(volatile uint32_t *)0xE000E018UL)
enum { N = 203, GUARD = 0x5A5A, TICKS_WANTED = 60 };

static int16_t left[N], right[N], mixed[N + 1], expected_mix[N];
static float wave[N], scaled[N];
static int32_t expected_dot[N + 1];
static uint8_t pixels[45], clipped[45];
static volatile uint32_t ticks, ticks_in_kernels, in_kernels, handler_errors;

NOINLINE static void mix(int16_t *restrict out, const int16_t *a, const int16_t *b, int n) {
    for (int i = 0; i < n; i++) {
        int32_t sum = a[i] + b[i];
        out[i] = (int16_t)(sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum);
    }
}

NOINLINE static int32_t dot(const int16_t *a, const int16_t *b, int n) {
    int32_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i] >> 8;
    return sum;
}

NOINLINE static void rectify(float *restrict out, const float *in, float gain, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[i] > 0.0f ? in[i] * gain : 0.0f;
}

void SysTick_Handler(void) {
    uint32_t n = 30 + ticks % 16, sum = 0;
    for (uint32_t i = 0; i < n; i++)
        clipped[i] = pixels[i] > 20 ? 20 : pixels[i];
    for (uint32_t i = 0; i < n; i++)
        sum += clipped[i];
    if (sum != 210 + (n - 21) * 20 || dot(left, right, (int)n) != expected_dot[n])
        handler_errors++;
    ticks_in_kernels += in_kernels;
    // Restarting the period lets the main loop advance however slow the host is.
    SYST_RVR = 3000 + ++ticks * 37 % 500;
    SYST_CVR = 0;
    ICSR = 1UL << 25;
}

int main(void) {
    // Reading through volatile keeps the reference results scalar.
    volatile int16_t *a = left, *b = right;
    for (int i = 0; i < N; i++) {
        a[i] = (int16_t)(i * 2731 % 60001 - 30000);
        b[i] = (int16_t)(i * 977 % 50021 - 25000);
        int32_t sum = a[i] + b[i];
        expected_mix[i] = (int16_t)(sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum);
        expected_dot[i + 1] = expected_dot[i] + (a[i] * b[i] >> 8);
        wave[i] = (float)(i % 17 - 8);
    }
    for (int i = 0; i < 45; i++)
        pixels[i] = (uint8_t)i;
    __asm volatile("" ::: "memory");
    SYST_RVR = 3000;
    SYST_CVR = 0;
    SYST_CSR = 7;

    for (uint32_t round = 0; ticks_in_kernels < TICKS_WANTED; round++) {
        int n = N - (int)(round % 19);
        float gain = (float)(round % 5 + 1);
        mixed[n] = GUARD;
        in_kernels = 1;
        mix(mixed, left, right, n);
        int32_t product = dot(left, right, n);
        rectify(scaled, wave, gain, n);
        in_kernels = 0;
        CHECK(1, product == expected_dot[n]);
        CHECK(2, mixed[n] == GUARD);
        for (int i = 0; i < n; i++) {
            CHECK(3, mixed[i] == expected_mix[i]);
            CHECK(4, scaled[i] == (i % 17 > 8 ? (float)(i % 17 - 8) * gain : 0.0f));
        }
    }
    SYST_CSR = 0;
    CHECK(5, handler_errors == 0);
    return 0;
}
