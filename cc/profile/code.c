// Decodes runs of code, and notes what each instruction does to the flow and to the stack.
#include "cc/profile/code.h"

#include <string.h>

#include "backend/armv81m/isa/decode.h"
#include "backend/armv81m/isa/encode.h"

// The register that was last given a constant, from which a large frame's size may come.
typedef struct {
    Reg reg;
    uint32_t value;
} KnownConstant;

static bool is_reg(const McOperand *operand, Reg reg) {
    return operand->kind == MC_REG && operand->reg == reg;
}

static bool has_mnemonic(const McInst *inst, const char *start) {
    return strncmp(inst_info(inst->kind)->syntax, start, strlen(start)) == 0;
}

static const McOperand *last_operand(const McInst *inst) {
    return &inst->operands[MAX(inst_info(inst->kind)->operand_count, 1) - 1];
}

static bool writes_back_sp(const McInst *inst) {
    return inst_has(inst->kind, ROW_WRITES_BACK) &&
           is_reg(&inst->operands[inst_info(inst->kind)->result_count - 1], REG_SP);
}

static int32_t list_bytes(const McInst *inst) {
    for (unsigned i = 0; i < inst_info(inst->kind)->operand_count; i++)
        if (inst->operands[i].kind == MC_LIST)
            return 4 * (int32_t)count_ones(inst->operands[i].units);
    return 4;
}

static void study_stack(Executed *executed, KnownConstant known) {
    const McInst *inst = &executed->inst;
    const InstInfo *info = inst_info(inst->kind);
    const McOperand *last = last_operand(inst);
    bool pushes = inst_has(inst->kind, ROW_UPDATES_SP) && info->timing == TIMING_MULTIPLE;
    if (pushes || (writes_back_sp(inst) && last->kind != MC_IMM)) {
        bool descends = pushes ? inst_has(inst->kind, ROW_STORES) : !!strstr(info->syntax, "db ");
        executed->stack_growth = descends ? list_bytes(inst) : -list_bytes(inst);
    } else if (writes_back_sp(inst)) {
        executed->stack_growth = (int32_t)-last->value;
    } else if (inst->kind == INST_LDR_TO_SP) {
        executed->computes_sp = true;
    } else if (info->result_count > 0 && is_reg(&inst->operands[0], REG_SP)) {
        bool adds = has_mnemonic(inst, "add"), subtracts = has_mnemonic(inst, "sub");
        int64_t amount = last->kind == MC_IMM ? last->value : known.value;
        executed->computes_sp = !(adds || subtracts) || !is_reg(&inst->operands[1], REG_SP) ||
                                (last->kind != MC_IMM && !is_reg(last, known.reg));
        if (!executed->computes_sp)
            executed->stack_growth = (int32_t)sign_extend((uint64_t)(adds ? -amount : amount), 32);
    }
    // The trace does not show whether a condition held. A return puts the depth right again.
    if (inst->cond != ARM_AL && executed->stack_growth < 0)
        executed->stack_growth = 0;
}

static KnownConstant constant_after(const McInst *inst, KnownConstant known) {
    const McOperand *last = last_operand(inst);
    if (inst->kind == INST_MOVT && is_reg(&inst->operands[0], known.reg))
        return (KnownConstant){known.reg, (known.value & 0xffff) | (uint32_t)last->value << 16};
    if (inst->kind == INST_MOVW || inst->kind == INST_MOV_IMM)
        return (KnownConstant){inst->operands[0].reg, (uint32_t)last->value};
    return (KnownConstant){REG_NONE, 0};
}

static bool is_return(const Executed *executed) {
    const McInst *inst = &executed->inst;
    return executed->demand.flow == FLOW_JUMP &&
           (inst->kind == INST_BX_LR || is_reg(&inst->operands[0], REG_LR) ||
            inst_has(inst->kind, ROW_UPDATES_SP) || writes_back_sp(inst)) &&
           !executed->target;
}

static Executed *instruction(CodeCache *cache, Profile *profile, uint32_t address, uint32_t bits,
                             BlockSlots *slots, KnownConstant known) {
    McInst inst = inst_decode(bits, slots);
    MapValue *slot = map_slot(profile->arena, &cache->instructions, address);
    Executed *executed = slot->pointer;
    if (executed && executed->bits == bits)
        return executed;
    slot->pointer = executed = NEW(profile->arena, Executed);
    *executed = (Executed){address, bits, inst, demand_of(profile->arena, &inst, bits > UINT16_MAX),
                           .routine = profile_routine_at(profile, address)};
    if (inst_has(inst.kind, ROW_BRANCH | ROW_CALL) && last_operand(&inst)->kind == MC_OFFSET)
        executed->target = inst_pc_base(inst.kind, address) + (uint32_t)last_operand(&inst)->value;
    executed->is_return = is_return(executed);
    study_stack(executed, known);
    vec_push(profile->arena, &profile->executed, executed);
    return executed;
}

static const CodeRun *decode_run(CodeCache *cache, Profile *profile, uint32_t address,
                                 const U32Vec *halfwords) {
    CodeRun *run = NEW(profile->arena, CodeRun);
    const BlockSlots *open = map_pointer(&cache->open_blocks, address);
    BlockSlots slots = open ? *open : (BlockSlots){0};
    KnownConstant known = {REG_NONE, 0};
    for (uint32_t i = 0; i < halfwords->count;) {
        uint32_t bits = halfwords->items[i++];
        // QEMU's disassembler loses step on what it does not know, and may then drop the last one.
        if (halfword_starts_wide_inst(bits))
            bits = bits << 16 | (i < halfwords->count ? halfwords->items[i++]
                                                      : profile_halfword_at(profile, address + 2));
        Executed *executed = instruction(cache, profile, address, bits, &slots, known);
        vec_push(profile->arena, &run->code, executed);
        known = constant_after(&executed->inst, known);
        address = executed_end(executed);
        if (slots.it > 1 || slots.vpt > 1)
            map_slot(profile->arena, &cache->open_blocks, address)->pointer =
                arena_copy(profile->arena, &slots, sizeof slots);
    }
    return run;
}

// The emulator may translate the same code again and again, which must not cost memory.
const CodeRun *code_run(CodeCache *cache, Profile *profile, uint32_t address,
                        const U32Vec *halfwords) {
    uint64_t key = hash_mix(0, address);
    for (uint32_t i = 0; i < halfwords->count; i++)
        key = hash_mix(key, halfwords->items[i]);
    MapValue *slot = map_slot(profile->arena, &cache->runs, key);
    if (!slot->pointer)
        slot->pointer = (void *)decode_run(cache, profile, address, halfwords);
    return slot->pointer;
}
