// This test prints TAP, so each check is a case of its own.
#include <stdio.h>

#include "../src/audio.h"

static int checks;

static void check(int holds, const char *name) {
    printf("%s %d - %s\n", holds ? "ok" : "not ok", ++checks, name);
}

int main(void) {
    int16_t samples[] = {1000, -1000, 30000}, echo[] = {10, 10, 30000}, lowest = INT16_MIN;
    audio_scale(samples, 2, 1 << 14);
    check(samples[0] == 500 && samples[1] == -500, "half volume halves");
    check(samples[2] == 30000, "scaling stops at the count");
    audio_echo(samples, echo, 3);
    check(samples[0] == 505 && echo[0] == 505, "the echo is added and kept");
    check(samples[2] == INT16_MAX, "a loud echo saturates");
    check(audio_peak(&lowest, 1) == 32768, "the lowest sample has the highest peak");
    printf("1..%d\n", checks);
    return 0;
}
