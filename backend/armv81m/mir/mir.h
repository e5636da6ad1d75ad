// Machine IR: rows of the instruction table, and pseudo-instructions, in blocks with parameters.
//
// Until allocation it is in SSA form on virtual registers, and the only physical ones are sp, zr
// and those that `reserved_units` lists. Allocation turns block arguments into moves and writes
// real registers into the operands. The flags are always physical and implicit: they are live only
// from a setter to its readers, and in SSA form never across blocks, so all code that a pass adds
// in between must leave them alone.
//
// A block ends in its `succ_args`, if any, and then its terminators. The last of those never falls
// through: emission drops a branch to the next block.
#pragma once

#include "backend/armv81m/isa/inst.h"
#include "cc/ir/context.h"
#include "cc/ir/ir.h"

typedef struct MInst MInst;
typedef struct MBlock MBlock;
typedef struct MFunc MFunc;

typedef VEC(Reg) RegVec;
typedef VEC(MInst *) MInstVec;
typedef VEC(MBlock *) MBlockVec;

// An InstKind or a PseudoKind.
typedef unsigned MKind;

typedef enum {
    PSEUDO_BEFORE_FIRST = INST_COUNT - 1,
#define PSEUDO(name, ...) PSEUDO_##name,
#include "backend/armv81m/mir/pseudos.def"
#undef PSEUDO
} PseudoKind;

typedef enum {
    MO_REG,
    MO_IMM,
    MO_BLOCK,
    MO_SYMBOL,
    MO_FRAME,   // a frame object; as the base of a load or store, an immediate offset follows it
    MO_LIST,    // physical registers, which the row either loads or stores
    MO_LITERAL, // bytes in the literal pool
} MOperandKind;

typedef struct {
    uint8_t kind;
    // For a register. The builder fills these in for the operands of a real row.
    bool is_def;
    // A result with this set shares no register with any input, unless that is tied to it.
    bool early_clobber;
    int8_t tied_to;    // for an input, the result whose register it must have; else NOT_TIED
    uint8_t reg_class; // what this operand needs, which may be less than the register's own class
    uint8_t fixed;     // the physical register that it must be in, or REG_NONE
    uint8_t part;      // AddressPart, for a symbol
    union {
        Reg reg;
        int32_t offset; // from a symbol
        uint32_t frame_object;
        uint32_t literal_size;
    };
    Reg origin; // under -g, after allocation: the virtual register that it was, if that is known
    union {
        int64_t imm;
        uint64_t units;
        MBlock *block;
        Symbol *symbol;
        const uint8_t *bytes;
    };
} MOperand;

// What an instruction or a bundle does to physical registers, the flags among them.
typedef struct {
    uint64_t uses, defs; // as `reg_units` gives them; a predicated definition is also a use
    uint32_t flags;      // ROW_...
} MEffects;

// A real row's operands are followed by those that the row leaves implicit:
//  - the p0 that it writes or reads, as a register of CLASS_PRED;
//  - if it is predicated (`cond` or `vpt`), for each result that keeps its old contents when the
//    predicate is false, that old value as a tied input.
struct MInst {
    MInst *prev, *next;
    MBlock *block;
    MOperand *operands;
    uint32_t operand_count;
    uint32_t id;
    MKind kind;
    uint8_t cond, vpt, size; // as in McInst
    bool is_unsigned, sets_flags;
    bool is_non_secure; // of a call
    bool glued;         // to the next instruction: nothing may come between them
    // On a copy, spill or reload of vectors in a tail-predicated loop: every lane must arrive.
    bool whole;
    MemAccess access; // of a load or store; all zero if nothing is known
    SourceLoc loc;
    union {
        uint64_t clobbers; // units that it destroys after reading its inputs, besides its results
        const MEffects *summary; // of a bundle
    };
};

// Where a parameter is at the start of its block: in `reg`, or else in the frame object.
typedef struct {
    Reg value, reg;
    uint32_t object;
} Arrival;

struct MBlock {
    uint32_t id;
    MFunc *func;
    MBlock *prev, *next; // in layout order
    MInst *first, *last;
    RegVec params;
    MBlockVec preds, succs;   // without repeats
    uint32_t last_dropped[2]; // the indices at which each of those last lost a block
    uint32_t listed_at[2];    // a guess at its own index in another block's `preds`, and `succs`
    uint32_t frequency;       // as `block_frequency` gives it
    uint16_t loop_depth;
    bool is_loop_header;
    bool is_tail_predicated; // it is the body of a DLSTP or WLSTP loop
    Block *source;           // the IR block that it starts, if any
    VEC(Arrival) arrivals;   // under -g, after allocation
    uint64_t live_in;        // after allocation, once `mir_find_live_units` has run
};

