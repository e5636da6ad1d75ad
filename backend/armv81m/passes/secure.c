// The crossings between the secure and the non-secure state, as "Armv8-M Security Extensions:
// Requirements on Development Tools" has them for Armv8.1-M. Every register that carries no
// argument or result is cleared on the way out, and the FP context is kept apart.
#include "backend/armv81m/passes/frame.h"

enum { LAZY_FRAME_BYTES = 136 };

#define UNITS_FP ((uint64_t)UINT32_MAX << UNIT_S0)
#define UNITS_CLEARABLE ((uint64_t)0x1fff)

static void move_context(MBuilder *b, InstKind kind, int32_t step) {
    MIR(b, kind, mo_def(REG_SP), mo_use(REG_SP), mo_imm(step));
}

static void clear_core(MBuilder *b, uint64_t units) {
    MInst *clear = MIR(b, INST_CLRM, mo_list(units | UNITS_FLAGS));
    clear->clobbers = units | UNITS_FLAGS;
}

// One instruction clears a run of registers. With no run, it clears just the predicate.
static void clear_fp(MBuilder *b, uint64_t units) {
    uint64_t predicate = reg_units(REG_P0);
    if (!units)
        mir_build(b, INST_VSCCLRM_VPR, NULL, 0)->clobbers = predicate;
    while (units) {
        unsigned first = trailing_zeros(units);
        uint64_t run = low_bits(trailing_zeros(~(units >> first))) << first;
        MIR(b, INST_VSCCLRM, mo_list(run | predicate))->clobbers = run | predicate;
        units ^= run;
    }
}

void secure_enter(MBuilder *b) {
    move_context(b, INST_VSTR_FPCXT_NS, -SECURE_ENTRY_BYTES);
}

// The callee-saved registers hold the caller's own values again by now.
void secure_return(MInst *exit) {
    MBuilder b = mbuilder_before(exit);
    uint64_t secrets = UNITS_CALLER_SAVED & ~minst_effects(exit).uses;
    clear_fp(&b, secrets & UNITS_FP);
    move_context(&b, INST_VLDR_FPCXT_NS, SECURE_ENTRY_BYTES);
    clear_core(&b, secrets & UNITS_CLEARABLE);
    minst_prepend_operand(exit, mo_use(REG_LR));
    exit->kind = INST_BXNS;
}

// With no value in an FP register, the hardware can save and clear them all, and only if need be.
static void hide_fp(MBuilder *b, uint64_t arguments, bool is_lazy) {
    if (is_lazy) {
        frame_add_constant(b, REG_SP, REG_SP, -LAZY_FRAME_BYTES);
        MIR(b, INST_VLSTM, mo_use(REG_SP));
    } else {
        MIR(b, INST_VPUSH_D, mo_list(UNITS_CALLEE_SAVED & UNITS_FP));
        clear_fp(b, UNITS_FP & ~arguments);
        move_context(b, INST_VSTR_FPCXT_S, -8);
    }
}

// The VSCCLRM is Arm's work-around for CVE-2021-35465, a fault in VLLDM.
static void restore_fp(MBuilder *b, bool is_lazy) {
    if (is_lazy) {
        clear_fp(b, 0);
        MIR(b, INST_VLLDM, mo_use(REG_SP));
        frame_add_constant(b, REG_SP, REG_SP, LAZY_FRAME_BYTES);
    } else {
        move_context(b, INST_VLDR_FPCXT_S, 8);
        MIR(b, INST_VPOP_D, mo_list(UNITS_CALLEE_SAVED & UNITS_FP));
    }
}

// The callee can't be trusted to keep any register. Returns the bytes of stack that this takes.
static uint32_t expand_call(MInst *call) {
    uint64_t arguments = 0, results = 0, kept = UNITS_CALLEE_SAVED & UNITS_CORE;
    FOR_OPERANDS(operand, call)
        if (operand->kind == MO_REG)
            *(operand->is_def ? &results : &arguments) |= reg_units(operand->reg);
    bool is_lazy = !((arguments | results) & UNITS_FP);
    MBuilder before = mbuilder_before(call), after = mbuilder_after(call);
    MIR(&before, INST_BIC_IMM, mo_def(REG_R12), mo_use(REG_R12), mo_imm(1));
    MIR(&before, INST_PUSH, mo_list(kept));
    hide_fp(&before, arguments, is_lazy);
    clear_core(&before, UNITS_CLEARABLE & ~arguments);
    minst_prepend_operand(call, mo_use(REG_R12));
    call->kind = INST_BLXNS;
    restore_fp(&after, is_lazy);
    MIR(&after, INST_POP, mo_list(kept));
    return 4 * count_ones(kept) + (is_lazy ? LAZY_FRAME_BYTES : 16 * 4 + 8);
}

uint32_t secure_expand_calls(MFunc *func) {
    uint32_t most_bytes = 0;
    FOR_MBLOCKS(block, func) {
        FOR_EVERY_MINST(inst, block) {
            if (inst->kind == PSEUDO_CALL && inst->is_non_secure) {
                uint32_t bytes = expand_call(inst);
                most_bytes = MAX(most_bytes, bytes);
            }
        }
    }
    return most_bytes;
}
