// Finds a free slot in a pool whose size is known.
#include <stddef.h>
#include <stdint.h>

#define SLOTS 200

uint8_t slot_state[SLOTS];

int first_free_u8(void) {
    int i = 0;
    while (i < SLOTS && slot_state[i] != 0)
        i++;
    return i;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int found;
    for (int i = 0; i < SLOTS; i++)
        slot_state[i] = i == n ? 0 : bench_random(1, 255);
    TIMED(found = first_free_u8());
    RESULT(found);
}
#endif
