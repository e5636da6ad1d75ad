// Two's complement checksum of a packet.
#include <stddef.h>
#include <stdint.h>

uint8_t checksum_u8(const void *packet, size_t length) {
    const uint8_t *byte = packet;
    uint8_t sum = 0;

    while (length--)
        sum += *byte++;
    return (uint8_t)-sum;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *packet = IN(uint8_t, n), sum;
    TIMED(sum = checksum_u8(packet, n));
    RESULT(sum);
}
#endif
