// Running a program under QEMU, which `mcc run`, `mcc test` and `mcc profile` all do.
#pragma once

#include "cc/driver/driver.h"
#include "cc/driver/process.h"

// What timeout(1) gives, and what a shell gives for an abort and for a segmentation fault.
enum { TIMEOUT_STATUS = 124, SIGNAL_STATUS_BASE = 128, ABORT_STATUS = 134, FAULT_STATUS = 139 };

typedef struct {
    const char *qemu, *image;
    const char *name; // its argv[0]
} Program;

// Builds the inputs, unless they are one image, and checks that the board can run the result.
bool program_prepare(Driver *driver, Program *program);

typedef struct {
    TextVec flags; // more of QEMU's
    Attendant attendant;
} Observer;

// Returns the program's status. A time-out, a lock-up or a failure of QEMU's is reported as an
// error too. `observer` may be NULL.
int program_run(Driver *driver, const Program *program, const Observer *observer);
