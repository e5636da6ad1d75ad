// What one instruction can be simplified to, looking only at the definitions of its operands.
#pragma once

#include "cc/opt/rules.h"

extern const RuleSet simplify_rules;

// A value equal to the instruction's only result, or NULL. Any new instructions stand just before
// it. Its operands may be exchanged meanwhile. Vector instructions are left alone.
Value *fold_inst(Rewriter *r, Inst *inst);
// The part of that which deals with vectors. `is_late` is for after `legalise`.
Value *fold_vector(Inst *inst, bool is_late);

// The number that `size` bytes of a symbol's initial data make. False if part of them is an
// address.
bool symbol_read_bytes(const Symbol *symbol, uint32_t offset, uint32_t size, uint64_t *bits);
// The first address in its data at or after `offset`, or NULL.
const DataAddress *symbol_address_from(const Symbol *symbol, uint32_t offset);
// Whether its initial data is what the program will always see.
bool symbol_is_constant_data(const Symbol *symbol);
// What a load from a constant address must give, or NULL.
Value *fold_load(Func *func, Type type, const Value *address);
// A call of the C library or a block operation that needs less work. Says whether it replaced it.
bool fold_call(Context *ctx, Inst *call);
bool fold_block_operation(Inst *inst);
// The operations on pairs of words that `legalise` leaves. Says whether it replaced it.
bool fold_pair(Inst *inst);

// The values for which a comparison with a constant holds: `x - low` is at most `span`, unsigned.
typedef struct {
    Value *x;
    uint64_t low, span;
} Interval;

// False if `condition`, or its negation unless `holds`, is no such test.
bool interval_of(const Value *condition, bool holds, Interval *interval);
// False unless the two are on one value, and together make one interval that leaves something out.
bool interval_union(Interval a, Interval b, Interval *both);
// Tests for being inside it or outside it.
Value *interval_build_test(Builder *b, Interval interval, bool inside);
