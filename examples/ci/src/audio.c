#include "audio.h"

void audio_callback(Audio *audio, int16_t samples[BLOCK_SAMPLES]) {
    audio_scale(samples, BLOCK_SAMPLES, audio->volume);
    audio_echo(samples, audio->history[audio->next_block], BLOCK_SAMPLES);
    audio->next_block = (audio->next_block + 1) % ECHO_BLOCKS;
    audio->peak = audio_peak(samples, BLOCK_SAMPLES);
}
