// The IR passes that each -O level runs. The back end keeps its own list, of machine passes.
#pragma once

#include "cc/ir/pass.h"

typedef VEC(const Pass *) PassVec;

PassVec pipeline_for_level(Arena *arena, OptLevel level);
// Every IR pass, once each.
PassVec pipeline_all_passes(Arena *arena);
