// The back end as the driver sees it. For each function, in legal IR:
//
//     do {
//         MFunc *code = backend_select(backend, func);
//         ... run each of backend_passes(level), verifying and dumping as asked ...
//     } while (!backend_emit(backend, code));
#pragma once

#include "cc/ir/pass.h"
#include "cc/support/buffer.h"

typedef struct Backend Backend;
typedef struct MFunc MFunc;

// Starts an object, or with `as_text` its assembly.
Backend *backend_new(Context *ctx, Unit *unit, bool as_text);
// Machine SSA for the function. Inline assembly that can't be compiled is reported as an error.
MFunc *backend_select(Backend *backend, Func *func);
// Ends with NULL. The pass named "allocate" is where machine SSA ends.
const Pass *const *backend_passes(OptLevel level);
void backend_print(const MFunc *code, Buffer *out);
// Stops with an internal error if an invariant is broken.
void backend_verify(Context *ctx, MFunc *code);
// Frees `code`. False if a loop turned out too long for its instructions: nothing was emitted, and
// the next selection of this function will make that loop in a plainer way.
bool backend_emit(Backend *backend, MFunc *code);
// Variables otherwise wait for `backend_finish`.
void backend_emit_variable(Backend *backend, Symbol *variable);
// Adds the unit's data and aliases, writes the whole to `out` and frees the back end. It is
// text, whatever was asked for, if the unit's `foreign_assembly` has been set.
void backend_finish(Backend *backend, Buffer *out);
// Frees the back end, with no output.
void backend_abandon(Backend *backend);
