#include "mixer.h"

void mix(const int16_t *left, const int16_t *right, int16_t *restrict out, int count) {
    for (int i = 0; i < count; i++)
        out[i] = (int16_t)((left[i] + right[i]) >> 1);
}
