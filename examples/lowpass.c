// A five-tap low-pass FIR filter on 16-bit samples, in plain C, with a program that checks it.
//
//     mcc -O2 -S -o - examples/lowpass.c    shows its tail-predicated Helium loop
//     mcc run examples/lowpass.c            runs it under QEMU
#include <stdint.h>
#include <stdio.h>

// In Q15. The taps sum to one and none is negative, so the output can't overflow.
enum { TAPS = 5, OUTER = 1638, INNER = 7864, CENTRE = 13764 };

// `in` holds `count + TAPS - 1` samples.
void lowpass(const int16_t *restrict in, int16_t *restrict out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int32_t sum =
            OUTER * (in[i] + in[i + 4]) + INNER * (in[i + 1] + in[i + 3]) + CENTRE * in[i + 2];
        out[i] = (int16_t)(sum >> 15);
    }
}

enum { LONGEST = 100, GUARD = 8, UNTOUCHED = 0x5a5a };

static int16_t samples[LONGEST + TAPS - 1], filtered[LONGEST + GUARD];

// One output by the definition. Its volatile reads keep it scalar.
static int16_t convolve(const volatile int16_t *window) {
    static const int16_t taps[TAPS] = {OUTER, INNER, CENTRE, INNER, OUTER};
    int32_t sum = 0;
    for (int k = 0; k < TAPS; k++)
        sum += taps[k] * window[k];
    return (int16_t)(sum >> 15);
}

// A loop with no scalar remainder must still stop exactly at the end of the block.
static int count_errors(int count) {
    for (int i = 0; i < count + GUARD; i++)
        filtered[i] = UNTOUCHED;
    lowpass(samples, filtered, (size_t)count);
    int errors = 0;
    for (int i = 0; i < count + GUARD; i++)
        errors += filtered[i] != (i < count ? convolve(&samples[i]) : UNTOUCHED);
    return errors;
}

int main(void) {
    uint32_t noise = 1;
    for (int i = 0; i < LONGEST + TAPS - 1; i++) {
        noise = noise * 1664525 + 1013904223;
        samples[i] = (int16_t)(noise >> 16);
    }
    int errors = 0;
    for (int count = 0; count <= LONGEST; count++)
        errors += count_errors(count);
    printf("lowpass: %d wrong samples in blocks of 0 to %d\n", errors, LONGEST);
    return errors != 0;
}
