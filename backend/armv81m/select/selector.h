// What the parts of the selector share.
//
// Blocks and instructions are visited from last to first, so every use is seen before its
// definition. A pure instruction is selected only if something has asked for its result's register.
// To fold a definition into its user, the user just doesn't ask.
//
// The code for one IR instruction is emitted forwards. Asking for a register may emit a constant,
// which leaves the flags alone. Since C leaves the order of a call's arguments open, no call may
// ask for two registers among its arguments: the helpers that take values do it in a fixed order.
#pragma once

#include "backend/armv81m/abi.h"
#include "backend/armv81m/mir/build.h"
#include "backend/armv81m/select/select.h"

typedef struct {
    Context *ctx;
    const Machine *machine;
    const DataPlan *data;
    MFunc *func;
    MBuilder b;
    Block *block;      // that is being selected
    MBlock **blocks;   // by IR block id
    MBlock **landings; // by IR block id: where a jump to its address arrives
    Reg *regs;         // by value id; REG_NONE until it is asked for
    uint32_t *slots;   // by slot id: one more than its frame object, or 0
    Reg return_address;
    int32_t varargs_offset; // from sp at the call
} Selector;

// The register that holds `value`. An i1 is 0 or 1; above an i8 or i16 the bits are arbitrary.
Reg select_reg(Selector *s, Value *value);
// The register that the code for a result or parameter must define.
Reg result_reg(Selector *s, const Value *value);
Reg temp_reg(Selector *s, RegClass reg_class);
Reg constant_reg(Selector *s, int64_t number);
// A register that holds `base` + `offset`.
Reg offset_reg(Selector *s, Reg base, uint32_t offset);
// The value that `value` is another name for: casts that change no bit are looked through.
Value *see_through(Value *value);
// The instruction of `value`, if that is `op`, has no other use, and would run no more often here.
Inst *foldable(const Selector *s, Value *value, Op op);
// Likewise whatever its uses, for a definition that costs nothing to repeat.
Inst *repeatable(const Selector *s, Value *value, Op op);
// What `value` is the bitwise inverse of, or NULL.
Value *match_not(const Selector *s, Value *value);
uint32_t slot_object(Selector *s, const Slot *slot);
// Whether a narrow load, of a scalar or a vector, is selected as one that extends the sign.
bool load_extends_sign(const Inst *load);

static inline MOperand use_of(Selector *s, Value *value) {
    return mo_use(select_reg(s, value));
}

static inline MInst *last_emitted(const Selector *s) {
    return s->b.before ? s->b.before->prev : s->b.block->last;
}

// A real row: `result`, the registers of `inputs`, then `extras`.
MInst *emit_row(Selector *s, InstKind kind, Reg result, Value *const *inputs, uint32_t input_count,
                const MOperand *extras, uint32_t extra_count);
#define VALUES(...) (Value *[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((Value *[]){__VA_ARGS__}))
#define EXTRAS(...) (MOperand[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((MOperand[]){__VA_ARGS__}))
#define EMIT(s, kind, result, ...) emit_row(s, kind, result, VALUES(__VA_ARGS__), NULL, 0)
MInst *emit_with_imm(Selector *s, InstKind kind, Reg result, Value *input, int64_t imm);
MInst *emit_copy(Selector *s, Reg to, Reg from);
// Makes `inst` conditional. When it is skipped, its result is `otherwise`.
void predicate_result(MInst *inst, ArmCond cond, Reg otherwise);

// integer.c, bits.c and pairs.c
// The rows of one operation by the form of its second operand, with INST_NONE for those it lacks.
typedef struct {
    InstKind imm, reg, shifted;
} Forms;
// If `value` is a constant shift that can be folded, gives its `shift_operand` and sets `source`.
int64_t match_shift(const Selector *s, Value *value, Value **source);
// Emits `x op y` with the best form of `y`. A comparison has REG_NONE as its result.
MInst *emit_flexible(Selector *s, Forms forms, Reg result, Value *x, Value *y, bool sets_flags);
// Whether `y` should be the second operand of an operation that commutes.
bool is_better_second(const Selector *s, Value *x, Value *y);
// `width` bits of `source` from `lsb` up, extended to 32.
typedef struct {
    Value *source;
    unsigned lsb, width;
    bool is_signed;
} BitField;
bool match_bit_field(const Selector *s, const Inst *inst, BitField *field);
void select_integer(Selector *s, Inst *inst);
void select_bits(Selector *s, Inst *inst);
void select_pair(Selector *s, Inst *inst);
ArmCond emit_pair_compare(Selector *s, const Inst *compare);

