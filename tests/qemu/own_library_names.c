// A local function that has a library function's name still serves the calls that mcc adds.
// RUN: mcc run -O2 -w %s
// RUN: mcc run -Os -w %s
typedef struct {
    char bytes[200];
} Block;

__attribute__((noinline)) static void *memset(void *to, int byte, unsigned size) {
    for (volatile char *at = to; size > 0; size--)
        *at++ = (char)byte;
    return to;
}

__attribute__((noinline)) void clear(Block *block) {
    *block = (Block){0};
}

int main(void) {
    static Block block;
    memset(block.bytes + 100, 1, 3);
    clear(&block);
    return block.bytes[0] + block.bytes[100];
}
