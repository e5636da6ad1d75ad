// Numbers in a file's bytes, whatever the host's byte order.
#pragma once

#include <stdint.h>

static inline uint32_t little_endian(const void *bytes, unsigned size) {
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | ((const uint8_t *)bytes)[size];
    return value;
}
