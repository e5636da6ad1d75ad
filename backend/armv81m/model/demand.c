// Works out, from a row's timing class and operands, which resources an instruction needs and
// holds. Sets of the resources up to RESOURCE_SCALAR are words, as sets of units are.
#include <string.h>

#include "backend/armv81m/model/pipeline.h"

enum { UNCLAIMED = INT8_MAX, LOAD_PC_REFILL = 3, CURSOR_LATENCY = 3, CARRY_OUT_LATENCY = 2 };

#define ONE(resource) ((uint64_t)1 << (resource))
#define CORE_UNITS ((uint64_t)0xffff)
#define WORD_UNITS ((uint64_t)0xffffffff << UNIT_S0)
#define PREDICATE (ONE(UNIT_P0) | ONE(RESOURCE_P0_UPPER))
// What a vector instruction reads and writes in its second cycle.
#define UPPER_HALVES ((uint64_t)0xcccccccc << UNIT_S0 | ONE(RESOURCE_P0_UPPER))

typedef struct {
    const McInst *inst;
    const InstInfo *info;
    InstTiming timing;
    uint64_t results, inputs, tied_inputs;
    int8_t needs[RESOURCE_COUNT], holds[RESOURCE_COUNT];
    Demand demand;
} Study;

static void need(Study *study, uint64_t resources, int time) {
    for (; resources; resources &= resources - 1) {
        int8_t *slot = &study->needs[trailing_zeros(resources)];
        *slot = (int8_t)MIN(*slot, time);
    }
}

static void hold(Study *study, uint64_t resources, int time) {
    for (; resources; resources &= resources - 1)
        study->holds[trailing_zeros(resources)] = (int8_t)time;
}

static void need_by_beats(Study *study, uint64_t resources, int time) {
    need(study, resources & ~UPPER_HALVES, time);
    need(study, resources & UPPER_HALVES, time + 1);
}

static void hold_by_beats(Study *study, uint64_t resources, int time) {
    hold(study, resources & ~UPPER_HALVES, time);
    hold(study, resources & UPPER_HALVES, time + 1);
}

static bool has(const Study *study, uint32_t flags) {
    return (study->info->flags & flags) != 0;
}

static uint64_t units_of(const McOperand *operand) {
    return operand->kind == MC_REG    ? reg_units(operand->reg)
           : operand->kind == MC_LIST ? operand->units
                                      : 0;
}

// What a load or store moves, as against what makes its address.
typedef struct {
    uint64_t data, address;
} Access;

// The syntax tells them apart: the data stands before the bracket or, with none, in braces.
static Access access_of(const Study *study) {
    const char *syntax = study->info->syntax, *bracket = strchr(syntax, '[');
    Access access = {has(study, ROW_READS_P0 | ROW_WRITES_P0) ? PREDICATE : 0, 0};
    for (const char *at = strchr(syntax, '%'); at; at = strchr(at + 1, '%')) {
        if (at[1] < '0' || at[1] > '9')
            continue;
        const McOperand *operand = &study->inst->operands[at[1] - '0'];
        bool is_data = bracket ? at < bracket
                               : operand->kind == MC_LIST || at[-1] == '{' ||
                                     study->info->timing == TIMING_MEMORY;
        *(is_data ? &access.data : &access.address) |= units_of(operand);
    }
    return access;
}

static void study_transfer(Study *study) {
    Access access = access_of(study);
    int cycles = MAX(1, ((int)count_ones(access.data) + 1) / 2);
    need(study, access.address, 0);
    if (has(study, ROW_WRITES_BACK))
        hold(study, access.address, 1);
    if (has(study, ROW_STORES))
        need(study, access.data, cycles);
    else
        hold(study, access.data, cycles + 1);
    if (access.data & reg_units(REG_PC)) {
        need(study, ONE(RESOURCE_BEATS), 0);
        study->demand.flow = FLOW_JUMP;
        cycles += LOAD_PC_REFILL;
    }
    study->demand.cycles = (uint8_t)cycles;
}

