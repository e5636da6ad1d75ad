// What the stages of legalisation share. Each stage leaves valid IR, and may use whatever a later
// one can deal with. None changes the graph of blocks.
#pragma once

#include "cc/ir/build.h"
#include "cc/ir/context.h"

typedef struct {
    Context *ctx;
    const Target *target;
    Func *func;
    Builder b;      // before the instruction that is being rewritten
    BlockVec order; // every block; a reachable one comes after those that dominate it
} Legaliser;

// The stages, in the order in which they run. A predicate says whether there is work for one.
bool memory_is_illegal(const Target *target, const Inst *inst);
void legalise_memory(Legaliser *l);
bool float_is_illegal(const Target *target, const Inst *inst);
void legalise_floats(Legaliser *l);
bool needs_expansion(const Target *target, const Inst *inst);
void legalise_by_expansion(Legaliser *l);
void legalise_wide(Legaliser *l);
bool narrow_is_illegal(const Inst *inst);
void legalise_narrow(Legaliser *l);

static inline bool is_soft_float(const Target *target, Type type) {
    return type >= TYPE_F16 && type <= TYPE_F64 && type_bits(type) > target->float_bits;
}

static inline bool is_narrow(Type type) {
    return type == TYPE_I8 || type == TYPE_I16;
}

// The function on doubles that does the operation, or NULL.
const char *libm_name(Op op);

// These build at `l->b`, and fold constants and identities as they go.
Value *emit(Legaliser *l, Op op, Value *x, Value *y);
Value *emit_with(Legaliser *l, Op op, Value *x, int64_t y);
// Gives `x` itself if it has the type already.
Value *emit_convert(Legaliser *l, Op op, Type type, Value *x);
Value *emit_resize(Legaliser *l, Type type, Value *x, bool is_signed);
Value *emit_compare(Legaliser *l, Cond cond, Value *x, Value *y);
Value *emit_compare_with(Legaliser *l, Cond cond, Value *x, int64_t y);
Value *emit_select(Legaliser *l, Value *condition, Value *if_true, Value *if_false);
// Calls a function of the run-time or C library with up to four arguments and results. Floats go in
// core registers to the former, whose names start with "__", and otherwise where the target's
// convention puts them.
Inst *emit_library_call(Legaliser *l, const char *name, Value *const *args, uint32_t arg_count,
                        Type result, uint32_t result_count);

// The access to a piece that lies `offset` bytes into another.
MemAccess access_at(MemAccess whole, uint32_t offset);

// The signature with each type `from` changed to `to`, or to two words if `from` is i64.
const Signature *signature_retyped(Legaliser *l, const Signature *signature, Type from, Type to);
