// Linked ELF images, and whether one can run on the emulated board.
#pragma once

#include "cc/support/diag.h"

// Whether the file starts as an ELF executable does, for any machine.
bool image_is_executable(const char *path);
// Checks that the image is for Arm, lies in the board's memory and has a vector table where the
// board boots from. Otherwise reports what is wrong, calling the image `name`, with addresses.
bool image_fits_board(Diagnostics *diag, const char *path, const char *name);
