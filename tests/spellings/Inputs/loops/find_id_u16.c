#include "bench/loops/find_id_u16.c"
#include "spelling.h"

int first(uint16_t id) {
    for (const uint16_t *p = id_table; p < id_table + TABLE_SIZE; p++)
        if (*p == id)
            return p - id_table;
    return -1;
}

int second(uint16_t id) {
    uint16_t i = 0;
    while (i < TABLE_SIZE && id_table[i] != id)
        i++;
    return i == TABLE_SIZE ? -1 : i;
}

// The last match wins.
int near_miss(uint16_t id) {
    int found = -1;
    for (int i = 0; i < TABLE_SIZE; i++)
        if (id_table[i] == id)
            found = i;
    return found;
}
