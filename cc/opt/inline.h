// The parts of the inliner: what a callee is like, and the copying itself.
#pragma once

#include "cc/analysis/analyses.h"

typedef struct {
    uint32_t size, frame_bytes;
    bool has_loop, has_call;
    bool cannot_be_copied; // it uses its own frame or labels in ways that a copy could not
    bool is_awkward;       // it is copied only when the source insists
} BodySummary;

BodySummary inline_summarise(const Func *func);
// Whether the call passes what the body takes, and expects what it gives.
bool inline_signatures_match(const Inst *call, const Func *callee);
// The size of a copy for this call, once constant arguments have folded. It may stop counting
// beyond `limit`.
uint32_t inline_estimate(Context *ctx, const Inst *call, Func *callee, uint32_t limit);
// `may_repeat` says that the call is in a cycle.
void inline_call(Context *ctx, Inst *call, Func *callee, bool may_repeat);

// Marks the function SYMBOL_PURE or SYMBOL_CONST if its body shows that it is.
void infer_purity(Context *ctx, Func *func);
