// Mixes two channels of 16-bit audio.
#pragma once

#include <stdint.h>

// Each output is the mean of the two inputs, rounded down.
void mix(const int16_t *left, const int16_t *right, int16_t *restrict out, int count);
