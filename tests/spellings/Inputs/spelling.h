// What the files in loops/ share. Each includes a benchmark, and adds three functions of its type:
// `first` and `second` mean the same as it does, and `near_miss` only looks as if it did.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
