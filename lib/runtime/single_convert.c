// Conversions between integers and binary32 floats.
#define WIDTH 32
#include "lib/runtime/convert.h"
