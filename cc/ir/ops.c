#include "cc/ir/ops.h"

// The short names that ops.def uses.
enum {
    LANEWISE = OP_IS_LANEWISE,
    COMMUTES = OP_IS_COMMUTATIVE,
    ASSOCIATES = OP_IS_ASSOCIATIVE,
    MAY_TRAP = OP_MAY_TRAP,
    ACCESS = OP_HAS_ACCESS,
    READS = OP_MAY_READ,
    WRITES = OP_MAY_WRITE,
    EFFECT = OP_HAS_EFFECT,
    PINNED = OP_IS_PINNED,
    REDUCES = OP_IS_REDUCTION,
    ENDS_BLOCK = OP_IS_TERMINATOR,
};

const OpInfo op_table[OP_COUNT] = {
#define OP(name, text, arg_count, shape, properties) {text, arg_count, SHAPE_##shape, properties},
#include "cc/ir/ops.def"
#undef OP
};

const char *cond_text(Cond cond) {
    static const char texts[COND_LIMIT][4] = {
        [COND_EQ] = "eq",    [COND_NE] = "ne",    [COND_ULT] = "ult",  [COND_ULE] = "ule",
        [COND_UGT] = "ugt",  [COND_UGE] = "uge",  [COND_SLT] = "slt",  [COND_SLE] = "sle",
        [COND_SGT] = "sgt",  [COND_SGE] = "sge",  [COND_FOEQ] = "oeq", [COND_FONE] = "one",
        [COND_FOLT] = "olt", [COND_FOLE] = "ole", [COND_FOGT] = "ogt", [COND_FOGE] = "oge",
        [COND_FORD] = "ord", [COND_FUNO] = "uno", [COND_FUEQ] = "ueq", [COND_FUNE] = "une",
        [COND_FULT] = "ult", [COND_FULE] = "ule", [COND_FUGT] = "ugt", [COND_FUGE] = "uge",
    };
    return texts[cond][0] ? texts[cond] : NULL;
}
