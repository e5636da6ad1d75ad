// The passes on machine IR. backend.c gives their order.
#pragma once

#include "backend/armv81m/mir/build.h"
#include "cc/ir/pass.h"

// On SSA form.
extern const Pass share_constants_pass, reuse_flags_pass, machine_dce_pass, write_back_pass;
extern const Pass vector_setup_pass, settle_loops_pass, share_masks_pass, schedule_early_pass;
extern const Pass spill_distant_pass, allocate_pass;

// On real registers.
extern const Pass copies_pass, pair_accesses_pass, predicate_pass, copy_tests_pass,
    merge_tails_pass;
extern const Pass expand_pass, frame_pass, tidy_branches_pass, finish_branches_pass;
extern const Pass expand_loops_pass, it_blocks_pass, schedule_pass, vpt_blocks_pass;
