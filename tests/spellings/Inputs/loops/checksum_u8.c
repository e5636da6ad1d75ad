#include "bench/loops/checksum_u8.c"
#include "spelling.h"

uint8_t first(const void *packet, size_t length) {
    unsigned sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += ((const uint8_t *)packet)[i];
    return (~sum + 1) & 0xFF;
}

uint8_t second(const void *packet, size_t length) {
    const uint8_t *p = packet;
    uint8_t check = 0;
    for (size_t i = length; i > 0; i--)
        check -= p[i - 1];
    return check;
}

// The carry goes round, as in a one's complement sum.
uint8_t near_miss(const void *packet, size_t length) {
    const uint8_t *p = packet;
    unsigned sum = 0;
    while (length--) {
        sum += *p++;
        sum = (sum & 255) + (sum >> 8);
    }
    return -sum;
}
