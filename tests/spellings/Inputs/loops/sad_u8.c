#include "bench/loops/sad_u8.c"
#include "spelling.h"

uint32_t first(const uint8_t *cur, const uint8_t *ref, size_t len) {
    uint32_t sad = 0;
    while (len--) {
        uint8_t a = *cur++, b = *ref++;
        sad += a > b ? a - b : b - a;
    }
    return sad;
}

uint32_t second(const uint8_t *cur, const uint8_t *ref, size_t len) {
    uint32_t sad = 0;
    for (unsigned i = 0; i < len; i++) {
        int d = cur[i] - ref[i];
        if (d < 0)
            sad -= d;
        else
            sad += d;
    }
    return sad;
}

// The difference wraps at 8 bits.
uint32_t near_miss(const uint8_t *cur, const uint8_t *ref, size_t len) {
    uint32_t sad = 0;
    for (size_t i = 0; i < len; i++)
        sad += abs((int8_t)(cur[i] - ref[i]));
    return sad;
}
