// Whether two memory accesses can touch the same byte. It is decided by the objects that their
// addresses derive from, by constant offsets from one base, by whether a slot's address escapes,
// by type class and by `restrict` scope.
//
// Type classes show only that a load does not see an earlier store. A store may give memory a new
// type, as when a pool takes back a block, so what moves past a later store must use
// `mem_ref_untyped`.
#pragma once

#include "cc/ir/ir.h"

// What is remembered between queries: set `func` and `arena`, and zero the rest. It stays right
// while no slot's address is newly stored, passed on or turned into an integer.
typedef struct {
    Func *func;
    Arena *arena;
    VEC(uint8_t) escapes; // by slot id
} Aliases;

enum { SIZE_UNKNOWN = 0 };

// The bytes that an instruction touches: `size` of them at `base` + `offset`.
typedef struct {
    Value *base;   // the address without its constant offsets; NULL if those leave just `object`
    Value *object; // what the address derives from, as `alias_object` gives it
    int32_t offset;
    uint32_t size; // SIZE_UNKNOWN: any bytes of the object
    MemAccess access;
    bool may_overhang; // a vector may reach past its object, with those lanes masked or unused
} MemRef;

typedef enum {
    ALIAS_NO,
    ALIAS_MAY,
    ALIAS_MUST, // exactly the same bytes
} AliasResult;

// Follows offsets, selects and block parameters back, as far as they lead to one value: a slot, a
// symbol, a parameter of the function, or some pointer of unknown origin.
Value *alias_object(Value *address);
// Compares two of its results.
bool alias_same_object(const Value *a, const Value *b);
MemRef mem_ref(Value *address, uint32_t size, MemAccess access);
// For an operation with OP_HAS_ACCESS: what its first argument points to.
MemRef mem_ref_of(const Inst *inst);
static inline MemRef mem_ref_untyped(MemRef ref) {
    ref.access.type_class = 0;
    return ref;
}
// Weakens `access` so that it is true of `other` too.
void access_merge(MemAccess *access, MemAccess other);
// For a load that comes to stand in for another. If it was moved out from under its condition, its
// tags may be false where its value went unused, so it may now claim only what both do.
void access_share(MemAccess *access, MemAccess other);

// Whether their offsets count from the same address.
bool mem_refs_share_base(const MemRef *a, const MemRef *b);
// Whether all the bytes of `inner` are surely among those of `outer`.
bool mem_ref_covers(const MemRef *outer, const MemRef *inner);
// Compares the two as they are at one moment: a value that both use is taken to be the same.
AliasResult alias_query(Aliases *aliases, const MemRef *a, const MemRef *b);
// Whether they are apart whatever their offsets, so in any two rounds of a loop as well.
bool alias_never(Aliases *aliases, const MemRef *a, const MemRef *b);
// Whether any instruction, a call too, may change or may read those bytes.
bool alias_may_write(Aliases *aliases, const Inst *inst, const MemRef *ref);
bool alias_may_read(Aliases *aliases, const Inst *inst, const MemRef *ref);

enum { USE_READS = 1, USE_WRITES = 2, USE_IS_VOLATILE = 4, USE_ESCAPES = 8 };

// What the function does with a pointer and those derived from it. It escapes if it is stored,
// passed on, turned into an integer or merged with a pointer to something else; the rest is then
// unsure.
unsigned alias_pointer_uses(Value *pointer, Arena *arena);
// Whether the slot can be reached through a pointer that `alias_object` does not trace to it.
bool alias_slot_escapes(Aliases *aliases, const Slot *slot);
// Whether the bytes lie in an object that nothing may write.
bool mem_ref_is_constant(const MemRef *ref);
// Whether a `type` at `address` can be read at any time without a fault or a side effect: it is
// within a slot or a defined object, by constant offsets or by the range of an index, and is sure
// to be as aligned as `access` claims.
bool address_is_dereferenceable(Value *address, Type type, MemAccess access);
