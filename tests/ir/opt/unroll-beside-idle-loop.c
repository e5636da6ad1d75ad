// Values that leave an unrolled loop by several exits survive the removal of an idle loop after it.
// RUN: mcc -O2 --interpret %s
__attribute__((noipa)) unsigned walk(const unsigned char *limits, unsigned x, unsigned y) {
    for (int outer = 7; outer > 0; outer--) {
        if (x != 1) {
            for (int inner = 3; inner > 0; inner--) {
                x += limits[0];
                if (outer > limits[y & 3])
                    return x ^ y;
                y += outer;
            }
            for (unsigned char idle = 7; idle--;)
                continue;
        }
        x *= 2;
    }
    return x + y;
}
int main(void) {
    return walk((const unsigned char *)"\7\7\7\7", 0, 0) != 5418 ||
           walk((const unsigned char *)"\7\7\7\0", 0, 0) != 9;
}
