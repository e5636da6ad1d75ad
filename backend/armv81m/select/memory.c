// Selection of addresses, and of scalar loads and stores.
#include "backend/armv81m/abi.h"
#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/select/selector.h"

static void emit_slot_address(Selector *s, Reg result, const Slot *slot) {
    MOperand object = mo_frame(slot_object(s, slot));
    if (slot->align <= STACK_ALIGN) {
        MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(result), object, mo_imm(0));
        return;
    }
    Reg above = temp_reg(s, CLASS_GPR);
    MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(above), object, mo_imm(slot->align - STACK_ALIGN));
    MIR(&s->b, INST_BFC, mo_def(result), mo_use(above), mo_imm(0),
        mo_imm(trailing_zeros(slot->align)));
}

void emit_address_constant(Selector *s, Reg result, const Value *constant) {
    if (constant->kind == VALUE_SLOT)
        emit_slot_address(s, result, constant->slot);
    else if (constant->kind == VALUE_BLOCK)
        MIR(&s->b, PSEUDO_CONSTANT, mo_def(result), mo_block(s->landings[constant->block->id]));
    else
        MIR(&s->b, PSEUDO_CONSTANT, mo_def(result), mo_symbol(constant->symbol, constant->offset));
}

static bool row_reaches(InstKind kind, unsigned size, int64_t offset) {
    return inst_accepts_immediate(kind, size, inst_info(kind)->operand_count - 1U, offset);
}

// Neighbouring globals, and fields of one, are reached from one base, which later passes can share.
static Address symbol_address(Selector *s, const Value *pointer, int32_t offset, InstKind kind,
                              unsigned size) {
    Anchor anchor = data_anchor(s->data, pointer->symbol);
    int32_t within = (int32_t)((uint32_t)pointer->offset + (uint32_t)offset);
    if (!row_reaches(kind, size, (int64_t)anchor.offset + within))
        anchor = (Anchor){pointer->symbol, 0};
    int32_t total = (int32_t)((uint32_t)anchor.offset + (uint32_t)within);
    int32_t near = total;
    if (!row_reaches(kind, size, near))
        near = row_reaches(kind, size, total & 0xff) ? total & 0xff : 0;
    Reg base = temp_reg(s, CLASS_GPR);
    MIR(&s->b, PSEUDO_CONSTANT, mo_def(base), mo_symbol(anchor.symbol, total - near));
    return (Address){.base = mo_use(base), .offset = near};
}

// Likewise the registers of one peripheral.
static Address absolute_address(Selector *s, uint32_t address, InstKind kind, unsigned size) {
    int32_t near = (int32_t)(address & 0xff);
    near = row_reaches(kind, size, near) ? near : 0;
    return (Address){.base = mo_use(constant_reg(s, address - (uint32_t)near)), .offset = near};
}

Address select_offset_address(Selector *s, Value *pointer, InstKind kind, unsigned size) {
    int64_t offset = 0;
    for (;;) {
        pointer = see_through(pointer);
        const Inst *sum = value_match(pointer, OP_PTR_ADD);
        sum = sum ? sum : value_match(pointer, OP_ADD);
        if (!sum || !value_is_number(inst_arg(sum, 1)))
            break;
        int64_t further = offset + value_signed(inst_arg(sum, 1));
        if (!row_reaches(kind, size, further))
            break;
        offset = further;
        pointer = inst_arg(sum, 0);
    }
    if (pointer->kind == VALUE_SYMBOL)
        return symbol_address(s, pointer, (int32_t)offset, kind, size);
    if (value_is_number(pointer))
        return absolute_address(s, (uint32_t)pointer->bits + (uint32_t)offset, kind, size);
    bool takes_sp =
        inst_operand(kind, inst_info(kind)->operand_count - 2U).reg_class == CLASS_GPR_SP;
    if (pointer->kind == VALUE_SLOT && pointer->slot->align <= STACK_ALIGN && takes_sp)
        return (Address){.base = mo_frame(slot_object(s, pointer->slot)),
                         .offset = (int32_t)offset};
    return (Address){.base = use_of(s, pointer), .offset = (int32_t)offset};
}

// Whether the sum is needed for nothing but integer accesses at just that address.
static bool is_only_accessed(const Value *pointer) {
    enum { USES_SEEN = 4 };
    unsigned seen = 0;
    for (const Use *use = pointer->uses; use; use = use->next) {
        const Inst *user = use->user;
        if (++seen > USES_SEEN || (user->op != OP_LOAD && user->op != OP_STORE) ||
            use != &user->args[0])
            return false;
        Type type = (user->op == OP_LOAD ? inst_result(user) : inst_arg(user, 1))->type;
        if (type_is_float(type) || type_is_vector(type))
            return false;
    }
    return true;
}

static Address select_address(Selector *s, Value *pointer, const AccessForms *forms) {
    const Inst *sum = forms->indexed ? repeatable(s, pointer, OP_PTR_ADD) : NULL;
    if (!sum || value_is_number(inst_arg(sum, 1)) || !is_only_accessed(pointer))
        return select_offset_address(s, pointer, forms->offset, 0);
    Address address = {.base = use_of(s, inst_arg(sum, 0))};
    Value *index = inst_arg(sum, 1);
    const Inst *scale = repeatable(s, index, OP_SHL);
    if (scale && value_is_number(inst_arg(scale, 1)) && inst_arg(scale, 1)->bits <= 3) {
        address.shift = (unsigned)inst_arg(scale, 1)->bits;
        index = inst_arg(scale, 0);
    }
    address.index = select_reg(s, index);
    return address;
}

