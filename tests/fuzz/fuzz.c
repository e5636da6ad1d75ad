// libFuzzer's entry points. Its own limits go by the wall clock, so on a busy machine it would stop
// early and see hangs where there are none. These go by processor time.
#include "cc/driver/posix.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"

// Input past one of mcc's limits may take two seconds, and this build is many times slower.
enum { HANG_SECONDS = 40 };

static struct {
    bool shows;
    const char *dictionary;
    long cpu_seconds; // 0 for no end
} settings;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void report_hang(int signal_number) {
    static const char message[] = "hang: one input has used up its processor time\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    abort();
}

static const char *value_of(const char *word, const char *flag) {
    return strncmp(word, flag, strlen(flag)) == 0 ? word + strlen(flag) : NULL;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    for (int i = 1; i < *argc; i++) {
        const char *word = (*argv)[i];
        settings.shows |= strcmp(word, "--show") == 0;
        if (value_of(word, "--cpu-seconds="))
            settings.cpu_seconds = strtol(value_of(word, "--cpu-seconds="), NULL, 10);
        if (value_of(word, "-dict="))
            settings.dictionary = value_of(word, "-dict=");
    }
    signal(SIGPROF, report_hang);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
    fuzz_one((FuzzInput){(const char *)bytes, size});
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    if (settings.cpu_seconds && clock() / CLOCKS_PER_SEC >= settings.cpu_seconds) {
        fprintf(stderr, "stat::cpu_seconds: %ld\n", settings.cpu_seconds);
        settings.cpu_seconds = 0;
        raise(SIGUSR1); // asks libFuzzer to finish
    }
    return 0;
}

bool fuzz_shows(void) {
    return settings.shows;
}

const char *fuzz_dictionary(void) {
    return settings.dictionary;
}

void fuzz_capture(Diagnostics *diag, Buffer *messages) {
    diag->capture = settings.shows ? NULL : messages;
}

size_t fuzz_choose(FuzzInput *input, size_t count) {
    return input->size ? (uint8_t)(input->bytes[--input->size] - '\n') % count : 0;
}
