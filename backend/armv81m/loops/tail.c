// Under DLSTP every vector instruction is masked, so in the last round the lanes past the end keep
// stale contents. That changes nothing provided that
//  - every store and reduction is already under the loop's mask, or under a part of it;
//  - no instruction moves data from those lanes into the active ones;
//  - whatever is read in all lanes, after the loop or by a lane move, is exact: it comes from
//    outside, from an earlier round, or from an instruction that was masked anyway and that takes
//    its inactive lanes from something exact.
// Only the last round is partial, so all that the back edge carries is exact. The number of rounds
// needs no proof: `loop.end` means just what LETP does.
#include "backend/armv81m/loops/tail.h"

#include "backend/armv81m/mir/masks.h"

// Spills and VPSTs may yet make a body three times as long, and LETP reaches 4094 bytes.
enum { LONGEST_BODY = 340 };

typedef enum { MASK_FREE, MASK_TAIL, MASK_WITHIN_TAIL } MaskKind;

typedef struct {
    const MBlock *body;  // the rest holds only for this loop
    uint32_t local_uses; // by its instructions, and by its back edge
    uint32_t carried_uses;
    uint8_t mask_kind;
    bool is_param, must_be_exact;
} RegState;

struct TailProver {
    Context *ctx;
    MFunc *func;
    VEC(RegState) states;
    const ElementLoop *loop;
    MBlock *body;
    Reg counter;
    unsigned widest_group; // log2 of the bytes that are always either all active or all inactive
};

TailProver *tail_prover_new(Context *ctx, MFunc *func) {
    TailProver *p = NEW(ctx->scratch, TailProver);
    p->ctx = ctx;
    p->func = func;
    return p;
}

static RegState *state_of(const TailProver *p, Reg reg) {
    RegState *state = &p->states.items[vreg_index(reg)];
    if (state->body != p->body)
        *state = (RegState){.body = p->body};
    return state;
}

static MInst *local_def(const TailProver *p, Reg reg) {
    MInst *def = vreg_info(p->func, reg)->def;
    return def && def->block == p->body ? def : NULL;
}

static bool is_used_outside(const TailProver *p, Reg reg) {
    return state_of(p, reg)->local_uses < vreg_info(p->func, reg)->use_count;
}

static MaskKind governing_kind(const TailProver *p, const MInst *inst) {
    return inst->vpt ? (MaskKind)state_of(p, minst_mask(inst)->reg)->mask_kind : MASK_FREE;
}

static bool is_tail_mask(const TailProver *p, const MInst *inst) {
    return inst->kind == INST_VCTP && minst_reg(inst, 0) == p->counter &&
           inst->size == p->loop->end->size;
}

static void note_instruction(const TailProver *p, const MInst *inst) {
    bool passes = inst->kind == PSEUDO_SUCC_ARGS;
    if (passes && inst->operands[0].block != p->loop->header)
        return;
    FOR_OPERANDS(operand, inst) {
        if (operand_is_use(operand) && reg_is_virtual(operand->reg)) {
            state_of(p, operand->reg)->local_uses++;
            state_of(p, operand->reg)->carried_uses += passes;
        }
    }
    const MOperand *made = minst_mask_result(inst);
    if (made && is_tail_mask(p, inst))
        state_of(p, made->reg)->mask_kind = inst->vpt ? MASK_WITHIN_TAIL : MASK_TAIL;
    else if (made && governing_kind(p, inst) != MASK_FREE)
        state_of(p, made->reg)->mask_kind = MASK_WITHIN_TAIL;
}

// Returns the length of the body.
static uint32_t survey(TailProver *p, const ElementLoop *loop) {
    vec_extend(p->ctx->scratch, &p->states, p->func->vregs.count);
    p->loop = loop;
    p->body = loop->header;
    p->counter = loop->header->params.items[loop->position];
    p->widest_group =
        loop->end->size + ((unsigned)loop->start->operands[START_FACTS].imm & COUNT_TRAILING_ZEROS);
    for (uint32_t i = 0; i < p->body->params.count; i++)
        state_of(p, p->body->params.items[i])->is_param = true;
    uint32_t length = 0;
    FOR_EVERY_MINST(inst, p->body) {
        note_instruction(p, inst);
        length++;
    }
    return length;
}

// ---- The proof

enum { WHOLE_VECTOR = 4 };

