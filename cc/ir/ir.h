// A function in SSA form with block arguments: a block declares parameters, and each edge passes
// values to them. The entry block's parameters are the function's, and no edge leads to it.
//
// Everything lives in the function's arenas. Within a pass nothing moves, but for the arrays of a
// block's parameters and edges and of an edge's arguments; between passes, see compact.h. Values,
// instructions, blocks and slots have dense ids for side tables; an id is not reused. Read fields
// freely, but change the structure only through edit.h and build.h, which keep the use lists and
// predecessors right.
#pragma once

#include "cc/ir/ops.h"
#include "cc/ir/unit.h"

typedef struct Value Value;
typedef struct Inst Inst;
typedef struct Edge Edge;
typedef struct Use Use;

typedef VEC(Value *) ValueVec;
typedef VEC(Inst *) InstVec;
typedef VEC(Block *) BlockVec;
typedef VEC(Edge *) EdgeVec;

// A fixed piece of the frame.
typedef struct {
    uint32_t id;
    uint32_t size, align;
    const Name *name; // of the variable, or NULL
    Value *address;
    bool is_guard;                // the stack protector's, which lies above all others
    const struct DebugPart *part; // what a debugger can find in it, or NULL
} Slot;

typedef enum {
    VALUE_RESULT,
    VALUE_PARAM,
    // The rest are constants: they belong to no block, and equal ones are one Value.
    VALUE_NUMBER, // an integer, a float or an absolute address; in a vector, in every lane
    VALUE_SYMBOL,
    VALUE_SLOT,
    VALUE_BLOCK, // the address of a block, for `jump_indirect`
    VALUE_UNDEF, // any bits, which may differ from use to use; not poison
} ValueKind;

struct Value {
    uint32_t id;
    Type type;
    uint8_t kind;
    Use *uses;
    struct Watch *watch; // see debug_point.h
    union {
        Inst *inst;   // of a result
        Block *block; // of a parameter, or whose address this is
        Symbol *symbol;
        Slot *slot;
    };
    union {
        uint32_t position; // among the results or parameters
        uint64_t bits;     // of a number, with zeros above the type's width
        int32_t offset;    // from a symbol
    };
};

struct Use {
    Value *value;
    Inst *user; // for an edge's argument, the terminator
    Edge *edge; // NULL for an instruction's own argument
    Use *next, **link;
};

typedef enum { HINT_NONE, HINT_LIKELY, HINT_UNLIKELY } EdgeHint;

struct Edge {
    Block *from, *to;
    VEC(Use) args;
    uint64_t case_value; // on a `switch`, with zeros above the type's width
    uint32_t pred_index; // in `to->preds`
    uint8_t hint;
};

// Breaking a no-wrap or exact promise gives poison.
enum {
    FLAG_NSW = 1 << 0,
    FLAG_NUW = 1 << 1,
    FLAG_EXACT = 1 << 2,    // a division or right shift drops no set bit
    FLAG_INBOUNDS = 1 << 3, // a `ptr_add` stays within its object, or just past it
    FLAG_CONTRACT = 1 << 4,
    FLAG_REASSOC = 1 << 5,
    FLAG_RECIPROCAL = 1 << 6,
    FLAG_FINITE = 1 << 7,
    FLAG_NO_SIGNED_ZEROS = 1 << 8,
    FLAG_TAIL = 1 << 9, // a call just before a return of its results, with the frame dead
    FLAGS_POISON = FLAG_NSW | FLAG_NUW | FLAG_EXACT | FLAG_INBOUNDS,
    FLAGS_FAST_MATH =
        FLAG_CONTRACT | FLAG_REASSOC | FLAG_RECIPROCAL | FLAG_FINITE | FLAG_NO_SIGNED_ZEROS,
};

typedef enum { ORDER_NONE, ORDER_RELAXED, ORDER_ACQUIRE_RELEASE } Ordering;

typedef struct {
    uint8_t align; // in bytes, 1 to 8; in a gather or scatter, of each lane
    bool is_volatile;
    uint8_t ordering;
    // Accesses of two different classes don't alias, unless either class is 0.
    uint8_t type_class;
    // Nor do accesses with one non-zero `restrict` scope and different bases. A base numbers the
    // restricted pointer that the address derives from; 0 means provably none of the scope's.
    // Inlining gives each copy of a body fresh scopes.
    uint32_t scope : 24, base : 8;
} MemAccess;

