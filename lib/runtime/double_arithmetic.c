// Arithmetic on binary64 floats.
#define WIDTH 64
#include "lib/runtime/arithmetic.h"
