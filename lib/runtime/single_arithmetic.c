// Arithmetic on binary32 floats.
#define WIDTH 32
#include "lib/runtime/arithmetic.h"
