// The upper bits of a sign extension need the sign bit of what is extended.
// RUN: mcc -O2 --interpret %s
__attribute__((noipa)) int upper_bits(int x) {
    return (signed char)(x + 0x80) & 0x5500;
}

__attribute__((noipa)) int upper_bits_of_half(int x, int y) {
    return (short)((x ^ 0x8000) - y) & 0x550000;
}

int main(void) {
    return upper_bits(1) != 0x5500 || upper_bits_of_half(3, 1) != 0x550000;
}
