#include "backend/armv81m/intrinsics.h"

#include "backend/armv81m/isa/inst.h"

// The short names that intrinsics.def uses.
enum { S8 = 1, S16 = 2, S32 = 4, S64 = 8, U8 = 16, U16 = 32, U32 = 64, U64 = 128 };
enum { F16 = 512, F32 = 1024, F = F16 | F32, S = S8 | S16 | S32, U = U8 | U16 | U32 };
enum { I8 = S8 | U8, I16 = S16 | U16, I32 = S32 | U32, I64 = S64 | U64, I = S | U };
enum { ALL = I | F, EVERY = ALL | I64 };
enum {
    M = 1 << PREDICATION_MERGE,
    T = 1 << PREDICATION_IN_PLACE,
    X = 1 << PREDICATION_ANY,
    P = 1 << PREDICATION_PARTIAL,
    Z = 1 << PREDICATION_ZERO,
};
enum {
    UNTYPED = NAMED_UNTYPED,
    BY_RESULT = NAMED_BY_RESULT,
    POLYNOMIAL = NAMED_POLYNOMIAL,
    TYPED = NAMED_TYPED_ONLY,
    TYPED_UNLESS_M = NAMED_TYPED_UNLESS_M,
    KEEPS_TYPE = NAMED_KEEPS_TYPE,
};

const IntrinsicRow mve_intrinsics[] = {
#define ROW(name, elements, signature, forms, naming, s, u, f, instruction, constant)              \
    {name,                                                                                         \
     signature,                                                                                    \
     elements,                                                                                     \
     (forms) | 1 << PREDICATION_NONE,                                                              \
     naming,                                                                                       \
     {OP_##s, OP_##u, OP_##f},                                                                     \
     INST_##instruction,                                                                           \
     constant},
#include "backend/armv81m/intrinsics.def"
    {.name = ""},
};
