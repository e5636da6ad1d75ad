// Conversions between integers and binary64 floats.
#define WIDTH 64
#include "lib/runtime/convert.h"
