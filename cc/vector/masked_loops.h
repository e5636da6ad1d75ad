// Loops that the source has vectorised itself, with `vctp`.
#pragma once

#include "cc/ir/pass.h"

// Gives such a loop the form that legal.h describes, if it runs just as often as its count says.
extern const Pass masked_loops_pass;

// Once the function has been emitted: the `--explain` remarks on those loops.
void masked_loops_explain(Context *ctx, const Func *func);
