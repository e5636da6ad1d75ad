// What the vectoriser did with a loop, or what stopped it and what would help: `--explain`.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

typedef struct {
    Context *ctx;
    const Func *func;
    SourceLoc loc;
    const char *reason, *advice; // of a loop that stays scalar
    // Of one that doesn't:
    unsigned lanes;
    unsigned cycles, elements; // an estimate: so many cycles for so many of the source's rounds
    const char *form;          // how its last elements are dealt with
    TextVec details;
    bool is_handwritten; // in intrinsics; any `reason` says why it is not tail-predicated
} Remark;

static inline bool remark_is_wanted(const Remark *remark) {
    return remark->ctx->options.explain != EXPLAIN_NOTHING;
}

// Records why the loop stays scalar, unless a reason is known already. Always false.
bool remark_refuse(Remark *remark, const char *format, ...) PRINTF_LIKE(2, 3);
void remark_advise(Remark *remark, const char *format, ...) PRINTF_LIKE(2, 3);
void remark_detail(Remark *remark, const char *format, ...) PRINTF_LIKE(2, 3);
// The source's name, in quotes, for what a load or store touches or for the variable that an
// instruction updates; else `otherwise`.
const char *remark_name(const Remark *remark, const Inst *inst, const char *otherwise);
void remark_print(const Remark *remark);
