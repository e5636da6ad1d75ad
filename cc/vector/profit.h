// Estimates of what a loop costs as it is, and as a plan would have it.
#pragma once

#include "cc/vector/widen.h"

// Both are for the whole loop, at its count if that is known and otherwise at a likely one.
uint64_t plan_cycles(const Plan *plan);
uint64_t kernel_scalar_cycles(const Kernel *kernel);

bool plan_grows_code(const Plan *plan);
// The cycles of a loop of whole vectors, and of `masked` for the rounds that it leaves.
uint64_t plan_cycles_after(const Plan *whole, const Plan *masked);
bool plan_whole_vectors_pay(const Plan *whole, const Plan *masked);
