// Linear search of a table whose size is known; returns -1 if the entry is absent.
#include <stdint.h>

#define TABLE_SIZE 256

uint16_t id_table[TABLE_SIZE];

int find_id_u16(uint16_t id) {
    for (int i = 0; i < TABLE_SIZE; i++) {
        if (id_table[i] == id)
            return i;
    }
    return -1;
}

#ifdef DRIVER
#include "bench.h"
// n is the position of the first match; at TABLE_SIZE there is none.
BENCH(19, 101, 256) {
    uint16_t id = bench_pick(0x1234, 0, 65535);
    int found;
    for (int i = 0; i < TABLE_SIZE; i++)
        id_table[i] = id ^ (i < n ? bench_random(1, 65535) : i == n ? 0 : bench_random(0, 3));
    TIMED(found = find_id_u16(id));
    RESULT(found);
}
#endif
