// Opcodes, their properties, and the conditions of comparisons.
#pragma once

#include "cc/support/base.h"

typedef enum {
#define OP(name, ...) OP_##name,
#include "cc/ir/ops.def"
#undef OP
    OP_COUNT,
    OP_NONE = OP_COUNT,
} Op;

typedef enum { SHAPE_INT, SHAPE_FLOAT, SHAPE_WIDEN, SHAPE_CONVERT, SHAPE_OWN } OpShape;

enum {
    OP_IS_LANEWISE = 1 << 0,
    OP_IS_COMMUTATIVE = 1 << 1,
    OP_IS_ASSOCIATIVE = 1 << 2,
    OP_MAY_TRAP = 1 << 3, // must not run where the program would not have run it
    OP_HAS_ACCESS = 1 << 4,
    OP_MAY_READ = 1 << 5,
    OP_MAY_WRITE = 1 << 6,
    OP_HAS_EFFECT = 1 << 7, // beyond memory
    OP_IS_PINNED = 1 << 8,  // pure, but neither moved nor merged with an equal one
    OP_IS_REDUCTION = 1 << 9,
    OP_IS_TERMINATOR = 1 << 10,
};

enum { ANY_COUNT = -1 };

typedef struct {
    char text[24];
    int8_t arg_count;
    uint8_t shape;
    uint16_t properties;
} OpInfo;

extern const OpInfo op_table[OP_COUNT];

// Whether `op` has any of `properties`.
static inline bool op_has(Op op, unsigned properties) {
    return (op_table[op].properties & properties) != 0;
}

// A condition is the set of outcomes for which it holds, and for integers a signedness.
enum { WHEN_LESS = 1, WHEN_EQUAL = 2, WHEN_GREATER = 4, WHEN_UNORDERED = 8 };
enum { COND_IS_SIGNED = 16, COND_IS_FLOAT = 32 };

typedef enum {
    COND_ULT = WHEN_LESS,
    COND_EQ = WHEN_EQUAL,
    COND_ULE = WHEN_LESS | WHEN_EQUAL,
    COND_UGT = WHEN_GREATER,
    COND_NE = WHEN_LESS | WHEN_GREATER,
    COND_UGE = WHEN_GREATER | WHEN_EQUAL,
    COND_SLT = COND_IS_SIGNED | COND_ULT,
    COND_SLE = COND_IS_SIGNED | COND_ULE,
    COND_SGT = COND_IS_SIGNED | COND_UGT,
    COND_SGE = COND_IS_SIGNED | COND_UGE,
    // False for a NaN.
    COND_FOLT = COND_IS_FLOAT | COND_ULT,
    COND_FOEQ = COND_IS_FLOAT | COND_EQ,
    COND_FOLE = COND_IS_FLOAT | COND_ULE,
    COND_FOGT = COND_IS_FLOAT | COND_UGT,
    COND_FONE = COND_IS_FLOAT | COND_NE,
    COND_FOGE = COND_IS_FLOAT | COND_UGE,
    COND_FORD = COND_FONE | WHEN_EQUAL,
    // True for a NaN.
    COND_FUNO = COND_IS_FLOAT | WHEN_UNORDERED,
    COND_FULT = COND_FUNO | COND_ULT,
    COND_FUEQ = COND_FUNO | COND_EQ,
    COND_FULE = COND_FUNO | COND_ULE,
    COND_FUGT = COND_FUNO | COND_UGT,
    COND_FUNE = COND_FUNO | COND_NE,
    COND_FUGE = COND_FUNO | COND_UGE,
    COND_LIMIT = 64,
} Cond;

// Holds exactly when `cond` does not.
static inline Cond cond_invert(Cond cond) {
    return (Cond)(cond ^ (cond & COND_IS_FLOAT ? 15U : 7U));
}

// The same test with the operands exchanged.
static inline Cond cond_swap(Cond cond) {
    bool one_sided = !(cond & WHEN_LESS) != !(cond & WHEN_GREATER);
    return one_sided ? (Cond)(cond ^ (WHEN_LESS | WHEN_GREATER)) : cond;
}

static inline bool cond_is_signed(Cond cond) {
    return (cond & COND_IS_SIGNED) != 0;
}

static inline bool cond_is_equality(Cond cond) {
    return cond == COND_EQ || cond == COND_NE;
}

// Its text, or NULL for a number below COND_LIMIT that is no condition.
const char *cond_text(Cond cond);
