// Runs a program with QEMU's trace turned on.
#pragma once

#include "cc/driver/run.h"
#include "cc/profile/profile.h"

// Starts a profile of the program from its image.
bool tracing_open(Driver *driver, const Program *program, Profile *profile);
// Fills the profile in, with the program's status. False if no trace could be had. Progress shows
// if standard error is a terminal.
bool tracing_run(Driver *driver, const Program *program, Profile *profile);