static void study_branch(Study *study) {
    InstKind kind = study->inst->kind;
    Demand *demand = &study->demand;
    bool returns =
        kind == INST_BX_LR || (kind == INST_MOV_TO_PC && study->inputs == reg_units(REG_LR));
    if (returns || !has(study, ROW_BRANCH | ROW_CALL))
        study->timing = inst_timing(returns ? INST_BX_LR : INST_BX, 0);
    demand->cycles = study->timing.cycles;
    demand->flow = has(study, ROW_CALL)                     ? FLOW_CALL
                   : study->info->timing == TIMING_LOOP_END ? FLOW_LOOP_END
                                                            : FLOW_JUMP;
    demand->is_conditional |= has(study, ROW_BRANCH) && !has(study, ROW_NO_FALL_THROUGH);
    need(study, returns ? reg_units(REG_LR) : study->inputs, 0);
    if (study->inst->cond != ARM_AL && study->info->timing == TIMING_BRANCH && kind != INST_BL)
        study->needs[UNIT_FLAGS] = 1;
}

static void study_lane_move(Study *study) {
    const McInst *inst = study->inst;
    unsigned words = inst->kind == INST_VMOV_EVEN_RR || inst->kind == INST_VMOV_RR_EVEN ? 5 : 10;
    const McOperand *last = &inst->operands[study->info->operand_count - 1];
    if (last->kind == MC_IMM)
        words = 1U << (last->value << inst_element_size(inst->kind, inst->size) >> 2);
    uint64_t lanes = (uint64_t)words << trailing_zeros(study->inputs & WORD_UNITS);
    bool writes_lane = (study->results & WORD_UNITS) != 0;
    need(study, writes_lane ? study->inputs & CORE_UNITS : lanes, 0);
    hold(study, writes_lane ? lanes : study->results, study->timing.latency);
}

// Moving sp checks the stack limit.
static void study_sp_update(Study *study) {
    InstKind kind = study->inst->kind;
    bool is_quick =
        kind == INST_ADDW || kind == INST_SUBW || kind == INST_MOV_REG || kind == INST_T_MOV_REG;
    study->timing.waits_for_beats = true;
    study->demand.cycles = is_quick ? 1 : inst_timing(INST_T_ADD_SP, 0).cycles;
    study->demand.pairing = PAIRS_NEVER;
}

static void study_operation(Study *study) {
    bool is_arithmetic = !has(study, ROW_SIDE_EFFECTS | ROW_OPENS_BLOCK) &&
                         !(study->info->features & ~FEATURE_DSP) && study->inst->kind != INST_DLS;
    bool sets_flags = study->inst->sets_flags || has(study, ROW_SETS_FLAGS);
    need(study, study->inputs | (has(study, ROW_READS_P0) ? PREDICATE : 0), 0);
    if (is_arithmetic)
        need(study, ONE(RESOURCE_ARITHMETIC), 0);
    if (has(study, ROW_READS_FLAGS) && study->inst->kind != INST_IT)
        need(study, ONE(UNIT_FLAGS), 0);
    hold(study,
         study->results | (sets_flags ? ONE(UNIT_FLAGS) : 0) |
             (has(study, ROW_WRITES_P0) ? PREDICATE : 0),
         study->timing.latency);
    if (study->results & reg_units(REG_SP))
        study_sp_update(study);
}

static void study_scalar(Study *study) {
    TimingClass timing = study->info->timing;
    need(study, ONE(RESOURCE_SCALAR), 0);
    if (study->inst->cond != ARM_AL) {
        study->demand.is_conditional = true;
        need(study, ONE(UNIT_FLAGS), 0);
    }
    if (timing == TIMING_MEMORY || timing == TIMING_MULTIPLE)
        study_transfer(study);
    else if (inst_changes_flow(study->inst))
        study_branch(study);
    else if (timing == TIMING_LANE_READ || timing == TIMING_LANE_WRITE)
        study_lane_move(study);
    else
        study_operation(study);
    if (study->timing.waits_for_beats)
        need(study, ONE(RESOURCE_BEATS), 0);
}

static unsigned narrowed(uint64_t vector) {
    return RESOURCE_NARROWED + (trailing_zeros(vector) - UNIT_S0) / 4;
}

