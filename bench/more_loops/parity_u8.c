// Longitudinal parity of a message.
#include <stddef.h>
#include <stdint.h>

uint8_t parity_u8(const uint8_t *message, uint16_t length) {
    uint8_t parity = 0;
    while (length--)
        parity ^= *message++;
    return parity;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *message = IN(uint8_t, n), parity;
    TIMED(parity = parity_u8(message, n));
    RESULT(parity);
}
#endif
