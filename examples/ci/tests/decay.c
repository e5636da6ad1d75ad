// A click comes back every fourth block at half the level. decay.expected holds the output.
#include <stdio.h>

#include "../src/audio.h"

int main(void) {
    static Audio audio = {.volume = 1 << 14};
    for (int block = 0; block < 10; block++) {
        int16_t samples[BLOCK_SAMPLES] = {block == 0 ? 16000 : 0};
        audio_callback(&audio, samples);
        if (audio.peak > 0)
            printf("block %d: peak %ld\n", block, (long)audio.peak);
    }
    return 0;
}
