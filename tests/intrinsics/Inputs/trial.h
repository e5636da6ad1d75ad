// What the generated calls and their driver share.
#pragma once

#include <stdint.h>

enum { MOST_ARGS = 6, WIDEST_VALUE = 64, MEMORY_BYTES = 4096 };

// All that a call may read or write.
typedef struct {
    _Alignas(8) uint8_t args[MOST_ARGS][WIDEST_VALUE];
    _Alignas(8) uint8_t result[WIDEST_VALUE];
    _Alignas(8) uint8_t memory[MEMORY_BYTES];
} State;

// `variant` chooses among an immediate's values.
typedef void Call(State *state, unsigned variant);

typedef struct {
    const char *name;
    // Two characters for each argument: what it is, and the bytes in one of its lanes.
    //   i integers, f floats, p a predicate, o offsets, a addresses, - nothing to prepare
    const char *args;
    // x: only the active lanes are defined; u: none is; otherwise a space.
    char result;
} Case;

extern const Case cases[];
extern const unsigned case_count;
extern Call *const oracle[], *const plain[], *const optimised[], *const polymorphic[];
