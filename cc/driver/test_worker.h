// One test of `mcc test`, built and run in a process of its own so that nothing it does can stop
// the others. It leaves what happened in files.
#pragma once

#include "cc/driver/driver.h"

typedef struct {
    const char *output, *messages; // standard output; and standard error, the compiler's too
    const char *ending;            // a WorkerEnding
    const char *coverage;          // a Coverage in lcov's format, or NULL if none is wanted
} WorkerFiles;

typedef struct {
    int status;
    bool is_built, timed_out;
    bool is_complete; // or else mcc itself failed while the test ran
} WorkerEnding;

// Exit statuses, after either of which no report may be written.
enum {
    WORKER_READS_A_REPORT = 3, // it would overwrite a file that the test is built from
    WORKER_CANNOT_WRITE = 5,   // its files don't tell what happened
};

// To be called in the new process.
_Noreturn void worker_run(Driver *driver, const char *test, const WorkerFiles *files);
