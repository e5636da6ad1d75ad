// Every row of the instruction table has the bits that two assemblers give its text.
// This prints samples of each row, as text or as raw bits, and the objects must be alike.
// The built-in parser must also read each sample's text back to the same bits, and the decoder
// must read the bits back to an instruction that has them and costs the same.
// DEFINE: %{llvm} = llvm-mc -triple=thumbv8.1m.main-none-eabi -mcpu=cortex-m55 -mattr=+pacbti -filetype=obj
// DEFINE: %{gnu} = arm-none-eabi-as --fatal-warnings -march=armv8.1-m.main+dsp+mve.fp+fp.dp
// DEFINE: %{dump} = llvm-objdump -d --mcpu=cortex-m55 --no-leading-addr -
// RUN: %{program} bits | %{llvm} -o %t.o && %{dump} < %t.o > %t.bits
// RUN: %{program} llvm | %{llvm} --fatal-warnings -o %t.o && %{dump} < %t.o | diff %t.bits -
// RUN: %{program} gnu | %{gnu} -o %t.o && %{dump} < %t.o | diff %t.bits -
#include <string.h>

#include "backend/armv81m/asm/match.h"
#include "backend/armv81m/isa/decode.h"
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/print.h"
#include "backend/armv81m/model/pipeline.h"
#include "tests/unit/check.h"

enum { SAMPLES = 24, SAMPLES_WITH_SHORT_FORMS = 300, TRIES = 8000 };

typedef struct {
    uint64_t seed;
    bool as_bits, for_gnu;
    Buffer out;
    Arena arena;
    NameTable names;
    unsigned labels, misparsed;
    bool covered[INST_COUNT];
} Sampler;

static uint32_t below(Sampler *sampler, uint32_t limit) {
    sampler->seed = sampler->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(sampler->seed >> 32) % limit;
}

// Numbers in each of the shapes that some field takes.
static int64_t any_number(Sampler *sampler) {
    static const uint32_t spreads[] = {0x00010001, 0x01000100, 0x01010101};
    uint64_t byte = below(sampler, 256);
    int64_t small = below(sampler, 2U << below(sampler, 25));
    switch (below(sampler, 10)) {
    case 0: return -small;
    case 1: return (int64_t)(byte << below(sampler, 25));
    case 2: return (int64_t)(byte * spreads[below(sampler, 3)]);
    case 3: return (int64_t)(byte << 8 | 0xff) << 8 * (byte & 1) | 0xff;
    case 4: return (uint32_t) ~(byte << below(sampler, 25));
    case 5: return below(sampler, 2) ? 90 * below(sampler, 4) : 16 * below(sampler, 5);
    case 6: return (int64_t)((uint64_t)below(sampler, 65536) << (below(sampler, 2) ? 48 : 16));
    case 7: return (int64_t)below(sampler, 8192) << 19;
    default: return small;
    }
}

static uint64_t any_byte_mask(Sampler *sampler) {
    uint64_t mask = 0;
    for (unsigned i = 0; i < 8; i++)
        mask = mask << 8 | (below(sampler, 2) ? 0xff : 0);
    return mask;
}

static McOperand any_register(Sampler *sampler, OperandInfo info, bool prefer_low) {
    if (info.also != REG_NONE && below(sampler, 4) == 0)
        return mc_reg(info.also);
    if (info.reg_class == CLASS_GPR_SP && below(sampler, 4) == 0)
        return mc_reg(REG_SP);
    for (;;) {
        Reg reg = below(sampler, REG_COUNT);
        bool is_passed_over = prefer_low && reg_is_core(reg) && reg > REG_R7 && below(sampler, 8);
        if (class_contains((RegClass)info.reg_class, reg) && !is_passed_over)
            return mc_reg(reg);
    }
}

