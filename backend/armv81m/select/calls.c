// Selection of calls, returns and a function's entry.
#include "backend/armv81m/select/selector.h"

enum { LONGEST_INLINE_COPY = 64 };

typedef VEC(MOperand) OperandVec;

Placement place_params(Selector *s, const Signature *signature) {
    return abi_place(s->ctx->scratch, signature->params, signature->param_count);
}

Symbol *runtime_function(Selector *s, const char *name) {
    return unit_symbol(s->func->source->unit, name_of(s->ctx->names, name), SYMBOL_FUNCTION);
}

static Placement place_results(Selector *s, const Signature *signature) {
    return abi_place(s->ctx->scratch, signature->results, signature->result_count);
}

static void push_operand(Selector *s, OperandVec *operands, MOperand operand) {
    vec_push(s->ctx->scratch, operands, operand);
}

// Adds the operands that define `reg` from where it arrives. If that is another kind of register,
// it also emits the move across, which must end up after the instruction that has those operands.
static void receive(Selector *s, OperandVec *operands, Reg reg, Location at) {
    RegClass own = mir_reg_class(s->func, reg), there = class_of_reg(at.reg);
    if (own == there) {
        push_operand(s, operands, mo_fixed(mo_def(reg), at.reg));
        return;
    }
    Reg low = temp_reg(s, there);
    push_operand(s, operands, mo_fixed(mo_def(low), at.reg));
    if (own == CLASS_D) {
        Reg high = temp_reg(s, there);
        push_operand(s, operands, mo_fixed(mo_def(high), at.reg + 1));
        MIR(&s->b, INST_VMOV_D_RR, mo_def(reg), mo_use(low), mo_use(high));
    } else {
        emit_copy(s, reg, low);
    }
}

// Adds the operands that hand `value` over in registers.
static void send(Selector *s, OperandVec *operands, Value *value, Location at) {
    RegClass there = class_of_reg(at.reg);
    Reg reg = select_reg(s, value);
    if (mir_reg_class(s->func, reg) == there) {
        push_operand(s, operands, mo_fixed(mo_use(reg), at.reg));
        return;
    }
    Reg low = temp_reg(s, there);
    push_operand(s, operands, mo_fixed(mo_use(low), at.reg));
    if (mir_reg_class(s->func, reg) == CLASS_D) {
        Reg high = temp_reg(s, there);
        push_operand(s, operands, mo_fixed(mo_use(high), at.reg + 1));
        MIR(&s->b, INST_VMOV_RR_D, mo_def(low), mo_def(high), mo_use(reg));
    } else {
        emit_copy(s, low, reg);
    }
}

// Builds an instruction in front of all that has been emitted since `last_before` was the last.
static MInst *build_after(Selector *s, MInst *last_before, MKind kind, const OperandVec *operands) {
    MBuilder b = s->b;
    b.before = last_before ? last_before->next : b.block->first;
    return mir_build(&b, kind, operands->items, operands->count);
}

static void load_stack_argument(Selector *s, Reg reg, Location at) {
    MIR(&s->b, plain_access_row(mir_reg_class(s->func, reg), false), mo_def(reg),
        incoming_object(s, (int32_t)at.stack_offset), mo_imm(0))
        ->access.align = WORD_BYTES;
}

void select_entry(Selector *s) {
    const Func *source = s->func->source;
    Placement placement = place_params(s, source->signature);
    OperandVec operands = {0};
    for (uint32_t i = 0; i < source->signature->param_count; i++) {
        Reg reg = s->regs[source->entry->params.items[i]->id];
        Location at = placement.locations[i];
        if (!reg)
            continue;
        if (source->signature->params[i].copy_size) {
            int32_t offset = at.reg ? push_args_from(&s->func->frame, at.reg - REG_R0)
                                    : (int32_t)at.stack_offset;
            MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(reg), incoming_object(s, offset), mo_imm(0));
        } else if (at.reg) {
            receive(s, &operands, reg, at);
        } else {
            load_stack_argument(s, reg, at);
        }
    }
    if (s->return_address)
        push_operand(s, &operands, mo_fixed(mo_def(s->return_address), REG_LR));
    build_after(s, NULL, PSEUDO_ENTRY, &operands);
}

