// What a function asks of its frame, and selection of the operations that reach into it.
#include <ctype.h>

#include "backend/armv81m/select/selector.h"

int32_t push_args_from(Frame *frame, uint32_t first_register) {
    frame->pushed_arg_count = MAX(frame->pushed_arg_count, ARG_REGISTER_COUNT - first_register);
    return -(int32_t)((ARG_REGISTER_COUNT - first_register) * WORD_BYTES);
}

MOperand incoming_object(Selector *s, int32_t offset) {
    uint32_t object = mir_new_frame_object(s->func, FRAME_INCOMING, 0, WORD_BYTES);
    s->func->frame.objects.items[object].offset = offset;
    return mo_frame(object);
}

static void plan_varargs(Selector *s) {
    Placement named = place_params(s, s->func->source->signature);
    s->varargs_offset = named.core_count < ARG_REGISTER_COUNT
                            ? push_args_from(&s->func->frame, named.core_count)
                            : (int32_t)named.stack_bytes;
}

// `word` is in lower case, and `text`, which may be NULL, in either.
static bool has_word(const char *text, const char *word) {
    while (text && *text) {
        size_t length = 0, same = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        while (same < length && tolower((unsigned char)text[same]) == word[same])
            same++;
        if (same == length && !word[same])
            return true;
        text += MAX(length, 1);
    }
    return false;
}

static bool names_register(const Assembly *assembly, const char *name) {
    bool found = has_word(assembly->text, name);
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        found |= has_word(assembly->clobbers[i], name);
    for (uint32_t i = 0; i < assembly->operand_count; i++)
        found |= has_word(assembly->operands[i].register_name, name);
    return found;
}

// A boot loader sets the stack pointer, and then reads a local variable to find where to jump. At
// -O0 that variable is in the frame, which only a frame pointer can still reach.
static bool may_switch_stacks(const Func *func) {
    static const char *const stack_registers[] = {"sp", "msp", "psp", "control"};
    bool switches = false;
    FOR_BLOCKS(block, func) {
        FOR_INSTS(inst, block) {
            if (inst->op != OP_ASM)
                continue;
            if (names_register(inst->assembly, "r7"))
                return false;
            for (size_t i = 0; i < COUNT_OF(stack_registers); i++)
                switches |= names_register(inst->assembly, stack_registers[i]);
        }
    }
    return switches;
}

void plan_frame(Selector *s) {
    Frame *frame = &s->func->frame;
    FOR_BLOCKS(block, s->func->source) {
        FOR_INSTS(inst, block) {
            if (inst->op == OP_CALL && inst->signature->param_count > 0) {
                uint32_t bytes = place_params(s, inst->signature).stack_bytes;
                frame->outgoing_bytes = MAX(frame->outgoing_bytes, bytes);
            }
            if (inst->op == OP_VA_START)
                plan_varargs(s);
            frame->grows |= inst->op == OP_ALLOCA || inst->op == OP_STACK_RESTORE;
        }
    }
    bool is_naked = s->func->source->symbol->flags & SYMBOL_NAKED;
    bool wants_pointer =
        s->ctx->options.frame_pointer || (s->ctx->options.level == LEVEL_O0 &&
                                          !(s->func->reserved_units & reg_units(FRAME_POINTER)) &&
                                          may_switch_stacks(s->func->source));
    frame->is_dynamic = frame->grows || (wants_pointer && !is_naked);
    if (frame->is_dynamic) {
        frame->outgoing_bytes = align_up(frame->outgoing_bytes, STACK_ALIGN);
        s->func->reserved_units |= reg_units(FRAME_POINTER);
    }
    frame->returns_twice = s->func->source->calls_returns_twice;
    frame->saves_all_fp = frame->returns_twice && machine_has(s->machine, FEATURE_FP_REGS);
}

// The outgoing arguments stay at the bottom of the stack, so the new space is above them.
static void select_alloca(Selector *s, Reg result, Value *size) {
    Reg padded = temp_reg(s, CLASS_GPR), rounded = temp_reg(s, CLASS_GPR);
    emit_with_imm(s, INST_ADD_IMM, padded, size, STACK_ALIGN - 1);
    MIR(&s->b, INST_BIC_IMM, mo_def(rounded), mo_use(padded), mo_imm(STACK_ALIGN - 1));
    MIR(&s->b, INST_SUB_REG, mo_def(REG_SP), mo_use(REG_SP), mo_use(rounded));
    emit_copy(s, result, offset_reg(s, REG_SP, s->func->frame.outgoing_bytes));
}

// __aeabi_read_tp changes no register but r0, though a veneer on the way to it may use r12.
static void select_thread_address(Selector *s, Reg result, const Value *symbol) {
    Reg thread = temp_reg(s, CLASS_GPR), distance = temp_reg(s, CLASS_GPR);
    MIR(&s->b, PSEUDO_CALL, mo_fixed(mo_def(thread), REG_R0),
        mo_symbol(runtime_function(s, "__aeabi_read_tp"), 0))
        ->clobbers = reg_units(REG_R12) | reg_units(REG_LR) | UNITS_FLAGS;
    MOperand offset = mo_symbol(symbol->symbol, symbol->offset);
    offset.part = PART_TLS_OFFSET;
    MIR(&s->b, PSEUDO_CONSTANT, mo_def(distance), offset);
    MIR(&s->b, INST_ADD_REG, mo_def(result), mo_use(thread), mo_use(distance));
}

void select_stack(Selector *s, Inst *inst) {
    if (inst->op == OP_STACK_RESTORE) {
        EMIT(s, INST_MOV_REG, REG_SP, inst_arg(inst, 0));
        return;
    }
    Reg result = result_reg(s, inst_result(inst));
    switch (inst->op) {
    case OP_ALLOCA: select_alloca(s, result, inst_arg(inst, 0)); break;
    case OP_STACK_SAVE: MIR(&s->b, INST_MOV_REG, mo_def(result), mo_use(REG_SP)); break;
    case OP_THREAD_ADDRESS: select_thread_address(s, result, inst_arg(inst, 0)); break;
    case OP_RETURN_ADDRESS:
        s->return_address = s->return_address ? s->return_address : temp_reg(s, CLASS_GPR);
        emit_copy(s, result, s->return_address);
        break;
    default:
        MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(result),
            incoming_object(s, inst->op == OP_VA_START ? s->varargs_offset : -STACK_ALIGN),
            mo_imm(0));
    }
}