static McOperand any_operand(Sampler *sampler, const McInst *inst, unsigned index, bool is_small) {
    static const uint16_t list_limits[] = {0xffff, 0xc0ff, 0x00ff, 0x4102};
    OperandInfo info = inst_operand(inst->kind, index);
    if (info.tied_to != NOT_TIED)
        return inst->operands[info.tied_to];
    if (info.reg_class != CLASS_NONE && index > 0 && below(sampler, 3) == 0 &&
        inst->operands[0].kind == MC_REG)
        return inst->operands[0];
    if (info.reg_class != CLASS_NONE)
        return any_register(sampler, info, is_small);
    if (info.field == FIELD_CORE_LIST)
        return mc_list(below(sampler, 65536) & list_limits[below(sampler, 4)]);
    if (info.field == FIELD_CLEAR_LIST)
        return mc_list(below(sampler, 32768) | (below(sampler, 2) ? reg_units(REG_FLAGS) : 0));
    if (info.field == FIELD_CLEAR_S_LIST)
        return mc_list(low_bits(1 + below(sampler, 32)) << (UNIT_S0 + below(sampler, 32)) |
                       reg_units(REG_P0));
    if (info.field == FIELD_SYSTEM_REG)
        return mc_imm(below(sampler, 256));
    if (info.field < FIELD_UNSIGNED)
        return mc_list(low_bits(1 + below(sampler, 32)) << (UNIT_S0 + below(sampler, 32)));
    int64_t value = any_number(sampler);
    if (is_small && info.field < FIELD_FLOAT)
        value = below(sampler, 2) ? below(sampler, 9) : 4 * below(sampler, 32);
    if (info.field == FIELD_VMOV_IMM && inst->size == 3)
        value = (int64_t)any_byte_mask(sampler);
    if (inst->kind == INST_VMOV_IMM_D)
        value =
            (int64_t)((uint64_t)(0x3fc0 + below(sampler, 128) + 0x8000 * below(sampler, 2)) << 48);
    // A zero vector immediate has several encodings, and GNU as refuses a loop of no length.
    bool avoids_zero = (info.field >= FIELD_VMOV_IMM && info.field <= FIELD_VORR_IMM) ||
                       info.field == FIELD_LOOP_FORWARD || info.field == FIELD_LOOP_BACK;
    if (avoids_zero && ((uint64_t)value & low_bits(8U << inst->size)) == 0)
        value = 2;
    return info.field >= FIELD_BRANCH_SHORT ? mc_offset(value) : mc_imm(value);
}

static McInst any_inst(Sampler *sampler, InstKind kind) {
    McInst inst = {kind, .size = (uint8_t)below(sampler, 4), .is_unsigned = below(sampler, 2),
                   .flags_dead = below(sampler, 2)};
    inst.sets_flags = inst_has(kind, ROW_MAY_SET_FLAGS) && below(sampler, 3) == 0;
    if (kind == INST_B_COND || (inst_has(kind, ROW_IT_PREDICABLE) && below(sampler, 4) == 0))
        inst.cond = (uint8_t)(ARM_EQ + below(sampler, ARM_LE));
    // llvm-mc has no spelling for a predicated VPNOT.
    if (inst_has(kind, ROW_VPT_PREDICABLE) && kind != INST_VPNOT && below(sampler, 4) == 0)
        inst.vpt = VPT_THEN;
    bool is_small = below(sampler, 2);
    for (unsigned i = 0; i < inst_info(kind)->operand_count; i++)
        inst.operands[i] = any_operand(sampler, &inst, i, is_small);
    return inst;
}

static bool is_adr(const McInst *inst) {
    return inst->kind == INST_ADR || inst->kind == INST_T_ADR;
}

static bool has_offset(const McInst *inst) {
    unsigned count = inst_info(inst->kind)->operand_count;
    return count > 0 && inst->operands[count - 1].kind == MC_OFFSET;
}

