// Sum of absolute differences between two rows of pixels.
#include <stdint.h>
#include <stdlib.h>

uint32_t sad_u8(const uint8_t *cur, const uint8_t *ref, size_t len) {
    uint32_t sad = 0;

    for (size_t i = 0; i < len; i++)
        sad += abs(cur[i] - ref[i]);
    return sad;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *cur = IN(uint8_t, n), *ref = IN(uint8_t, n);
    uint32_t sad;
    TIMED(sad = sad_u8(cur, ref, n));
    RESULT(sad);
}
#endif
