// The run time's double-precision soft float agrees with the host's arithmetic.
#define WIDTH 64
typedef double Real;
#include "tests/unit/soft_float.h"

int main(void) {
    check_soft_float();
    return 0;
}