// compare.c and choice.c
// Sets the flags, and gives the condition under which the i1 is true.
ArmCond emit_condition(Selector *s, Value *condition);
ArmCond arm_cond_of(Cond cond);
// Whether `emit_condition` does it with nothing but comparisons.
bool is_direct_condition(const Selector *s, Value *condition);
// An `and` or `or` of two conditions that has no other use and is not direct, or NULL.
Inst *match_connective(const Selector *s, Value *condition);
void select_boolean(Selector *s, Inst *inst);
void select_choice(Selector *s, Inst *inst);
void select_min_max(Selector *s, Inst *inst);
// SSAT or USAT, with any shift of `source` folded in.
MInst *emit_saturate(Selector *s, InstKind row, Reg result, Value *source, int64_t bits);

// float.c
void select_float(Selector *s, Inst *inst);
void emit_float_constant(Selector *s, Reg result, const Value *number);
ArmCond emit_float_compare(Selector *s, const Inst *compare);

// memory.c
// `base` is a register or a frame object. There is an index or an offset, but not both.
typedef struct {
    MOperand base;
    int32_t offset;
    Reg index;
    unsigned shift;
} Address;
// An address whose offset the row `kind`, which ends in a base and an offset, accepts at `size`.
Address select_offset_address(Selector *s, Value *pointer, InstKind kind, unsigned size);
// The row that loads or stores a whole register of this class at a base and an offset.
InstKind plain_access_row(RegClass reg_class, bool is_store);
void emit_address_constant(Selector *s, Reg result, const Value *constant);
void select_memory(Selector *s, Inst *inst);

// stack.c

// Before anything is selected: sizes the argument areas, and sees whether sp will move.
void plan_frame(Selector *s);
// Where the part of an argument that came in registers will be, once the prologue has pushed them.
int32_t push_args_from(Frame *frame, uint32_t first_register);
// What lies `offset` bytes above sp at the call.
MOperand incoming_object(Selector *s, int32_t offset);
void select_stack(Selector *s, Inst *inst);

// calls.c and assembly.c

Placement place_params(Selector *s, const Signature *signature);
Symbol *runtime_function(Selector *s, const char *name);
void select_entry(Selector *s);
void select_call(Selector *s, Inst *call);
void select_return(Selector *s, Inst *inst);
void select_assembly(Selector *s, Inst *inst);
// After `plan_frame`.
void reserve_global_registers(Selector *s);

// branch.c and switch.c
// Where a branch goes, and the edge whose arguments it must pass, if any.
typedef struct {
    MBlock *block;
    Edge *edge;
} Destination;
// Whether they go to one block with the same arguments.
bool edges_are_alike(const Edge *a, const Edge *b);
// With `apart`, or where it pays, the arguments are passed by a block of their own.
Destination edge_destination(Selector *s, Edge *edge, bool apart);
// Emits the `succ_args` for up to two destinations, and records the edges. `second` may be NULL.
void emit_succ_args(Selector *s, const Destination *first, const Destination *second);
// Ends the current block. The flags are already set.
void emit_branch(Selector *s, ArmCond cond, Destination taken, Destination otherwise);
void emit_jump(Selector *s, Destination to);
// A block for part of the current terminator's code, placed after `after`.
MBlock *side_block(Selector *s, MBlock *after, uint32_t frequency);
void continue_in(Selector *s, MBlock *block);
void select_terminator(Selector *s, Inst *inst);
void select_switch(Selector *s, Inst *inst);

// loops.c
void select_loop_op(Selector *s, const Inst *inst);
// False, with nothing emitted, unless the branch is that of a `loop.end`.
bool select_loop_branch(Selector *s, const Inst *branch);

// vector.c; see also vector.h
bool is_vector_inst(const Inst *inst);
// Whether an instruction with a vector result changes no bit that matters.
bool vector_cast_is_free(const Inst *inst);
void emit_vector_constant(Selector *s, Reg result, const Value *number);
void select_vector(Selector *s, const Inst *inst);

// intrinsic.c
void select_intrinsic(Selector *s, const Inst *inst);

// order.c: the reachable blocks, and those whose address is taken, in the order of their code.
BlockVec order_blocks(Context *ctx, Func *func);
