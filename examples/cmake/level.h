// Measures 16-bit audio.
#pragma once

#include <stdint.h>

// The sum of the squares of the samples.
int64_t energy(const int16_t *samples, int count);
