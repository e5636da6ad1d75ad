// Multiplication of float _Complex.
typedef float Real;
#include "lib/runtime/complex_parts.h"

HELPER float _Complex __mulsc3(float a, float b, float c, float d) {
    union {
        Parts parts;
        float _Complex whole;
    } z = {product((Parts){a, b}, (Parts){c, d})};
    return z.whole;
}