// log2 of the bytes among which the instruction moves data.
static unsigned group_size(const MInst *inst) {
    unsigned size = inst_element_size((InstKind)inst->kind, inst->size);
    switch (inst->kind) {
    case INST_VMOV_Q:
    case INST_VMOV_IMM:
    case INST_VMOV_IMM_F:
    case INST_VMVN_IMM:
    case INST_VORR_IMM:
    case INST_VBIC_IMM:
    case INST_VDUP:
    case INST_VAND:
    case INST_VBIC:
    case INST_VORR:
    case INST_VORN:
    case INST_VEOR:
    case INST_VMVN:
    case INST_VPSEL:
    case INST_VPNOT:
    case INST_VCTP:
    case INST_VSHLC: return 0;
    case INST_VREV16: return 1;
    case INST_VREV32: return 2;
    case INST_VREV64: return 3;
    case INST_VMOVLB:
    case INST_VMOVLT:
    case INST_VSHLLB:
    case INST_VSHLLT:
    case INST_VSHLLB_MAX:
    case INST_VSHLLT_MAX:
    case INST_VMULLB:
    case INST_VMULLT:
    case INST_VMULLB_P:
    case INST_VMULLT_P:
    case INST_VQDMULLB:
    case INST_VQDMULLT:
    case INST_VQDMULLB_R:
    case INST_VQDMULLT_R:
    case INST_VCADD:
    case INST_VHCADD:
    case INST_VCADD_F:
    case INST_VCMUL_F:
    case INST_VCMLA_F: return size + 1;
    default: return minst_has(inst, ROW_CROSSES_LANES) ? WHOLE_VECTOR : size;
    }
}

static bool is_merging(const MInst *inst) {
    return !minst_has(inst, ROW_LOADS) && minst_merged_input(inst);
}

static bool demand_exact(const TailProver *p, Reg reg) {
    for (;;) {
        state_of(p, reg)->must_be_exact = true;
        const MInst *def = local_def(p, reg);
        if (!def || def->kind == PSEUDO_UNDEF)
            return true;
        if (governing_kind(p, def) == MASK_FREE || minst_reg(def, 0) != reg)
            return false;
        if (!is_merging(def))
            return minst_has(def, ROW_LOADS);
        reg = minst_merged_input(def)->reg;
    }
}

// A mask that is made here has zeros past the end, which only a part of the tail had before.
static bool is_exact_mask(const TailProver *p, Reg mask) {
    return !local_def(p, mask) || state_of(p, mask)->mask_kind != MASK_FREE;
}

static bool has_vector_result(const MInst *inst) {
    return inst->operand_count > 0 && operand_is_vector(inst->operands) && inst->operands[0].is_def;
}

// Of an instruction that tail predication does not mask.
static bool check_unmasked(const TailProver *p, const MInst *inst) {
    if (minst_has(inst, ROW_CALL) || inst->kind == PSEUDO_ASM)
        return false;
    FOR_OPERANDS(operand, inst) {
        bool is_vector = operand_is_vector(operand);
        if (is_vector && minst_has(inst, ROW_LOADS | ROW_STORES))
            return false;
        if (is_vector && !has_vector_result(inst) && !demand_exact(p, operand->reg))
            return false;
        if (operand_is_mask(operand) && !operand->is_def && !is_exact_mask(p, operand->reg))
            return false;
    }
    return true;
}

static bool check_masked(const TailProver *p, const MInst *inst) {
    bool is_observable =
        minst_has(inst, ROW_STORES | ROW_REDUCTION | ROW_SETS_FP_FLAGS) || inst->access.is_volatile;
    if (is_observable && governing_kind(p, inst) == MASK_FREE)
        return false;
    if (inst->kind == INST_VSHLC) {
        Reg carry = minst_reg(inst, 1);
        return state_of(p, carry)->carried_uses == vreg_info(p->func, carry)->use_count;
    }
    return group_size(inst) <= p->widest_group;
}

// The counter must stay in lr, so only an operand that can be lr may read it.
static bool check_counter_uses(const TailProver *p, const MInst *inst) {
    FOR_OPERANDS(operand, inst)
        if (operand_is_use(operand) && operand->reg == p->counter &&
            (operand->fixed || operand->tied_to != NOT_TIED || inst->kind == PSEUDO_SUCC_ARGS ||
             !class_contains((RegClass)operand->reg_class, REG_LR)))
            return false;
    return true;
}

static bool check_results(const TailProver *p, const MInst *inst) {
    FOR_OPERANDS(operand, inst) {
        if (!operand_is_def(operand) || !reg_is_virtual(operand->reg) ||
            !is_used_outside(p, operand->reg))
            continue;
        if (operand_is_mask(operand) ? !is_exact_mask(p, operand->reg)
                                     : operand_is_vector(operand) && !demand_exact(p, operand->reg))
            return false;
    }
    return true;
}

// These two give NULL if the proof holds.
static const char *obstacle_in(const TailProver *p, const MInst *inst) {
    if (!check_counter_uses(p, inst) || is_used_outside(p, p->counter))
        return "its count can't be kept in 'lr'";
    if (!check_results(p, inst))
        return "a vector or predicate that outlives it is not made under the 'vctp'";
    if (inst->kind == PSEUDO_SUCC_ARGS)
        return NULL;
    if (!minst_has(inst, ROW_VPT_PREDICABLE))
        return check_unmasked(p, inst)
                   ? NULL
                   : "assembly, a lane move or an interleaving access would see past the end";
    if (check_masked(p, inst))
        return NULL;
    return minst_has(inst, ROW_STORES | ROW_REDUCTION) && governing_kind(p, inst) == MASK_FREE
               ? "a store or reduction is not under the 'vctp'"
               : "an instruction mixes lanes, or has wider ones than the 'vctp'";
}

