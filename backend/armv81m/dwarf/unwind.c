// Works out how to unwind from each instruction by following what the final code does to sp. So it
// does not matter where the prologue and the epilogues are, or how many.
#include <string.h>

#include "backend/armv81m/abi.h"
#include "backend/armv81m/dwarf/constants.h"
#include "backend/armv81m/dwarf/records.h"

static bool must_be_restored(unsigned unit) {
    return (UNITS_CALLEE_SAVED | reg_units(REG_LR)) >> unit & 1;
}

// A D register is known by its first half.
static int32_t *depth_of(UnwindRule *rule, unsigned unit) {
    if (unit < UNIT_S0)
        return &rule->depths[unit];
    return unit % 2 == 0 ? &rule->depths[FIRST_D_COLUMN + (unit - UNIT_S0) / 2] : NULL;
}

// Only the first save of a register holds the caller's value.
static void transfer_list(StackState *state, uint64_t units, bool is_push) {
    int32_t bytes = WORD_BYTES * (int32_t)count_ones(units);
    int32_t depth = state->depth + (is_push ? bytes : 0);
    state->depth += is_push ? bytes : -bytes;
    for (; units && state->is_known; units &= units - 1, depth -= WORD_BYTES) {
        unsigned unit = trailing_zeros(units);
        int32_t *saved = must_be_restored(unit) ? depth_of(&state->rule, unit) : NULL;
        if (saved && *saved == (is_push ? 0 : depth))
            *saved = is_push ? depth : 0;
    }
}

static bool is_move(const MInst *inst, Reg to, Reg from) {
    return inst->kind == INST_MOV_REG && minst_reg(inst, 0) == to && minst_reg(inst, 1) == from;
}

static void move_sp(StackState *state, const MInst *inst) {
    bool adds = inst->kind == INST_ADD_IMM || inst->kind == INST_ADDW;
    bool subtracts = inst->kind == INST_SUB_IMM || inst->kind == INST_SUBW;
    const MOperand *last = inst->operand_count ? &inst->operands[inst->operand_count - 1] : NULL;
    if (last && minst_has(inst, ROW_UPDATES_SP) && inst->operands[0].kind == MO_LIST) {
        transfer_list(state, inst->operands[0].units, minst_has(inst, ROW_STORES));
    } else if ((adds || subtracts) && minst_reg(inst, 1) == REG_SP) {
        state->depth += (int32_t)(adds ? -inst->operands[2].imm : inst->operands[2].imm);
    } else if (last && minst_has(inst, ROW_WRITES_BACK) && last->kind == MO_IMM) {
        state->depth -= (int32_t)last->imm;
    } else if (is_move(inst, REG_SP, FRAME_POINTER) && state->rule.cfa_register != DWARF_SP) {
        state->is_known = true;
        state->depth = state->rule.cfa_offset;
    } else {
        state->is_known = false;
    }
}

static void follow(StackState *state, const MFunc *func, const MInst *inst, uint64_t defs) {
    UnwindRule *rule = &state->rule;
    if (defs & reg_units(REG_SP))
        move_sp(state, inst);
    if (rule->cfa_register == DWARF_SP && is_move(inst, FRAME_POINTER, REG_SP) &&
        func->frame.is_dynamic) {
        rule->cfa_register = (uint8_t)reg_number(FRAME_POINTER);
    } else if (rule->cfa_register == DWARF_SP ||
               (rule->cfa_register != CFA_LOST && (defs & reg_units(FRAME_POINTER)))) {
        rule->cfa_register = state->is_known ? DWARF_SP : CFA_LOST;
        rule->cfa_offset = state->depth;
    }
}

// The same pointer if nothing changes. Conditional code changes sp only on a way out, which the
// code after it has not taken.
static const StackState *state_after(const Study *study, const StackState *before,
                                     const MInst *inst) {
    uint64_t defs = minst_effects(inst).defs;
    uint64_t watched =
        reg_units(REG_SP) | (study->func->frame.is_dynamic ? reg_units(FRAME_POINTER) : 0);
    Reg keeper = study->func->frame.return_register;
    bool copies_lr = keeper != REG_LR && is_move(inst, keeper, REG_LR);
    if (!((defs & watched) || copies_lr) || inst->cond != ARM_AL)
        return before;
    StackState *after = arena_copy(study->scratch, before, sizeof *before);
    follow(after, study->func, inst, defs);
    if (copies_lr)
        after->rule.return_copy = (uint8_t)keeper;
    return after;
}

static bool same_rule(const UnwindRule *a, const UnwindRule *b) {
    return a->cfa_register == b->cfa_register && a->cfa_offset == b->cfa_offset &&
           a->return_copy == b->return_copy && memcmp(a->depths, b->depths, sizeof a->depths) == 0;
}

// Every way into a block gives the same rule, so the first will do.
static void follow_blocks(Study *study, const StackState *initial) {
    const StackState **at_start =
        NEW_ARRAY(study->scratch, const StackState *, study->func->block_count);
    MBlockVec pending = {0};
    vec_push(study->scratch, &pending, study->func->entry);
    at_start[study->func->entry->id] = initial;
    while (pending.count > 0) {
        const MBlock *block = vec_pop(&pending);
        const StackState *state = at_start[block->id];
        for (uint32_t i = study->block_starts[block->id]; i < study->block_ends[block->id]; i++) {
            study->stacks[i] = state;
            state = state_after(study, state, study->steps[i].inst);
        }
        for (uint32_t i = 0; i < block->succs.count; i++) {
            MBlock *succ = block->succs.items[i];
            if (!at_start[succ->id]) {
                at_start[succ->id] = state;
                vec_push(study->scratch, &pending, succ);
            }
        }
    }
}

void study_stack(Study *study) {
    static const StackState initial = {.is_known = true, .rule = {.cfa_register = DWARF_SP}};
    study->stacks = NEW_ARRAY(study->scratch, const StackState *, study->count);
    follow_blocks(study, &initial);
    const StackState *last = &initial;
    for (uint32_t i = 0; i < study->count; i++) {
        const StackState *state = study->stacks[i] = study->stacks[i] ? study->stacks[i] : last;
        if (state != last && !same_rule(&state->rule, &last->rule))
            vec_push(study->arena, &study->record->unwinding,
                     (UnwindRow){study_boundary(study, i), state->rule});
        last = state;
    }
}
