// The bulk of a long table is read as bytes. Signs, bases, expressions, designators and overrides
// in among it still mean what they should.
// RUN: mcc run -O0 -Wall -Werror %s
// RUN: mcc run -O2 %s
#include <stdint.h>

#include "Inputs/expect.h"

#define EIGHT 1, 2, 3, 4, 5, 6, 7, 8
#define SIXTY_FOUR EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT, EIGHT

int8_t bytes[] = {
    SIXTY_FOUR, -128, 127, 010, 0x7f, -0, 2 + 3, 'a', 9,
};
uint16_t halves[2][70] = {{SIXTY_FOUR, 65535, 1, 2, [65] = 7, 8}, {SIXTY_FOUR, 5, 6}};
int64_t longs[] = {SIXTY_FOUR, -2147483647, -0x80000000, 4294967295, -2147483648, 1};

int main(void) {
    volatile int32_t local[] = {SIXTY_FOUR, -5, 6, bytes[0], 7, 8};
    EXPECT(sizeof bytes == 72 && bytes[64] == -128 && bytes[65] == 127 && bytes[66] == 8);
    EXPECT(bytes[67] == 127 && bytes[68] == 0 && bytes[69] == 5 && bytes[70] == 97 &&
           bytes[71] == 9);
    EXPECT(halves[0][64] == 65535 && halves[0][65] == 7 && halves[0][66] == 8 &&
           halves[0][67] == 0);
    EXPECT(halves[1][63] == 8 && halves[1][64] == 5 && halves[1][65] == 6);
    EXPECT(longs[64] == -2147483647 && longs[65] == 0x80000000 && longs[66] == 4294967295);
    EXPECT(longs[67] == -2147483648 && longs[68] == 1);
    EXPECT(local[64] == -5 && local[65] == 6 && local[66] == 1 && local[67] == 7 && local[68] == 8);
    return 0;
}
