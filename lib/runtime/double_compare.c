// Comparisons of binary64 floats.
#define WIDTH 64
#include "lib/runtime/compare.h"