static void store_outgoing(Selector *s, InstKind row, Reg data, uint32_t offset) {
    bool is_near = inst_accepts_immediate(row, 0, 2, offset);
    Reg base = is_near ? REG_SP : offset_reg(s, REG_SP, offset);
    MIR(&s->b, row, mo_use(data), mo_use(base), mo_imm(is_near ? offset : 0))->access.align =
        WORD_BYTES;
}

static void call_memcpy(Selector *s, Reg to, Reg from, uint32_t size) {
    Reg count = constant_reg(s, size);
    MIR(&s->b, PSEUDO_CALL, mo_symbol(runtime_function(s, "memcpy"), 0),
        mo_fixed(mo_use(to), REG_R0), mo_fixed(mo_use(from), REG_R1),
        mo_fixed(mo_use(count), REG_R2))
        ->clobbers = UNITS_CALLER_SAVED;
}

static Reg load_word(Selector *s, Reg base, uint32_t offset, uint8_t align) {
    Reg word = temp_reg(s, CLASS_GPR);
    MIR(&s->b, INST_LDR_IMM, mo_def(word), mo_use(base), mo_imm(offset))->access.align = align;
    return word;
}

// Passes an aggregate by copy: its first words in registers, and the rest on the stack.
static void send_copy(Selector *s, OperandVec *operands, Value *pointer, const AbiValue *param,
                      Location at) {
    Reg from = select_reg(s, pointer);
    uint32_t size = param->copy_size, head = at.word_count * WORD_BYTES;
    uint8_t align = MIN(param->copy_align, WORD_BYTES);
    bool reads_words = align == WORD_BYTES || s->machine->target.unaligned_access;
    if (head < size && (size - head > LONGEST_INLINE_COPY || size % WORD_BYTES || !reads_words)) {
        Reg to = offset_reg(s, REG_SP, at.stack_offset);
        call_memcpy(s, to, offset_reg(s, from, head), size - head);
    } else {
        for (uint32_t done = head; done < size; done += WORD_BYTES)
            store_outgoing(s, INST_STR_IMM, load_word(s, from, done, align),
                           at.stack_offset + done - head);
    }
    if (head > 0 && (!reads_words || head > size)) {
        MOperand aligned = mo_frame(mir_new_frame_object(s->func, FRAME_LOCAL, head, WORD_BYTES));
        Reg copy = temp_reg(s, CLASS_GPR);
        MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(copy), aligned, mo_imm(0));
        call_memcpy(s, copy, from, MIN(head, size));
        from = copy;
    }
    for (uint32_t i = 0; i < at.word_count; i++)
        push_operand(s, operands,
                     mo_fixed(mo_use(load_word(s, from, i * WORD_BYTES, align)), at.reg + i));
}

static void send_arguments(Selector *s, OperandVec *operands, const Inst *call) {
    const Signature *signature = call->signature;
    const Location *locations = place_params(s, signature).locations;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        Value *value = inst_arg(call, i + 1);
        if (signature->params[i].copy_size) {
            send_copy(s, operands, value, &signature->params[i], locations[i]);
        } else if (!locations[i].reg) {
            Reg reg = select_reg(s, value);
            store_outgoing(s, plain_access_row(mir_reg_class(s->func, reg), true), reg,
                           locations[i].stack_offset);
        }
    }
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (locations[i].reg && !signature->params[i].copy_size)
            send(s, operands, inst_arg(call, i + 1), locations[i]);
}

static bool same_locations(Selector *s, const Signature *a, const Signature *b) {
    const Location *first = place_results(s, a).locations, *second = place_results(s, b).locations;
    for (uint32_t i = 0; i < a->result_count; i++)
        if (first[i].reg != second[i].reg)
            return false;
    return true;
}

