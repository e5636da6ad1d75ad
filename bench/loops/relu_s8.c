// In-place ReLU, written as a conditional store.
#include <stdint.h>

void relu_s8(int8_t *data, uint16_t size) {
    for (uint16_t i = 0; i < size; i++) {
        if (data[i] < 0)
            data[i] = 0;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int8_t *data = OUT(int8_t, n);
    TIMED(relu_s8(data, n));
}
#endif
