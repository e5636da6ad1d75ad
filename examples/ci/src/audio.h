// The audio path of a small device: a volume control, then an echo, then a level meter.
#pragma once

#include <stdint.h>

enum { BLOCK_SAMPLES = 128, ECHO_BLOCKS = 4 };

typedef struct {
    int16_t volume; // Q15
    int16_t history[ECHO_BLOCKS][BLOCK_SAMPLES];
    unsigned next_block;
    int32_t peak; // of the last block
} Audio;

void audio_scale(int16_t *samples, unsigned count, int16_t gain);
// Adds half of `echo`, saturating, and leaves the sum in both.
void audio_echo(int16_t *restrict samples, int16_t *restrict echo, unsigned count);
int32_t audio_peak(const int16_t *samples, unsigned count);

// Processes one block in place.
void audio_callback(Audio *audio, int16_t samples[BLOCK_SAMPLES]);