static const char *prove(TailProver *p, const ElementLoop *loop) {
    if (loop->end->block != loop->header)
        return "it has branches";
    if (survey(p, loop) > LONGEST_BODY)
        return "it is too long";
    const char *obstacle = NULL;
    for (const MInst *inst = p->body->first; inst && !obstacle; inst = inst->next)
        obstacle = obstacle_in(p, inst);
    return obstacle;
}

// ---- The rewriting

static void forget_use(const TailProver *p, Reg reg) {
    vreg_info(p->func, reg)->use_count--;
    state_of(p, reg)->local_uses--;
}

// A predicated VCTP of the counter just passes its own mask on.
static Reg without_tail(const TailProver *p, Reg mask) {
    const MInst *def = local_def(p, mask);
    if (!def || !is_tail_mask(p, def))
        return mask;
    return def->vpt ? minst_mask(def)->reg : REG_NONE;
}

static void unmask(const TailProver *p, MInst *inst, bool keeps_old) {
    MOperand *mask = minst_mask(inst);
    Reg rest = without_tail(p, mask->reg);
    forget_use(p, mask->reg);
    if (rest != REG_NONE) {
        mask->reg = rest;
        vreg_info(p->func, rest)->use_count++;
        state_of(p, rest)->local_uses++;
        return;
    }
    minst_unpredicate(inst);
    const MOperand *merged = minst_merged_input(inst);
    if (!merged || (keeps_old && state_of(p, minst_reg(inst, 0))->must_be_exact))
        return;
    Reg old = merged->reg;
    minst_stop_merging(inst);
    if (!minst_merged_input(inst))
        forget_use(p, old);
    if (inst->kind == INST_VMOV_Q)
        inst->kind = PSEUDO_COPY;
}

static void drop_masks(const TailProver *p, bool keeps_old) {
    FOR_EVERY_MINST(inst, p->body)
        if (inst->vpt)
            unmask(p, inst, keeps_old);
    FOR_MINSTS_BACKWARDS(inst, p->body) {
        if (is_tail_mask(p, inst) &&
            vreg_info(p->func, minst_mask_result(inst)->reg)->use_count == 0) {
            if (inst->vpt)
                forget_use(p, minst_mask(inst)->reg);
            forget_use(p, p->counter);
            minst_remove(inst);
        }
    }
}

// A value from further out than the preheader may have to outlast the loop's last round.
static bool dies_with_loop(const TailProver *p, Reg reg) {
    const RegState *state = state_of(p, reg);
    const MInst *def = vreg_info(p->func, reg)->def;
    return !state->must_be_exact && !is_used_outside(p, reg) &&
           (state->is_param ||
            (def && (def->block == p->body || def->block == p->loop->start->block)));
}

// An instruction that overwrites an input from outside needs a copy of it. Left to the allocator,
// that would be a slow copy of all the lanes.
static void copy_overwritten_input(const TailProver *p, MInst *inst) {
    MOperand *input = minst_merged_input(inst);
    if (!input || input->reg_class != CLASS_Q || local_def(p, input->reg) ||
        state_of(p, input->reg)->is_param || state_of(p, minst_reg(inst, 0))->must_be_exact)
        return;
    MBuilder b = mbuilder_before(inst);
    Reg copy = mir_new_vreg(p->func, CLASS_Q);
    const MInst *source = vreg_info(p->func, input->reg)->def;
    if (source && source->kind == PSEUDO_UNDEF)
        MIR(&b, PSEUDO_UNDEF, mo_def(copy));
    else
        MIR(&b, INST_VMOV_Q, mo_def(copy), mo_use(input->reg));
    vreg_info(p->func, copy)->active_lanes_only = true;
    input->reg = copy;
}

const char *tail_try_predicate(TailProver *p, const ElementLoop *loop) {
    const char *obstacle = prove(p, loop);
    if (obstacle)
        return obstacle;
    drop_masks(p, true);
    FOR_EVERY_MINST(inst, p->body)
        FOR_OPERANDS(operand, inst)
            if (operand_is_vector(operand) && dies_with_loop(p, operand->reg))
                vreg_info(p->func, operand->reg)->active_lanes_only = true;
    FOR_EVERY_MINST(inst, p->body)
        copy_overwritten_input(p, inst);
    return NULL;
}

void tail_drop_idle_masks(TailProver *p, const ElementLoop *loop) {
    survey(p, loop);
    drop_masks(p, false);
}
