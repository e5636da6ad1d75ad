// Machine IR as text, for people: nothing reads it back.
#pragma once

#include "backend/armv81m/mir/mir.h"
#include "cc/support/buffer.h"

void mir_print(const MFunc *func, Buffer *out);
// Without a line end.
void minst_print(const MInst *inst, Buffer *out);
