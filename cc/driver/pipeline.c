// The pipeline: IR passes in the order that they run, each with the levels that run it.
#include "cc/driver/pipeline.h"

#include "cc/opt/counted_loop.h"
#include "cc/opt/legalise/legalise.h"
#include "cc/opt/passes.h"
#include "cc/vector/masked_loops.h"
#include "cc/vector/scalar_operands.h"
#include "cc/vector/vectorise.h"

enum {
    O0 = 1 << LEVEL_O0,
    OG = 1 << LEVEL_OG,
    O1 = 1 << LEVEL_O1,
    O2 = 1 << LEVEL_O2,
    O3 = 1 << LEVEL_O3,
    OS = 1 << LEVEL_OS,
    OZ = 1 << LEVEL_OZ,
    SPEED = O2 | O3,
    SIZE = OS | OZ,
    FULL = SPEED | SIZE,
    OPTIMISING = OG | O1 | FULL,
    ALWAYS = O0 | OPTIMISING,
    BY_NAME = 0, // only --passes runs it
};

static const struct {
    const Pass *pass;
    unsigned levels;
} pipeline[] = {
    // clang-format off
    // Each function is made small before the inliner weighs it.
    {&promote_pass,        OPTIMISING},
    {&restrict_pass,       FULL},
    {&simplify_pass,       OG | O1},
    {&forward_pass,        FULL},
    {&tail_recursion_pass, FULL},
    {&thread_pass,         FULL},
    {&if_convert_pass,     O1 | FULL},
    {&find_start_up_pass,  ALWAYS},
    {&force_inline_pass,   O0 | OG},
    {&inline_pass,         O1 | FULL},
    {&arguments_pass,      FULL},
    {&globals_pass,        O1 | FULL},

    {&confine_start_up_pass, ALWAYS},
    {&promote_pass,        OG},
    {&propagate_pass,      FULL},
    {&restrict_pass,       FULL},
    {&forward_pass,        OPTIMISING},
    {&settle_pass,         ALWAYS},
    {&thread_pass,         FULL},
    {&if_convert_pass,     O1 | FULL},
    {&byte_swaps_pass,     FULL},
    {&rotate_pass,         O1 | FULL},
    {&hoist_pass,          O1 | FULL},
    {&demand_pass,         O1 | FULL},
    {&forward_pass,        FULL},
    {&unswitch_pass,       SPEED},
    {&unroll_early_pass,   FULL},
    {&dead_store_pass,     O1 | FULL},
    {&if_convert_pass,     FULL},
    {&thread_pass,         FULL},
    {&switch_pass,         O1 | FULL},
    {&simplify_pass,       O1 | FULL},

    {&join_bounds_pass,    SPEED},
    {&masked_loops_pass,   O1 | FULL},
    {&reroll_pass,         FULL},
    {&widen_counters_pass, SPEED},
    {&separate_pass,       SPEED},
    {&carry_choices_pass,  SPEED},
    {&vectorise_pass,      FULL},
    {&simplify_pass,       FULL},
    {&jam_pass,            SPEED},

    // What would hide a loop's meaning from the vectoriser comes after it.
    {&contract_pass,       O1 | FULL},
    {&carry_loads_pass,    SPEED},
    {&unroll_pass,         SPEED},
    {&overlap_rounds_pass, SPEED},
    {&divide_pass,         O1 | FULL},
    {&widen_accesses_pass, FULL},
    {&simplify_pass,       O1 | FULL},

    {&induction_pass,      FULL},
    {&thread_states_pass,  SPEED},
    {&protect_pass,        ALWAYS},
    {&scalar_operands_pass, FULL},
    {&legalise_pass,       ALWAYS},
    {&cleanup_pass,        OPTIMISING},
    {&step_back_pass,      O1 | FULL},
    {&sink_pass,           O1 | FULL},
    {&hardware_loops_pass, SPEED},
    {&step_late_pass,      O1 | FULL},
    {&far_offsets_pass,    O1 | FULL},
    {&tail_calls_pass,     FULL},
    {&unused_pass,         OPTIMISING},
    {&forbidden_calls_pass, ALWAYS},
    // clang-format on
};

PassVec pipeline_for_level(Arena *arena, OptLevel level) {
    PassVec passes = {0};
    for (size_t i = 0; i < COUNT_OF(pipeline); i++)
        if (pipeline[i].levels & 1U << level)
            vec_push(arena, &passes, pipeline[i].pass);
    return passes;
}

PassVec pipeline_all_passes(Arena *arena) {
    PassVec passes = {0};
    for (size_t i = 0; i < COUNT_OF(pipeline); i++) {
        size_t first = 0;
        while (pipeline[first].pass != pipeline[i].pass)
            first++;
        if (first == i)
            vec_push(arena, &passes, pipeline[i].pass);
    }
    return passes;
}