typedef enum {
    ASM_OUTPUT,    // the next result
    ASM_INPUT,     // the next argument, in a register
    ASM_IMMEDIATE, // the next argument, which must be constant by the time of selection
    ASM_MEMORY,    // the next argument is its address; it may be read and written
} AsmRole;

// The registers that an operand may be in.
enum {
    ASM_CORE = 'r',
    ASM_LOW = 'l',
    ASM_HIGH = 'h',
    ASM_EVEN = 'e',
    ASM_ODD = 'o',
    ASM_FLOAT = 'w', // or vector
    ASM_LOW_FLOAT = 'x',
};

// A "+r" operand is an output, and an input tied to it after all the written operands.
typedef struct {
    uint8_t role;
    char letter; // ASM_CORE and so on, or 0
    bool early_clobber;
    int8_t tied_to; // for an input, the operand whose register it shares; else -1
    // The high word of the operand before, which was an i64. The text gives the two one number.
    bool continues;
    // An input in a register that is set aside is taken to be there already, unless this is set.
    bool sets_register;
    const char *constants;     // the constraint's letters for those that it allows, or NULL
    const char *register_name; // that it must be in, or NULL
} AsmOperand;

// Immutable, and owned by the unit's arena.
typedef struct {
    const char *text; // names operands only by number
    const AsmOperand *operands;
    const char *const *clobbers; // register names and "cc"
    uint32_t operand_count, clobber_count;
    // Of an `asm goto`. Its last operand is then an output that says which of them it went to,
    // counting from 1, and the text numbers them from that operand's number.
    uint32_t label_count;
    bool is_volatile, clobbers_memory;
    bool defines_symbol; // so that a second copy would clash
} Assembly;

struct Inst {
    uint32_t id;
    SourceLoc loc;
    Op op;
    uint16_t flags;
    uint16_t result_count;
    uint32_t arg_count;
    uint8_t calm; // 0 if it is new or an argument has changed since `simplify` last saw it
    Block *block; // NULL once removed
    Inst *prev, *next;
    Use *args;
    Value *results;
    union {
        Cond cond;
        MemAccess access;
        const Signature *signature;
        const Assembly *assembly;
    };
};

// What the source asked of a loop, and what passes have settled. It is kept on the header.
typedef struct {
    SourceLoc loc;
    uint16_t unroll;     // 0 if not given; 1 forbids unrolling
    bool may_be_endless; // its controlling expression is constant, so C does not promise an end
    bool independent;    // `#pragma GCC ivdep`
    bool no_vectorise;   // by a pragma, or because this is the vector loop's fall-back
    bool is_fallback;    // rarely runs, so should be small
    bool holds_scopes;   // `separate` has tagged a loop within it, for one round at a time
    bool remark_is_due;  // `--explain` has left it for unroll-and-jam to report on
    bool count_fits;     // it is known to run fewer than 2^32 rounds
    // The source masks it with `vctp`. Then `--explain` says what keeps it from being
    // tail-predicated, which is NULL once the back end has found that nothing does.
    bool has_own_masks;
    bool may_be_empty; // its `loop.elements` may start from zero, and it then runs one round
    const char *tail_obstacle;
} LoopHints;

struct Block {
    uint32_t id;
    Func *func;         // NULL once removed
    Block *prev, *next; // in layout order
    Inst *first, *last;
    ValueVec params;
    EdgeVec preds; // in no particular order
    EdgeVec succs;
    LoopHints hints;
    bool keeps_jump;    // at -O0 it ends in a `break` or the like, which a debugger may stop at
    bool address_taken; // such a block is never removed, merged into another or cloned
};

struct Func {
    Arena *arena;     // for constants, slots and debug information
    Arena code_arena; // for blocks, instructions and edges
    Unit *unit;
    Symbol *symbol;
    const Signature *signature;
    Block *entry, *last_block;
    VEC(Slot *) slots; // by id; one whose address has no use takes no room
    uint32_t value_count, inst_count, block_count; // ids handed out
    uint32_t placed_count, reclaimed_count; // instructions in blocks, and those that were freed
    uint32_t cfg_version;                   // changes whenever an edge or block does
    bool is_closed;                         // the verifier demands closed form
    bool calls_returns_twice;    // such as `setjmp`: slots stay in memory, and nothing is inlined
    uint32_t restrict_scope;     // that of its own parameters; 0 if it has none yet
    struct DebugFunction *debug; // NULL without -g
    struct Watch *watches;       // the newest
    Map constants;
    struct Analyses *analyses; // cached in `analysis_arena` by cc/analysis
    Arena analysis_arena;
};

