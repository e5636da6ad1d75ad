// Writes IR as the text that parse.h reads back; docs/internals/ir.md describes it. Values, blocks
// and slots are numbered afresh in layout order, so the text doesn't depend on how a pass got
// there. Broken IR prints too, as far as it can.
#pragma once

#include "cc/ir/ir.h"
#include "cc/support/buffer.h"

void ir_print_unit(Buffer *out, const Unit *unit);
// The function alone. It parses back, since the parser declares the symbols that it has not seen.
void ir_print_func(Buffer *out, const Func *func);
// One line without its end, with the numbers that `ir_print_func` would use. Walks the function.
void ir_print_inst(Buffer *out, const Inst *inst);
// Such as "i32", or "f16x8" for a vector.
void ir_print_type(Buffer *out, Type type);
// Prints the function to standard error, for use from a debugger.
void ir_dump(const Func *func);
