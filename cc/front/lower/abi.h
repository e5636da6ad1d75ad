// How each C type crosses a call under the AAPCS, as arm-none-eabi-gcc applies it. This decides
// only the form of a value. The back end hands out the registers and stack slots.
#pragma once

#include "cc/front/types/ctype.h"
#include "cc/ir/unit.h"

// A vector that has no register of its size takes two values.
enum { MAX_ABI_PARTS = 4, MAX_ABI_VALUES = 2 * MAX_ABI_PARTS };

typedef enum {
    PASS_NOTHING, // void, or an empty struct
    PASS_SCALAR,  // as itself, a small integer being extended to a word
    PASS_FLOATS,  // as its like floats or vectors, in FP registers
    PASS_WORDS,   // as the words that hold it in memory
    PASS_MEMORY,  // an argument is copied by the back end; a result goes through a pointer
} PassKind;

typedef struct {
    PassKind kind;
    uint32_t count; // of values that cross the call; 0 for a result in memory
    AbiValue first; // the rest differ only in that they continue it
} Passing;

// Whether the function type takes and gives floats in FP registers.
bool abi_uses_fp_registers(const Target *target, const CType *function);
// Whether an argument starts in an even core register, or on the stack at a multiple of 8.
bool abi_is_doubleword_aligned(const CType *type);
Passing abi_argument(const CType *type, bool fp_registers);
Passing abi_result(const Target *target, const CType *function);

// Collects the parameters of one signature. Set `arena` and zero the rest.
typedef struct {
    Arena *arena;
    VEC(AbiValue) params;
    bool owes_alignment;
} SignatureBuilder;

// Call these in this order, the second once for each argument.
void abi_begin(SignatureBuilder *builder, Passing result);
void abi_add_argument(SignatureBuilder *builder, Passing argument);
Signature *abi_finish(SignatureBuilder *builder, Passing result, bool is_variadic);
