// What libFuzzer's targets share. Each target defines `fuzz_one`, and a finding ends the process.
// Besides libFuzzer's flags, the programs take:
//
//   --cpu-seconds=N  stop after N seconds of processor time
//   --show           print the flags, source and diagnostics that mcc sees for each input
#pragma once

#include "cc/support/diag.h"

typedef struct {
    const char *bytes; // not terminated
    size_t size;
} FuzzInput;

void fuzz_one(FuzzInput input);

// Whether --show was given.
bool fuzz_shows(void);
// The path after -dict=, or NULL.
const char *fuzz_dictionary(void);
// Diagnostics that are formatted into `messages`, unless they are to be shown.
void fuzz_capture(Diagnostics *diag, Buffer *messages);
// Takes the input's last byte off, to choose among `count` things. A line end chooses the first.
size_t fuzz_choose(FuzzInput *input, size_t count);