// An offset is written as a label, and so comes back only as a target.
static void expect_parsed(Sampler *sampler, const McInst *inst, bool wide_suffix, uint32_t bits) {
    McInst shown = *inst;
    unsigned last = inst_info(inst->kind)->operand_count - 1U;
    if (has_offset(inst))
        shown.operands[last] = mc_label(1);
    Buffer text = {0};
    inst_print(&text, &shown, wide_suffix, (SymbolNamer){0});
    bool is_branch = inst->kind == INST_B_COND || inst->kind == INST_T_B_COND;
    AsmSlot slot = {is_branch ? ARM_AL : inst->cond, inst->vpt};
    AsmInst parsed;
    const char *why =
        asm_match(&sampler->arena, (Scanner){text.data, &sampler->names}, slot, UINT8_MAX, &parsed);
    uint32_t again = 0;
    if (!why && has_offset(inst)) {
        parsed.inst.operands[last] = inst->operands[last];
        inst_choose_encoding(&parsed.inst, !inst_is_narrow(inst->kind), &again);
    } else if (!why) {
        inst_encode(&parsed.inst, &again);
    }
    if (again != bits)
        fprintf(stderr, "'%s' %s\n", text.data, why ? why : "is parsed to other bits");
    sampler->misparsed += again != bits;
    buffer_free(&text);
}

static void expect_decoded(Sampler *sampler, const McInst *inst, uint32_t bits) {
    bool in_it = inst->cond != ARM_AL && inst->kind != INST_B_COND && inst->kind != INST_T_B_COND;
    BlockSlots slots = {inst->cond, in_it ? 2 : 0, inst->vpt ? (uint8_t)(1 + inst->vpt) : 0};
    McInst decoded = inst_decode(bits, &slots);
    uint32_t again = 0;
    bool is_right = decoded.kind != INST_NONE && inst_encode(&decoded, &again) && again == bits &&
                    decoded.cond == inst->cond && decoded.vpt == inst->vpt &&
                    demand_of(&sampler->arena, &decoded, bits > UINT16_MAX).cycles ==
                        demand_of(&sampler->arena, inst, bits > UINT16_MAX).cycles;
    if (!is_right)
        fprintf(stderr, "%s, 0x%lx, is decoded as %s\n", inst_info(inst->kind)->name,
                (unsigned long)bits, inst_info(decoded.kind)->name);
    sampler->misparsed += !is_right;
}

static void print_line(Sampler *sampler, const McInst *inst, bool wide_suffix) {
    uint32_t bits;
    EXPECT(inst_encode(inst, &bits));
    if (sampler->as_bits) {
        expect_parsed(sampler, inst, wide_suffix, bits);
        expect_decoded(sampler, inst, bits);
    }
    McInst shown = *inst;
    for (unsigned i = 0; i < INST_MAX_OPERANDS; i++) {
        if (shown.operands[i].kind == MC_OFFSET &&
            (inst_has(inst->kind, ROW_BRANCH | ROW_CALL) || is_adr(inst))) {
            shown.operands[i] = mc_label(++sampler->labels);
            buffer_printf(&sampler->out, ".set .L%u, .%+ld\n", sampler->labels,
                          (long)inst->operands[i].value + 4);
        }
    }
    if (sampler->as_bits || (sampler->for_gnu && inst_misread_by_gnu_as(inst)))
        buffer_printf(&sampler->out, ".inst.%c 0x%lx @ ", inst_is_narrow(inst->kind) ? 'n' : 'w',
                      (unsigned long)bits);
    inst_print(&sampler->out, &shown, wide_suffix, (SymbolNamer){0});
    buffer_char(&sampler->out, '\n');
    sampler->covered[inst->kind] = true;
}