typedef struct {
    uint8_t reg_class;
    // For a vector: a tail-predicated loop may copy, spill or remake it under the loop's mask.
    // Otherwise it is whole, and there it must be moved as D registers.
    bool active_lanes_only;
    // Valid after `mir_scan_vregs`. A block's parameter has no `def`.
    uint32_t use_count;
    MInst *def;
} VirtualReg;

typedef enum {
    FRAME_LOCAL,
    FRAME_SPILL,
    FRAME_GUARD,    // the stack protector's
    FRAME_INCOMING, // arguments; `offset` counts from sp at the call, and may be negative
} FrameObjectKind;

typedef struct {
    FrameObjectKind kind;
    uint32_t size, align;
    int32_t offset;
    bool is_placed; // frame layout has given it room
} FrameObject;

typedef struct {
    VEC(FrameObject) objects;
    uint32_t fixed_bytes;    // from its base up to sp at the call, once it is laid out
    uint32_t outgoing_bytes; // for arguments, at the bottom of the frame
    // So many of the last argument registers are pushed first, to join the arguments on the stack.
    uint32_t pushed_arg_count;
    uint32_t most_bytes; // the fixed part at its deepest, once it is laid out
    bool grows;          // it allocates more as it runs
    Reg return_register; // what holds the return address, unless it is pushed: usually lr
    bool is_dynamic;     // sp may move, so FRAME_POINTER holds the bottom of the fixed part
    bool saves_all_fp;   // whether or not it uses them, since `longjmp` does not restore them
    bool returns_twice;  // it calls `setjmp` or the like, so no two values may share a spill slot
} Frame;

enum { FRAME_POINTER = REG_R7 };

// What has been given up for a function after its code turned out too long.
typedef enum {
    LOOPS_AS_PLANNED,
    LOOPS_WITHOUT_WHILE,
    LOOPS_WITHOUT_TAILS,
    LOOPS_PLAIN
} LoopRetreat;

struct MFunc {
    Arena *arena;
    const Machine *machine;
    Func *source;
    MBlock *entry, *last_block;
    uint32_t block_count, inst_count; // ids handed out
    VEC(VirtualReg) vregs;
    Frame frame;
    uint64_t reserved_units; // never to be allocated
    uint64_t global_units;   // those of them that hold global variables, and so are never saved
    VEC(const struct AsmTemplate *) templates;
    bool is_allocated;
    struct Trail *trail;       // NULL without -g
    bool has_all_blocks;       // every predicated instruction is in its IT or VPT block
    const Map *known_clobbers; // by symbol id: what the local functions emitted so far destroy
    bool has_vectors, has_hardware_loops; // so that the passes on those can skip other functions
    // A LoopRetreat for each IR block, by id: that of the loop that it heads. `backend_emit` raises
    // it when that loop's start or end can't reach.
    const uint8_t *loop_retreats;
};

// The units that a call may destroy, and those that it must keep.
#define UNITS_CALLER_SAVED ((uint64_t)0x500f | (uint64_t)0xffff << UNIT_S0 | (uint64_t)7 << UNIT_P0)
#define UNITS_CALLEE_SAVED ((uint64_t)0x0ff0 | (uint64_t)0xffff0000 << UNIT_S0)
#define UNITS_FLAGS ((uint64_t)1 << UNIT_FLAGS)
#define UNITS_CORE ((uint64_t)0xffff)

static inline bool reg_is_virtual(Reg reg) {
    return reg >= REG_FIRST_VIRTUAL;
}

static inline uint32_t vreg_index(Reg reg) {
    return reg - REG_FIRST_VIRTUAL;
}

static inline VirtualReg *vreg_info(const MFunc *func, Reg reg) {
    return &func->vregs.items[vreg_index(reg)];
}

// Of a virtual or a physical register.
static inline RegClass mir_reg_class(const MFunc *func, Reg reg) {
    return reg_is_virtual(reg) ? (RegClass)vreg_info(func, reg)->reg_class : class_of_reg(reg);
}

static inline bool mkind_is_pseudo(MKind kind) {
    return kind >= INST_COUNT;
}

const char *pseudo_text(MKind kind);
uint32_t pseudo_flags(MKind kind);