// Makes `symbol`'s body: an entry block with the signature's parameters and no instruction.
Func *func_new(Unit *unit, Symbol *symbol, const Signature *signature);
void func_free(Func *func);
Slot *slot_new(Func *func, uint32_t size, uint32_t align, const Name *name);

// Bits above the type's width are dropped. A vector type gives a splat.
Value *const_bits(Func *func, Type type, uint64_t bits);
Value *const_int(Func *func, Type type, int64_t number);
Value *const_float(Func *func, Type type, double number);
Value *const_symbol(Func *func, Symbol *symbol, int32_t offset);
Value *const_block(Block *block);
Value *const_undef(Func *func, Type type);

// The body of these loops may remove the current item, but not the one after it.
#define FOR_BLOCKS(block, func)                                                                    \
    for (Block * (block) = (func)->entry, *block##_after;                                          \
         (block) && (block##_after = (block)->next, true); (block) = block##_after)
#define FOR_INSTS(inst, block)                                                                     \
    for (Inst * (inst) = (block)->first, *inst##_after;                                            \
         (inst) && (inst##_after = (inst)->next, true); (inst) = inst##_after)
#define FOR_INSTS_BACKWARDS(inst, block)                                                           \
    for (Inst * (inst) = (block)->last, *inst##_after;                                             \
         (inst) && (inst##_after = (inst)->prev, true); (inst) = inst##_after)
#define FOR_USES(use, value)                                                                       \
    for (Use * (use) = (value)->uses, *use##_after; (use) && (use##_after = (use)->next, true);    \
         (use) = use##_after)

static inline Value *inst_arg(const Inst *inst, uint32_t index) {
    return inst->args[index].value;
}

// The first result.
static inline Value *inst_result(const Inst *inst) {
    return &inst->results[0];
}

static inline Value *edge_arg(const Edge *edge, uint32_t index) {
    return edge->args.items[index].value;
}

static inline Block *block_succ(const Block *block, uint32_t index) {
    return block->succs.items[index]->to;
}

static inline Block *block_pred(const Block *block, uint32_t index) {
    return block->preds.items[index]->from;
}

static inline bool block_is_terminated(const Block *block) {
    return block->last && op_has(block->last->op, OP_IS_TERMINATOR);
}

static inline bool value_is_constant(const Value *value) {
    return value->kind >= VALUE_NUMBER;
}

static inline bool value_is_number(const Value *value) {
    return value->kind == VALUE_NUMBER;
}

static inline int64_t value_signed(const Value *number) {
    return sign_extend(number->bits, type_bits(number->type));
}

// Whether `value` is a number whose bits are those of `number`, cut to its width.
static inline bool value_equals(const Value *value, int64_t number) {
    return value_is_number(value) &&
           value->bits == ((uint64_t)number & low_bits(type_bits(value->type)));
}

// The instruction that gives `value`, or NULL.
static inline Inst *value_inst(const Value *value) {
    return value->kind == VALUE_RESULT ? value->inst : NULL;
}

// The same, if its opcode is `op`.
static inline Inst *value_match(const Value *value, Op op) {
    return value->kind == VALUE_RESULT && value->inst->op == op ? value->inst : NULL;
}

// NULL for a constant.
static inline Block *value_block(const Value *value) {
    return value->kind == VALUE_RESULT  ? value->inst->block
           : value->kind == VALUE_PARAM ? value->block
                                        : NULL;
}

static inline bool value_has_one_use(const Value *value) {
    return value->uses && !value->uses->next;
}

// The parameter that an edge's argument goes to.
static inline Value *use_param(const Use *use) {
    return use->edge->to->params.items[use - use->edge->args.items];
}

// The function that a call names, or NULL if the call is indirect.
Symbol *inst_callee(const Inst *call);
// These take account of volatility, ordering, and what is known of a callee or of assembly.
bool inst_may_read(const Inst *inst);
bool inst_may_write(const Inst *inst);
// Whether the instruction must stay even if its results are unused.
bool inst_has_effect(const Inst *inst);
// Whether its results depend on its arguments alone, and running it anywhere is harmless.
bool inst_is_speculatable(const Inst *inst);
bool inst_is_unused(const Inst *inst);
// Whether it takes or gives a vector or a mask.
bool inst_has_vectors(const Inst *inst);
