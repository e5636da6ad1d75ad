// Says where in the source a program under `mcc run` met a fault.
#pragma once

#include "cc/driver/driver.h"

// `record` is the file in which the board's handler leaves pc and lr. If it holds them, the
// functions and lines are printed, as far as binutils' addr2line can find them in `image`.
void fault_explain(Driver *driver, const char *image, const char *record);
