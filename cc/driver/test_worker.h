// One test of `mcc test`, built and run in a process of its own so that nothing it does can stop
// the others. It leaves what happened in files.
#pragma once

#include "cc/driver/driver.h"

typedef struct {
    const char *output, *messages; // standard output; and standard error, the compiler's too
    const char *ending;            // a WorkerEnding, once the test is built
    const char *coverage;          // a Coverage in lcov's format, or NULL if none is wanted
} WorkerFiles;

typedef struct {
    int status;
    bool timed_out;
    bool is_complete; // or else mcc itself failed while the test ran
} WorkerEnding;

// The worker's exit status if a report would overwrite one of the files that its test is built
// from.
enum { WORKER_READS_A_REPORT = 3 };

// To be called in the new process.
_Noreturn void worker_run(Driver *driver, const char *test, const WorkerFiles *files);
