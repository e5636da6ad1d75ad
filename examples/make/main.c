// Mixes audio over and over while the SysTick interrupt breaks in, and checks every block.
#include <stdio.h>

#include "mixer.h"

#define SYST_CSR (*(volatile uint32_t *)0xe000e010)
#define SYST_RVR (*(volatile uint32_t *)0xe000e014)

enum { SYST_RUN_WITH_INTERRUPT = 7, CYCLES_PER_TICK = 32000 };
enum { SAMPLES = 1001, TICKS = 20 };

static int16_t left[SAMPLES], right[SAMPLES], mixed[SAMPLES];
static volatile int ticks_left = TICKS;

void SysTick_Handler(void) {
    if (ticks_left > 0)
        ticks_left--;
}

static int mix_block(int level) {
    for (int i = 0; i < SAMPLES; i++) {
        left[i] = (int16_t)(level + 3 * i);
        right[i] = (int16_t)(level - i);
    }
    mix(left, right, mixed, SAMPLES);
    int errors = 0;
    for (int i = 0; i < SAMPLES; i++)
        errors += mixed[i] != level + i;
    return errors;
}

int main(void) {
    SYST_RVR = CYCLES_PER_TICK - 1;
    SYST_CSR = SYST_RUN_WITH_INTERRUPT;
    int errors = 0;
    for (int block = 0; block == 0 || ticks_left > 0; block++)
        errors += mix_block(block % 1000);
    SYST_CSR = 0;
    printf("mixer: %d wrong samples in %d ticks\n", errors, TICKS);
    return errors != 0;
}
