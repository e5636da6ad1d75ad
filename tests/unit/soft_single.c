// The run time's single-precision soft float agrees with the host's arithmetic.
#define WIDTH 32
typedef float Real;
#include "tests/unit/soft_float.h"

int main(void) {
    check_soft_float();
    return 0;
}
