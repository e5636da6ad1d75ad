// A level meter whose interrupt handler measures each block of samples. main stands in for the
// converter: it fills the block and raises the interrupt.
#include <stdio.h>

#include "level.h"

#define NVIC_ISER (*(volatile uint32_t *)0xe000e100)
#define NVIC_ISPR (*(volatile uint32_t *)0xe000e200)

enum { SAMPLES_INTERRUPT = 1 << 0 };
enum { SAMPLES = 75, BLOCKS = 10, STEP = 3000 };

static int16_t block[SAMPLES];
static volatile int64_t measured;
static volatile int blocks_done;

void Samples_Handler(void) {
    measured = energy(block, SAMPLES);
    blocks_done++;
}

int main(void) {
    NVIC_ISER = SAMPLES_INTERRUPT;
    int errors = 0;
    for (int n = 1; n <= BLOCKS; n++) {
        int amplitude = n * STEP;
        for (int i = 0; i < SAMPLES; i++)
            block[i] = (int16_t)(i % 2 ? amplitude : -amplitude);
        __atomic_thread_fence(__ATOMIC_RELEASE); // the block is whole before the handler runs
        NVIC_ISPR = SAMPLES_INTERRUPT;
        while (blocks_done < n) {
        }
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        errors += measured != (int64_t)amplitude * amplitude * SAMPLES;
    }
    printf("meter: %d wrong levels in %d interrupts\n", errors, blocks_done);
    return errors != 0;
}