static void study_vector_access(Study *study) {
    Access access = access_of(study);
    uint64_t addresses = access.address & WORD_UNITS;
    need(study, access.address & CORE_UNITS, 0);
    need_by_beats(study, addresses, -GATHER_LEAD);
    if (has(study, ROW_WRITES_BACK)) {
        hold_by_beats(study, access.address, 1);
        if (!addresses)
            hold(study, ONE(RESOURCE_ARITHMETIC), study->timing.cycles);
    }
    if (has(study, ROW_LOADS)) {
        hold_by_beats(study, access.data, study->timing.latency);
    } else if (study->info->timing == TIMING_VEC_INTERLEAVE) {
        need(study, access.data, 0);
    } else {
        need_by_beats(study, access.data, addresses ? 0 : 1);
        study->needs[narrowed(access.data)] = 0;
    }
}

static void study_vector_operation(Study *study) {
    TimingClass timing = study->info->timing;
    bool accumulates = has(study, ROW_REDUCTION) || timing == TIMING_VEC_INDEX;
    uint64_t late = accumulates ? study->tied_inputs : 0;
    need(study, late, 1);
    need_by_beats(study, (study->inputs & ~late) | (has(study, ROW_READS_P0) ? PREDICATE : 0), 0);
    hold_by_beats(study, study->results | (has(study, ROW_WRITES_P0) ? PREDICATE : 0),
                  study->timing.latency);
    if (timing == TIMING_VEC_INDEX)
        hold(study, late, CURSOR_LATENCY);
    else if (study->inst->kind == INST_VSHLC)
        hold(study, study->results & CORE_UNITS, CARRY_OUT_LATENCY);
    else if (timing == TIMING_VEC_NARROW || timing == TIMING_VEC_FLOAT_NARROW)
        study->holds[narrowed(study->results)] = (int8_t)study->timing.latency;
}

static void study_row(Study *study) {
    uint64_t pipes = (uint64_t)study->timing.pipes << RESOURCE_PIPES;
    need(study, pipes, 0);
    if (study->inst->vpt != VPT_NONE)
        need_by_beats(study, PREDICATE, 0);
    if (study->info->timing == TIMING_PREDICATE) {
        need(study, study->inputs, 0);
        hold(study, has(study, ROW_WRITES_P0) ? PREDICATE : 0, study->timing.latency);
    } else if (!study->timing.is_vector) {
        study_scalar(study);
    } else {
        // The next instruction may start in this one's last cycle.
        hold(study, pipes | ONE(RESOURCE_BEATS), study->timing.cycles);
        study->demand.cycles = (uint8_t)MAX(1, study->timing.cycles - 1);
        if (has(study, ROW_LOADS | ROW_STORES))
            study_vector_access(study);
        else
            study_vector_operation(study);
    }
}

static const Claim *list_claims(Arena *arena, const int8_t *times, uint8_t *count) {
    Claim claims[RESOURCE_COUNT];
    for (unsigned resource = 0; resource < RESOURCE_COUNT; resource++)
        if (times[resource] != UNCLAIMED)
            claims[(*count)++] = (Claim){(uint8_t)resource, times[resource]};
    return *count ? arena_copy(arena, claims, *count * sizeof *claims) : NULL;
}

Demand demand_of(Arena *arena, const McInst *inst, bool is_wide) {
    if (inst->kind == INST_NONE)
        return (Demand){.cycles = 1, .is_wide = is_wide};
    Study study = {
        .inst = inst, .info = inst_info(inst->kind), .timing = inst_timing(inst->kind, inst->size)};
    Demand *demand = &study.demand;
    *demand = (Demand){.cycles = study.timing.cycles,
                       .pairing = (uint8_t)inst_pairing(inst->kind),
                       .is_wide = is_wide};
    memset(study.needs, UNCLAIMED, sizeof study.needs);
    memset(study.holds, UNCLAIMED, sizeof study.holds);
    for (unsigned i = 0; i < study.info->operand_count; i++) {
        uint64_t units = units_of(&inst->operands[i]);
        *(i < study.info->result_count ? &study.results : &study.inputs) |= units;
        study.tied_inputs |= inst_operand(inst->kind, i).tied_to != NOT_TIED ? units : 0;
    }
    study_row(&study);
    demand->reads_flags = study.needs[UNIT_FLAGS] != UNCLAIMED;
    demand->needs = list_claims(arena, study.needs, &demand->need_count);
    demand->holds = list_claims(arena, study.holds, &demand->hold_count);
    return *demand;
}
