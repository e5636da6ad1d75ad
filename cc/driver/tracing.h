// Runs a program with QEMU's trace turned on, and puts source lines to its addresses.
#pragma once

#include "cc/driver/run.h"
#include "cc/profile/profile.h"

// Starts a profile of the program from its image.
bool tracing_open(Driver *driver, const Program *program, Profile *profile);
// Fills the profile in, with the program's status. False if no trace could be had. Progress shows
// if standard error is a terminal.
bool tracing_run(Driver *driver, const Program *program, Profile *profile);

typedef struct {
    Driver *driver;
    const char *image;
    VEC(ListedFile *) files;
} LineFinder;

// One line for each address, from binutils' addr2line. All are unknown if that fails.
const ListedLine *lines_find(LineFinder *finder, const U32Vec *addresses);