// Whether the call can be a jump, made once this function's frame is gone.
static bool is_tail_call(Selector *s, const Inst *call) {
    if (!call || call->op != OP_CALL || !(call->flags & FLAG_TAIL) || call->next->op != OP_RETURN)
        return false;
    if (call->signature->is_non_secure ||
        (s->func->source->symbol->flags & (SYMBOL_NAKED | SYMBOL_SECURE_ENTRY)))
        return false;
    const Inst *exit = call->next;
    for (uint32_t i = 0; i < exit->arg_count; i++)
        if (i >= call->result_count || inst_arg(exit, i) != &call->results[i])
            return false;
    // The linker turns a call of an undefined weak function into no operation, but not a jump.
    const Symbol *callee = inst_callee(call);
    if (callee && callee->linkage == LINKAGE_WEAK && !(callee->flags & SYMBOL_DEFINED))
        return false;
    return !s->ctx->options.no_tail_calls && !s->func->frame.returns_twice &&
           place_params(s, call->signature).stack_bytes == 0 &&
           same_locations(s, s->func->source->signature, call->signature);
}

// -mlong-calls spares a function that is sure to be in the caller's section.
static bool is_long_call(const Selector *s, const Symbol *callee) {
    const CodeOptions *options = &s->ctx->options;
    bool is_near = symbol_is_final(callee) && callee->linkage != LINKAGE_INLINE &&
                   !options->function_sections &&
                   callee->section == s->func->source->symbol->section;
    return (callee->flags & SYMBOL_LONG_CALL) || (options->long_calls && !is_near);
}

static MOperand callee_operand(Selector *s, const Inst *call) {
    if (call->signature->is_non_secure)
        return mo_fixed(use_of(s, inst_arg(call, 0)), REG_R12);
    Symbol *callee = inst_callee(call);
    if (callee && !is_long_call(s, callee))
        return mo_symbol(callee, 0);
    return use_of(s, inst_arg(call, 0));
}

static void select_tail_call(Selector *s, const Inst *call) {
    OperandVec operands = {0};
    MOperand callee = callee_operand(s, call);
    push_operand(s, &operands, callee.kind == MO_REG ? mo_fixed(callee, REG_R12) : callee);
    send_arguments(s, &operands, call);
    mir_build(&s->b, PSEUDO_TAIL_CALL, operands.items, operands.count);
}

void select_call(Selector *s, Inst *call) {
    if (is_tail_call(s, call))
        return;
    OperandVec inputs = {0}, operands = {0};
    send_arguments(s, &inputs, call);
    MOperand callee = callee_operand(s, call);
    MInst *last_before = last_emitted(s);
    const Location *locations = place_results(s, call->signature).locations;
    for (uint32_t i = 0; i < call->result_count; i++)
        if (s->regs[call->results[i].id])
            receive(s, &operands, s->regs[call->results[i].id], locations[i]);
    push_operand(s, &operands, callee);
    for (uint32_t i = 0; i < inputs.count; i++)
        push_operand(s, &operands, inputs.items[i]);
    // `longjmp` restores the callee-saved core registers, but not the FP ones.
    const Symbol *named = inst_callee(call);
    bool returns_twice = named && (named->flags & SYMBOL_RETURNS_TWICE);
    uint64_t lost =
        returns_twice && s->func->frame.saves_all_fp ? UNITS_CALLEE_SAVED & ~UNITS_CORE : 0;
    MInst *made = build_after(s, last_before, PSEUDO_CALL, &operands);
    made->is_non_secure = call->signature->is_non_secure;
    made->clobbers = call_clobbers(s->func, made->is_non_secure ? NULL : named) | lost;
}

void select_return(Selector *s, Inst *inst) {
    if (is_tail_call(s, inst->prev)) {
        select_tail_call(s, inst->prev);
        return;
    }
    OperandVec operands = {0};
    const Location *locations = place_results(s, s->func->source->signature).locations;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (inst_arg(inst, i)->kind != VALUE_UNDEF)
            send(s, &operands, inst_arg(inst, i), locations[i]);
    mir_build(&s->b, PSEUDO_RETURN, operands.items, operands.count);
}