InstKind plain_access_row(RegClass reg_class, bool is_store) {
    if (class_is_core(reg_class))
        return is_store ? INST_STR_IMM : INST_LDR_IMM;
    if (reg_class == CLASS_Q)
        return is_store ? INST_VSTR_IMM : INST_VLDR_IMM;
    CHECK(reg_class == CLASS_S || reg_class == CLASS_D);
    return reg_class == CLASS_S ? (is_store ? INST_VSTR_S : INST_VLDR_S)
                                : (is_store ? INST_VSTR_D : INST_VLDR_D);
}

static InstKind access_row(Type type, bool is_store, bool is_signed) {
    switch (type) {
    case TYPE_I1:
    case TYPE_I8: return is_store ? INST_STRB_IMM : is_signed ? INST_LDRSB_IMM : INST_LDRB_IMM;
    case TYPE_I16: return is_store ? INST_STRH_IMM : is_signed ? INST_LDRSH_IMM : INST_LDRH_IMM;
    case TYPE_F16: return is_store ? INST_VSTR_H : INST_VLDR_H;
    case TYPE_F32: return plain_access_row(CLASS_S, is_store);
    case TYPE_F64: return plain_access_row(CLASS_D, is_store);
    default: return plain_access_row(CLASS_GPR, is_store);
    }
}

static MInst *emit_access(Selector *s, InstKind row, MOperand data, Value *pointer) {
    const AccessForms *forms = access_forms(row);
    Address at = select_address(s, pointer, forms);
    if (at.index)
        return MIR(&s->b, forms->indexed, data, at.base, mo_use(at.index), mo_imm(at.shift));
    return MIR(&s->b, forms->offset, data, at.base, mo_imm(at.offset));
}

// A float that is only copied or set is better kept out of the FP registers.
static MInst *select_store(Selector *s, const Inst *store) {
    Value *data = inst_arg(store, 1);
    Type type = data->type;
    const Inst *cast = value_match(data, OP_BITCAST);
    MOperand source;
    if (value_is_number(data) && (type == TYPE_F32 || type == TYPE_F16)) {
        source = mo_use(constant_reg(s, (int64_t)data->bits));
        type = type_int(type_bits(type));
    } else if (cast && type_is_float(type)) {
        source = use_of(s, inst_arg(cast, 0));
        type = inst_arg(cast, 0)->type;
    } else {
        source = use_of(s, data);
    }
    return emit_access(s, access_row(type, true, false), source, inst_arg(store, 0));
}

// A float's user may have asked for it in a core register.
static MInst *select_load(Selector *s, const Inst *load) {
    Reg result = result_reg(s, inst_result(load));
    Type type = inst_result(load)->type;
    if (type_is_float(type) && class_is_core(mir_reg_class(s->func, result)))
        type = type_int(type_bits(type));
    return emit_access(s, access_row(type, false, load_extends_sign(load)), mo_def(result),
                       inst_arg(load, 0));
}

// The exclusive, acquire and release forms take no offset, but for the word-sized LDREX and STREX.
static MInst *select_synchronising(Selector *s, const Inst *inst) {
    static const InstKind rows[][3] = {
        {INST_LDAB, INST_LDAH, INST_LDA},       {INST_STLB, INST_STLH, INST_STL},
        {INST_LDREXB, INST_LDREXH, INST_LDREX}, {INST_STREXB, INST_STREXH, INST_STREX},
        {INST_LDAEXB, INST_LDAEXH, INST_LDAEX}, {INST_STLEXB, INST_STLEXH, INST_STLEX}};
    bool is_store = inst->arg_count == 2;
    bool is_exclusive = inst->op == OP_LOAD_EXCLUSIVE || inst->op == OP_STORE_EXCLUSIVE;
    Type type = (is_store ? inst_arg(inst, 1) : inst_result(inst))->type;
    CHECK(!type_is_float(type));
    unsigned group = !is_exclusive ? 0 : inst->access.ordering == ORDER_ACQUIRE_RELEASE ? 4 : 2;
    InstKind row = rows[group + is_store][trailing_zeros(type_bytes(type))];
    Reg result = inst->result_count ? result_reg(s, inst_result(inst)) : REG_NONE;
    Value *inputs[] = {inst_arg(inst, is_store), inst_arg(inst, 0)};
    MOperand no_offset = mo_imm(0);
    return emit_row(s, row, result, inputs, inst->arg_count, &no_offset,
                    row == INST_LDREX || row == INST_STREX);
}

void select_memory(Selector *s, Inst *inst) {
    MInst *made;
    if ((inst->op != OP_LOAD && inst->op != OP_STORE) ||
        inst->access.ordering == ORDER_ACQUIRE_RELEASE)
        made = select_synchronising(s, inst);
    else if (inst->op == OP_STORE)
        made = select_store(s, inst);
    else
        made = select_load(s, inst);
    made->access = inst->access;
}
