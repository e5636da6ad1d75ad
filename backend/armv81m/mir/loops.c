#include "backend/armv81m/mir/loops.h"

void mir_emit_rounds(MBuilder *b, Reg rounds, Reg count, unsigned shift, unsigned facts) {
    if (facts & COUNT_MAY_BE_ZERO) {
        Reg positive = mir_new_vreg(b->func, CLASS_GPR);
        MIR(b, INST_CMP_IMM, mo_use(count), mo_imm(0));
        MIR(b, INST_CSINC, mo_def(positive), mo_use(count), mo_use(REG_ZR), mo_imm(ARM_NE));
        mir_emit_rounds(b, rounds, positive, shift, facts & COUNT_CAN_ROUND_UP);
        return;
    }
    if (shift == 0) {
        MIR(b, PSEUDO_COPY, mo_def(rounds), mo_use(count));
        return;
    }
    if ((facts & COUNT_TRAILING_ZEROS) >= shift) {
        MIR(b, INST_LSR_IMM, mo_def(rounds), mo_use(count), mo_imm(shift));
        return;
    }
    Reg part = mir_new_vreg(b->func, CLASS_GPR);
    if (facts & COUNT_CAN_ROUND_UP) {
        MIR(b, INST_ADD_IMM, mo_def(part), mo_use(count), mo_imm((int64_t)low_bits(shift)));
        MIR(b, INST_LSR_IMM, mo_def(rounds), mo_use(part), mo_imm(shift));
        return;
    }
    MIR(b, INST_LSL_IMM, mo_def(mir_new_vreg(b->func, CLASS_GPR)), mo_use(count),
        mo_imm(32 - shift))
        ->sets_flags = true;
    MIR(b, INST_LSR_IMM, mo_def(part), mo_use(count), mo_imm(shift));
    MIR(b, INST_ADD_IMM, mo_def(rounds), mo_use(part), mo_imm(1), mo_tied(part, 0))->cond = ARM_NE;
}
