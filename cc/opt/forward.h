// Finds the value that a load would give in earlier loads and stores.
#pragma once

#include "cc/analysis/alias.h"
#include "cc/ir/build.h"
#include "cc/ir/context.h"

typedef struct Forwarder Forwarder;

// Lives in the scratch arena, for as long as no block is added.
Forwarder *forwarder_new(Context *ctx, Func *func);
// Says whether a load or store is needless. If so a load's uses have been replaced, and the caller
// removes it. It may add instructions and parameters, but no block.
bool forward_access(Forwarder *f, Inst *access);

// Reads `type` at `offset` bytes into the bits of the scalar `whole`.
Value *build_extract_bytes(Builder *b, Value *whole, uint32_t offset, Type type);
// How a narrow value's first user extends it to i32: OP_SEXT, OP_ZEXT, or OP_NONE if none does.
Op preferred_extension(const Value *narrow);
// Replaces `narrow` by the low bits of `wide`, and its extensions by `extension` by `wide` itself.
void replace_by_extended(Builder *b, Value *narrow, Value *wide, Op extension);
