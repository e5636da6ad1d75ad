// For the passes that keep in values what the program keeps in memory: the same bytes in another
// type or width.
#pragma once

#include "cc/ir/build.h"

// What a `type` reads as where `memset` has written the low byte of the number `fill`.
Value *const_filled(Func *func, Type type, const Value *fill);
// Reads `type` at `offset` bytes into the bits of the scalar `whole`.
Value *build_extract_bytes(Builder *b, Value *whole, uint32_t offset, Type type);
// How a narrow value's first user extends it to i32: OP_SEXT, OP_ZEXT, or OP_NONE if none does.
Op preferred_extension(const Value *narrow);
// Replaces `narrow` by the low bits of `wide`, and its extensions by `extension` by `wide` itself.
void replace_by_extended(Builder *b, Value *narrow, Value *wide, Op extension);