// Whether the instruction, or any in the bundle that it heads, has any of these ROW_ flags.
static inline bool minst_has(const MInst *inst, uint32_t flags) {
    if (!mkind_is_pseudo(inst->kind))
        return inst_has((InstKind)inst->kind, flags);
    return ((inst->kind == PSEUDO_BUNDLE ? inst->summary->flags : pseudo_flags(inst->kind)) &
            flags) != 0;
}

static inline bool minst_is_terminator(const MInst *inst) {
    return minst_has(inst, ROW_BRANCH);
}

static inline Reg minst_reg(const MInst *inst, uint32_t index) {
    return inst->operands[index].reg;
}

static inline bool operand_is_def(const MOperand *operand) {
    return operand->kind == MO_REG && operand->is_def;
}

static inline bool operand_is_use(const MOperand *operand) {
    return operand->kind == MO_REG && !operand->is_def;
}

static inline bool operand_is_virtual(const MOperand *operand) {
    return operand->kind == MO_REG && reg_is_virtual(operand->reg);
}

// The instruction after `inst` and all that is glued to it, and likewise the one before.
static inline MInst *minst_next(MInst *inst) {
    while (inst->glued)
        inst = inst->next;
    return inst->next;
}

static inline MInst *minst_bundle_start(MInst *inst) {
    while (inst && inst->prev && inst->prev->glued)
        inst = inst->prev;
    return inst;
}

// The body of these loops may remove the current item. FOR_MINSTS steps over whole bundles.
#define FOR_MBLOCKS(block, func)                                                                   \
    for (MBlock * (block) = (func)->entry, *block##_after;                                         \
         (block) && (block##_after = (block)->next, true); (block) = block##_after)
#define FOR_MINSTS(inst, block)                                                                    \
    for (MInst * (inst) = (block)->first, *inst##_after;                                           \
         (inst) && (inst##_after = minst_next(inst), true); (inst) = inst##_after)
#define FOR_MINSTS_BACKWARDS(inst, block)                                                          \
    for (MInst * (inst) = minst_bundle_start((block)->last), *inst##_after;                        \
         (inst) && (inst##_after = minst_bundle_start((inst)->prev), true); (inst) = inst##_after)
#define FOR_EVERY_MINST(inst, block)                                                               \
    for (MInst * (inst) = (block)->first, *inst##_after;                                           \
         (inst) && (inst##_after = (inst)->next, true); (inst) = inst##_after)
#define FOR_OPERANDS(operand, inst)                                                                \
    for (MOperand * (operand) = (inst)->operands;                                                  \
         (operand) < (inst)->operands + (inst)->operand_count; (operand)++)

bool moperand_equal(const MOperand *a, const MOperand *b);
// Whether input `index` may overlap none of the results.
bool minst_input_stays_apart(const MInst *inst, uint32_t index);
// Whether it must stay even if its results are unused.
bool minst_has_effect(const MInst *inst);
// Whether it makes one register from nothing, so that it can be repeated anywhere.
bool minst_is_rematerialisable(const MInst *inst);
// Whether it may stand in an IT block.
bool minst_can_be_conditional(const MInst *inst);
bool minst_reads_flags(const MInst *inst);
bool minst_writes_flags(const MInst *inst);
// Virtual registers are left out.
MEffects minst_effects(const MInst *inst);
// After allocation: the comparison with zero that sets the flags for `branch`, if nothing between
// them reads the flags or changes its register.
MInst *minst_zero_test(const MInst *branch);

// The first of the block's terminators, and the first of those or of its `succ_args`.
MInst *mblock_first_terminator(const MBlock *block);
MInst *mblock_tail(const MBlock *block);
// NULL if `to` has no parameters.
MInst *mblock_succ_args(const MBlock *block, const MBlock *to);

// The units that a call of `callee`, which may be NULL, destroys.
uint64_t call_clobbers(const MFunc *caller, const Symbol *callee);

// Fills in `def` and `use_count` of every virtual register.
void mir_scan_vregs(MFunc *func);
// After allocation: fills in `live_in` of every block.
void mir_find_live_units(MFunc *func);
uint64_t mblock_live_out(const MBlock *block);

static inline uint64_t live_before(MEffects effects, uint64_t live_after) {
    return (live_after & ~effects.defs) | effects.uses;
}

static inline bool mblock_loops_to_itself(const MBlock *block) {
    return block->succs.count == 2 &&
           (block->succs.items[0] == block || block->succs.items[1] == block);
}

// Such a block must stay, and keep its label, even if no edge leads to it.
static inline bool mblock_has_address(const MBlock *block) {
    return block->source && block->source->address_taken;
}
