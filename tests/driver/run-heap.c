// The board's heap is where the manual says, whatever the program calls `end`, and can run out.
// RUN: mcc run %s
// RUN: mcc run --specs=nano.specs %s
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

int end;
void *volatile block;

static int is_in_heap(void) {
    return (uintptr_t)block >= 0x68000000 && (uintptr_t)block < 0x6f000000;
}

int main(void) {
    block = malloc(100 << 20);
    if (!is_in_heap())
        return 1;
    block = malloc(13 << 20);
    if (block || errno != ENOMEM)
        return 2;
    block = malloc(11 << 20);
    return is_in_heap() ? end : 3;
}
