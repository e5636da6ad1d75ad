// Comparisons of binary32 floats.
#define WIDTH 32
#include "lib/runtime/compare.h"
