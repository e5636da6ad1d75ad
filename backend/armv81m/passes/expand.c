// Turns the allocator's copies, spills and constants into real instructions. Frame objects remain.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/passes/passes.h"

// The first of the S registers that make up an FP or vector register, and how many there are.
static unsigned first_word(Reg reg) {
    return trailing_zeros(reg_units(reg)) - UNIT_S0;
}

static unsigned word_count(Reg reg) {
    return count_ones(reg_units(reg));
}

// With `whole`, vectors go as D registers, which no mask affects.
static void copy_fp_words(MBuilder *b, unsigned to, unsigned from, unsigned words, bool whole) {
    if (words == 1) {
        MIR(b, INST_VMOV_S, mo_def(REG_S0 + to), mo_use(REG_S0 + from));
        return;
    }
    // Pairs and quads may overlap, so the copy runs away from the overlap.
    unsigned step = words == 2 || whole ? 2 : 4;
    Reg first = step == 2 ? REG_D0 : REG_Q0;
    for (unsigned done = 0; done < words; done += step) {
        unsigned at = to < from ? done : words - step - done;
        MIR(b, step == 2 ? INST_VMOV_D : INST_VMOV_Q, mo_def(first + (to + at) / step),
            mo_use(first + (from + at) / step));
    }
}

// The builder stands before the pseudo that is being expanded.
static void emit_copy(MBuilder *b, Reg to, Reg from) {
    if (to == from)
        return;
    if (reg_is_core(to) && reg_is_core(from))
        MIR(b, INST_MOV_REG, mo_def(to), mo_use(from));
    else if (to == REG_P0)
        MIR(b, INST_VMSR_P0, mo_use(from), mo_def(to));
    else if (from == REG_P0)
        MIR(b, INST_VMRS_P0, mo_def(to), mo_use(from));
    else if (reg_is_core(to) || reg_is_core(from))
        MIR(b, reg_is_core(to) ? INST_VMOV_R_S : INST_VMOV_S_R, mo_def(to), mo_use(from));
    else
        copy_fp_words(b, first_word(to), first_word(from), word_count(to), b->before->whole);
}

// Part `index` of `whole`, of the same size as `like`.
static Reg part_of(Reg whole, Reg like, unsigned index) {
    return reg_part(whole, class_of_reg(like), index);
}

static void emit_transfer(MBuilder *b, const MInst *inst) {
    bool is_store = inst->kind == PSEUDO_SPILL;
    Reg reg = minst_reg(inst, 0);
    MOperand object = inst->operands[1];
    MemAccess access = {.align = 4};
    if (reg == REG_P0) {
        MIR(b, is_store ? INST_VSTR_P0 : INST_VLDR_P0, object, mo_imm(0), inst->operands[0])
            ->access = access;
    } else if (reg_is_core(reg) || word_count(reg) == 1) {
        InstKind row = reg_is_core(reg) ? (is_store ? INST_STR_IMM : INST_LDR_IMM)
                                        : (is_store ? INST_VSTR_S : INST_VLDR_S);
        MIR(b, row, mo_use(reg), object, mo_imm(0))->access = access;
    } else if (word_count(reg) >= 4 && !inst->whole) {
        for (unsigned done = 0; done < word_count(reg); done += 4) {
            MInst *made =
                MIR(b, is_store ? INST_VSTR_IMM : INST_VLDR_IMM,
                    mo_use(REG_Q0 + (first_word(reg) + done) / 4), object, mo_imm(4 * done));
            made->size = 2;
            made->access = access;
        }
    } else {
        for (unsigned done = 0; done < word_count(reg); done += 2)
            MIR(b, is_store ? INST_VSTR_D : INST_VLDR_D,
                mo_use(REG_D0 + (first_word(reg) + done) / 2), object, mo_imm(4 * done))
                ->access = access;
    }
}

static void emit_constant(MBuilder *b, const MInst *inst) {
    MOperand what = inst->operands[1];
    bool is_move = what.kind == MO_IMM && inst_reaches_immediate(INST_MOV_IMM, what.imm, false);
    MIR(b, is_move ? INST_MOV_IMM : INST_LDR_LIT, inst->operands[0], what);
}

// The allocator has seen to it that no part is overwritten before it is read.
static void emit_join(MBuilder *b, const MInst *inst) {
    for (uint32_t i = 1; i < inst->operand_count; i++)
        emit_copy(b, part_of(minst_reg(inst, 0), minst_reg(inst, i), i - 1), minst_reg(inst, i));
}

static void emit_exchange(MBuilder *b, Reg x, Reg y) {
    for (unsigned i = 0; i < 3; i++)
        MIR(b, INST_VEOR, mo_def(i == 1 ? y : x), mo_use(x), mo_use(y));
}

// The copies are parallel. A part whose register still holds another changes places with it. No
// tail-predicated loop has a pair or quad, so no mask is in the way.
static void emit_split(MBuilder *b, const MInst *inst) {
    enum { MOST_PARTS = 4 };
    uint32_t count = inst->operand_count - 1;
    Reg places[MOST_PARTS] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[i] = part_of(minst_reg(inst, count), minst_reg(inst, i), i);
    for (uint32_t round = 0; round <= count; round++) {
        for (uint32_t i = 0; i < count; i++) {
            Reg home = minst_reg(inst, i);
            uint32_t holder = 0;
            while (holder < count && places[holder] != home)
                holder++;
            if (holder == i || (holder < count && round < count))
                continue;
            (holder < count ? emit_exchange : emit_copy)(b, home, places[i]);
            if (holder < count)
                places[holder] = places[i];
            places[i] = home;
        }
    }
}

static bool try_expand(MInst *inst) {
    MBuilder b = mbuilder_before(inst);
    switch (inst->kind) {
    case PSEUDO_COPY: emit_copy(&b, minst_reg(inst, 0), minst_reg(inst, 1)); break;
    case PSEUDO_CONSTANT: emit_constant(&b, inst); break;
    case PSEUDO_SPILL:
    case PSEUDO_RELOAD: emit_transfer(&b, inst); break;
    case PSEUDO_GET_PART:
        emit_copy(&b, minst_reg(inst, 0),
                  part_of(minst_reg(inst, 1), minst_reg(inst, 0), (unsigned)inst->operands[2].imm));
        break;
    case PSEUDO_SET_PART:
        emit_copy(&b,
                  part_of(minst_reg(inst, 0), minst_reg(inst, 2), (unsigned)inst->operands[3].imm),
                  minst_reg(inst, 2));
        break;
    case PSEUDO_JOIN_PARTS: emit_join(&b, inst); break;
    case PSEUDO_SPLIT_PARTS: emit_split(&b, inst); break;
    case PSEUDO_UNDEF: break;
    default: return false;
    }
    return true;
}

static void expand(Context *ctx, MFunc *func) {
    (void)ctx;
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            if (mkind_is_pseudo(inst->kind) && try_expand(inst))
                minst_remove(inst);
}

const Pass expand_pass = {"expand", .run_on_machine = expand, .required = true};
