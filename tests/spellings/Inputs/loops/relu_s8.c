#include "bench/loops/relu_s8.c"
#include "spelling.h"

void first(int8_t *data, uint16_t size) {
    for (int8_t *end = data + size; data < end; data++)
        *data = MAX(*data, 0);
}

void second(int8_t *data, uint16_t size) {
    while (size--)
        data[size] = data[size] < 0 ? 0 : data[size];
}

// The test is off by one.
void near_miss(int8_t *data, uint16_t size) {
    for (uint16_t i = 0; i < size; i++)
        if (data[i] < -1)
            data[i] = 0;
}
