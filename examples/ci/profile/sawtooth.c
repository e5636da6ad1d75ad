// Feeds the callback a loud sawtooth, for `mcc profile` to time.
#include "../src/audio.h"

int main(void) {
    static Audio audio = {.volume = 30000};
    static int16_t samples[BLOCK_SAMPLES];
    for (int block = 0; block < 100; block++) {
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            samples[i] = (int16_t)(i * 500 - 32000);
        audio_callback(&audio, samples);
    }
    return audio.peak > 0 ? 0 : 1;
}