static void fill_block(Sampler *sampler, const McInst *opener) {
    int64_t mask = opener->operands[inst_info(opener->kind)->operand_count - 1].value;
    for (unsigned i = 0; i < block_mask_length(mask); i++) {
        bool is_else = mask >> i & 1;
        McInst filler = {INST_VMVN, .vpt = is_else ? VPT_ELSE : VPT_THEN,
                         .operands = {mc_reg(REG_Q0), mc_reg(REG_Q0)}};
        if (opener->kind == INST_IT) {
            ArmCond cond = (ArmCond)opener->operands[0].value;
            filler =
                (McInst){INST_T_NOP, .cond = (uint8_t)(is_else ? arm_cond_invert(cond) : cond)};
        }
        print_line(sampler, &filler, false);
    }
}

static void print_sample(Sampler *sampler, const McInst *inst, bool wide_suffix) {
    McOperand one = mc_imm(block_mask(1, 0));
    bool needs_it =
        inst->cond != ARM_AL && inst->kind != INST_B_COND && inst->kind != INST_T_B_COND;
    if (is_adr(inst))
        buffer_text(&sampler->out, needs_it ? ".p2align 2\nnop\n" : ".p2align 2\n");
    if (needs_it)
        print_line(sampler, &(McInst){INST_IT, .operands = {mc_imm(inst->cond), one}}, false);
    if (inst->vpt != VPT_NONE)
        print_line(sampler, &(McInst){INST_VPST, .operands = {one}}, false);
    print_line(sampler, inst, wide_suffix);
    if (inst_has(inst->kind, ROW_OPENS_BLOCK))
        fill_block(sampler, inst);
}

// The 16-bit rows are reached as layout reaches them, so its choices are checked too.
static void sample_row(Sampler *sampler, InstKind kind) {
    sampler->seed = inst_info(kind)->bits; // so that a new row leaves the others' samples alone
    unsigned wanted = inst_has(kind, ROW_IT_PREDICABLE) ? 4 * SAMPLES : SAMPLES;
    for (unsigned found = 0, tries = 0; found < wanted && tries < TRIES; tries++) {
        McInst shortest = any_inst(sampler, kind), wide = shortest;
        uint32_t bits;
        unsigned size = inst_choose_encoding(&shortest, false, &bits);
        bool is_deprecated = kind == INST_MOV_REG && wide.operands[0].reg == REG_SP &&
                             wide.operands[1].reg == REG_SP;
        if (size == 0 || is_deprecated)
            continue;
        // Left to itself, llvm-mc prefers MOVW to MOV.W.
        bool is_open = shortest.kind == INST_B || shortest.kind == INST_B_COND ||
                       (shortest.kind == INST_MOV_IMM && !sampler->for_gnu);
        print_sample(sampler, &shortest, is_open);
        if (size == 2 && inst_choose_encoding(&wide, true, &bits) == 4)
            print_sample(sampler, &wide, inst_takes_wide_suffix(wide.kind));
        if (size == 2 && !inst_is_narrow(kind)) // so that the rarer forms turn up
            wanted = SAMPLES_WITH_SHORT_FORMS;
        found++;
        if (inst_info(kind)->operand_count == 0 && tries > 3)
            break;
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    Sampler sampler = {
        .seed = 1, .as_bits = strcmp(argv[1], "bits") == 0, .for_gnu = strcmp(argv[1], "gnu") == 0};
    sampler.names.arena = &sampler.arena;
    buffer_text(&sampler.out, ".syntax unified\n.thumb\n");
    for (InstKind kind = INST_NONE + 1; kind < INST_COUNT; kind++)
        if (strncmp(inst_info(kind)->name, "T_", 2) != 0)
            sample_row(&sampler, kind);
    buffer_text(&sampler.out, ".p2align 2\n");
    fputs(buffer_string(&sampler.out), stdout);
    buffer_free(&sampler.out);
    arena_free(&sampler.arena);
    EXPECT(sampler.misparsed == 0);
    for (InstKind kind = INST_NONE + 1; kind < INST_COUNT; kind++)
        if (!sampler.covered[kind]) {
            fprintf(stderr, "no sample of %s\n", inst_info(kind)->name);
            return 1;
        }
    return 0;
}
