// Expands indexed colours.
#include <stddef.h>
#include <stdint.h>

void palette_u16(uint16_t *line, const uint8_t *indices, const uint16_t *palette, unsigned width) {
    for (unsigned x = 0; x < width; x++)
        line[x] = palette[indices[x]];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *indices = IN(uint8_t, n);
    uint16_t *palette = IN(uint16_t, 256), *line = OUT(uint16_t, n);
    TIMED(palette_u16(line, indices, palette, n));
}
#endif
