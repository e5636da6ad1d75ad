// Promotes arithmetic on i1, i8 and i16 to i32.
//
// A narrow value can be had in several forms: as a word with any upper bits, zero-extended, or
// sign-extended. An operation asks for the form that it needs, and records which forms its result
// already has. Before that, demands are traced backwards, so that a load or a block parameter,
// which can take either extension at no cost, takes the one that its users want.
#include "cc/opt/legalise/legaliser.h"

typedef enum { FORM_ANY, FORM_ZERO, FORM_SIGN, FORM_COUNT } Form;

typedef struct {
    Value *words[FORM_COUNT];
    Value *extended[FORM_COUNT]; // made on demand, and so good only in their own block
    bool stays;                  // its definition is legal, and gives the narrow value itself
    uint8_t wanted;              // a Form
} Forms;

typedef struct {
    Legaliser *l;
    Forms *forms; // by value id
    ValueVec pending;
} Promoter;

static bool is_small(Type type) {
    return type == TYPE_I1 || is_narrow(type);
}

static bool is_bitwise(Op op) {
    return op == OP_AND || op == OP_OR || op == OP_XOR || op == OP_SELECT || op == OP_FREEZE;
}

static bool has_lists(Op op) {
    return op == OP_CALL || op == OP_ASM || op == OP_RETURN;
}

// Whether the instruction takes and gives narrow values as they are.
static bool keeps_narrow(const Inst *inst) {
    return op_has(inst->op, OP_HAS_ACCESS) || inst->op == OP_BITCAST ||
           (!has_lists(inst->op) && inst_has_vectors(inst));
}

bool narrow_is_illegal(const Inst *inst) {
    if (has_lists(inst->op)) {
        for (uint32_t i = 0; i < inst->arg_count + inst->result_count; i++)
            if (is_narrow(i < inst->arg_count ? inst_arg(inst, i)->type
                                              : inst->results[i - inst->arg_count].type))
                return true;
        return false;
    }
    if (inst->arg_count == 0 || inst->op == OP_BRANCH || keeps_narrow(inst))
        return false;
    Type from = inst_arg(inst, 0)->type;
    Type to = inst->result_count > 0 ? inst_result(inst)->type : TYPE_VOID;
    if (inst->op == OP_TRUNC)
        return to == TYPE_I1 || is_narrow(from);
    if (inst->op == OP_ZEXT || inst->op == OP_SEXT)
        return to != TYPE_I32;
    return is_bitwise(inst->op) ? is_narrow(to) : is_small(from);
}

// FORM_ANY also where either extension will do, so long as both arguments have the same.
static Form needed_form(const Inst *inst, uint32_t index) {
    switch (inst->op) {
    case OP_SEXT:
    case OP_SDIV:
    case OP_SREM:
    case OP_SMIN:
    case OP_SMAX:
    case OP_ABS: return FORM_SIGN;
    case OP_ZEXT:
    case OP_UDIV:
    case OP_UREM:
    case OP_UMIN:
    case OP_UMAX:
    case OP_LSHR:
    case OP_CLZ:
    case OP_SWITCH: return FORM_ZERO;
    case OP_ASHR: return index == 0 ? FORM_SIGN : FORM_ZERO;
    case OP_SHL: return index == 0 ? FORM_ANY : FORM_ZERO;
    case OP_ICMP: return cond_is_signed(inst->cond) ? FORM_SIGN : FORM_ZERO;
    default: return FORM_ANY;
    }
}

static void want(Promoter *p, Value *value, Form form) {
    if (form != FORM_ANY && is_narrow(value->type) && !value_is_constant(value) &&
        p->forms[value->id].wanted == FORM_ANY) {
        p->forms[value->id].wanted = (uint8_t)form;
        vec_push(p->l->ctx->scratch, &p->pending, value);
    }
}

// The first demand on a value wins. A test of equality takes either form, so it asks last.
static void trace_demands(Promoter *p, bool of_equalities) {
    FOR_BLOCKS(block, p->l->func)
        FOR_INSTS(inst, block)
            if ((inst->op == OP_ICMP && cond_is_equality(inst->cond)) == of_equalities)
                for (uint32_t i = 0; i < inst->arg_count; i++)
                    want(p, inst_arg(inst, i), needed_form(inst, i));
    while (p->pending.count > 0) {
        const Value *value = vec_pop(&p->pending);
        const Inst *inst = value_inst(value);
        Form form = p->forms[value->id].wanted;
        for (uint32_t i = 0; inst && is_bitwise(inst->op) && i < inst->arg_count; i++)
            want(p, inst_arg(inst, i), form);
        for (uint32_t i = 0; !inst && i < value->block->preds.count; i++)
            want(p, edge_arg(value->block->preds.items[i], value->position), form);
    }
}

// The low bits whose extension a word is known to be; 32 bits if nothing is known.
typedef struct {
    unsigned bits;
    bool is_signed;
} Extent;

static Extent abi_extent(const AbiValue *value) {
    return (Extent){value->extension ? value->narrow_bits : 32U, value->extension == EXTEND_SIGN};
}

// Only a clamp from both sides, as saturation spells it.
static Extent clamp_extent(const Inst *outer, int64_t bound) {
    const Inst *inner = value_match(inst_arg(outer, 0), outer->op == OP_SMIN ? OP_SMAX : OP_SMIN);
    if (!inner || !value_is_number(inst_arg(inner, 1)))
        return (Extent){32, false};
    int64_t other = value_signed(inst_arg(inner, 1));
    int64_t low = MIN(bound, other), high = MAX(bound, other);
    if (low >= 0)
        return (Extent){bit_length((uint64_t)high), false};
    return (Extent){bit_length((uint64_t)MAX(~low, high)) + 1, true};
}

static Extent extent_of(const Func *func, const Value *word) {
    const Inst *inst = value_inst(word);
    if (word->kind == VALUE_PARAM && word->block == func->entry)
        return abi_extent(&func->signature->params[word->position]);
    if (inst && inst->op == OP_CALL)
        return abi_extent(&inst->signature->results[word->position]);
    if (inst && (inst->op == OP_ZEXT || inst->op == OP_SEXT))
        return (Extent){type_bits(inst_arg(inst, 0)->type), inst->op == OP_SEXT};
    if (!inst || inst->arg_count != 2 || !value_is_number(inst_arg(inst, 1)))
        return (Extent){32, false};
    const Value *by = inst_arg(inst, 1);
    switch (inst->op) {
    case OP_AND:
    case OP_UMIN: return (Extent){bit_length(by->bits), false};
    case OP_LSHR:
    case OP_ASHR: return (Extent){32 - (unsigned)(by->bits & 31), inst->op == OP_ASHR};
    case OP_SMIN:
    case OP_SMAX: return clamp_extent(inst, value_signed(by));
    default: return (Extent){32, false};
    }
}

// `word` holds `value` in `form`, and perhaps in others.
static void record(Promoter *p, Value *value, Value *word, Form form) {
    if (value->type == TYPE_I1) {
        value_replace_uses(value,
                           emit_compare_with(p->l, COND_NE, emit_with(p->l, OP_AND, word, 1), 0));
        return;
    }
    if (value->type == TYPE_I32) {
        value_replace_uses(value, word);
        return;
    }
    Value **words = p->forms[value->id].words;
    Extent extent = extent_of(p->l->func, word);
    words[FORM_ANY] = words[form] = word;
    if (!extent.is_signed && extent.bits <= type_bits(value->type))
        words[FORM_ZERO] = word;
    if (extent.bits + !extent.is_signed <= type_bits(value->type))
        words[FORM_SIGN] = word;
}

static bool is_free(const Promoter *p, const Value *value, Form form) {
    if (value_is_constant(value) || value->type == TYPE_I1)
        return true;
    const Forms *forms = &p->forms[value->id];
    return forms->words[form] || (forms->stays && forms->wanted == form);
}

// The extension goes straight after the definition, where it can become part of a load.
static Value *extend_at_definition(Promoter *p, Value *value, Form form) {
    Forms *forms = &p->forms[value->id];
    Form made = form != FORM_ANY ? form : forms->wanted == FORM_SIGN ? FORM_SIGN : FORM_ZERO;
    if (!forms->words[made]) {
        Builder after = builder_before(value->inst->next);
        after.loc = value->inst->loc;
        forms->words[made] = build_resize(&after, TYPE_I32, value, made == FORM_SIGN);
    }
    return forms->words[FORM_ANY] = forms->words[made];
}

// A value without a word is `undef`, or is used in unreachable code.
static Value *word_of(Promoter *p, Value *value, Form form) {
    Legaliser *l = p->l;
    if (value_is_number(value) || !is_narrow(value->type))
        return emit_resize(l, TYPE_I32, value, form == FORM_SIGN);
    if (value_is_constant(value))
        return form == FORM_ANY ? const_undef(l->func, TYPE_I32) : const_int(l->func, TYPE_I32, 0);
    Forms *forms = &p->forms[value->id];
    if (forms->words[form])
        return forms->words[form];
    if (forms->stays)
        return extend_at_definition(p, value, form);
    if (!forms->words[FORM_ANY])
        return const_undef(l->func, TYPE_I32);
    if (!forms->extended[form] || value_block(forms->extended[form]) != l->b.block) {
        Value *cut = emit_resize(l, value->type, forms->words[FORM_ANY], false);
        forms->extended[form] = emit_resize(l, TYPE_I32, cut, form == FORM_SIGN);
    }
    return forms->extended[form];
}

static void promote_bitwise(Promoter *p, Inst *inst) {
    Legaliser *l = p->l;
    Value *result = inst_result(inst);
    Value *x = inst_arg(inst, inst->op == OP_SELECT), *y = inst_arg(inst, inst->arg_count - 1);
    Form form = p->forms[result->id].wanted;
    bool x_free = is_free(p, x, form), y_free = is_free(p, y, form);
    bool one_suffices = inst->op == OP_AND && form == FORM_ZERO;
    // Poison in the upper bits would be frozen too, so nothing is known after a freeze.
    if (inst->op == OP_FREEZE || !(one_suffices ? x_free || y_free : x_free && y_free))
        form = FORM_ANY;
    x = word_of(p, x, x_free ? form : FORM_ANY);
    y = word_of(p, y, y_free ? form : FORM_ANY);
    Value *word = inst->op == OP_FREEZE   ? build_unary(&l->b, OP_FREEZE, x)
                  : inst->op == OP_SELECT ? emit_select(l, inst_arg(inst, 0), x, y)
                                          : emit(l, inst->op, x, y);
    record(p, result, word, form);
}

// Sign extension keeps the unsigned order too.
static void promote_compare(Promoter *p, Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    Form form = needed_form(inst, 0);
    if (is_free(p, x, FORM_SIGN) + is_free(p, y, FORM_SIGN) >
        is_free(p, x, FORM_ZERO) + is_free(p, y, FORM_ZERO))
        form = FORM_SIGN;
    x = word_of(p, x, form);
    value_replace_uses(inst_result(inst), emit_compare(p->l, inst->cond, x, word_of(p, y, form)));
}

static void promote_arithmetic(Promoter *p, Inst *inst) {
    Legaliser *l = p->l;
    Value *result = inst_result(inst);
    int64_t width = type_bits(result->type);
    Form form = needed_form(inst, 0);
    Value *word = word_of(p, inst_arg(inst, 0), form);
    switch (inst->op) {
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT: break;
    case OP_ABS:
        word = build_unary(&l->b, OP_ABS, word);
        form = FORM_ZERO;
        break;
    case OP_CLZ: word = emit_with(l, OP_SUB, build_unary(&l->b, OP_CLZ, word), 32 - width); break;
    case OP_CTZ:
        word = build_unary(&l->b, OP_CTZ, emit_with(l, OP_OR, word, (int64_t)1 << width));
        form = FORM_ZERO;
        break;
    case OP_BSWAP:
    case OP_BITREV:
        if (width > (inst->op == OP_BSWAP ? 8 : 1))
            word = emit_with(l, p->forms[result->id].wanted == FORM_SIGN ? OP_ASHR : OP_LSHR,
                             build_unary(&l->b, inst->op, word), 32 - width);
        break;
    default: word = emit(l, inst->op, word, word_of(p, inst_arg(inst, 1), needed_form(inst, 1)));
    }
    record(p, result, word, form);
}

// Gives the definition the type i32, and hands its uses to a stand-in, which keeps the old type and
// id but belongs to no block. By the end it has no use.
static void widen_in_place(Promoter *p, Value *value, Form form) {
    Value *stand_in = NEW(p->l->ctx->scratch, Value);
    *stand_in = (Value){.id = value->id, .type = value->type, .kind = VALUE_PARAM};
    value_replace_uses(value, stand_in);
    value->type = TYPE_I32;
    p->forms[value->id].words[FORM_ANY] = p->forms[value->id].words[form] = value;
}

static const Signature *promote_signature(Legaliser *l, const Signature *signature) {
    signature = signature_retyped(l, signature, TYPE_I8, TYPE_I32);
    return signature_retyped(l, signature, TYPE_I16, TYPE_I32);
}

static void promote_lists(Promoter *p, Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (is_narrow(inst_arg(inst, i)->type))
            inst_set_arg(inst, i, word_of(p, inst_arg(inst, i), FORM_ANY));
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (is_narrow(inst->results[i].type))
            widen_in_place(p, &inst->results[i], FORM_ANY);
    if (inst->op == OP_CALL)
        inst->signature = promote_signature(p->l, inst->signature);
}

static void feed_narrow_values(Promoter *p, Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Value *arg = inst_arg(inst, i);
        if (is_narrow(arg->type) && !value_is_constant(arg) && !p->forms[arg->id].stays)
            inst_set_arg(inst, i, emit_resize(p->l, arg->type, word_of(p, arg, FORM_ANY), false));
    }
    if (inst->result_count > 0 && is_narrow(inst_result(inst)->type))
        p->forms[inst_result(inst)->id].stays = true;
}

static bool converts_narrow(const Inst *inst) {
    return (inst->op == OP_TRUNC && is_narrow(inst_result(inst)->type)) ||
           ((inst->op == OP_ZEXT || inst->op == OP_SEXT) && is_narrow(inst_arg(inst, 0)->type));
}

static void promote_inst(Promoter *p, Inst *inst) {
    p->l->b = builder_before(inst);
    if (keeps_narrow(inst)) {
        feed_narrow_values(p, inst);
    } else if (!converts_narrow(inst) && !narrow_is_illegal(inst)) {
        return;
    } else if (has_lists(inst->op)) {
        promote_lists(p, inst);
    } else if (inst->op == OP_SWITCH) {
        inst_set_arg(inst, 0, word_of(p, inst_arg(inst, 0), FORM_ZERO));
    } else {
        if (inst->op == OP_ICMP)
            promote_compare(p, inst);
        else if (is_bitwise(inst->op))
            promote_bitwise(p, inst);
        else
            promote_arithmetic(p, inst);
        inst_remove(inst);
    }
}

// The cursor stands before the terminator.
static void promote_edge(Promoter *p, Edge *edge) {
    for (uint32_t i = 0; i < edge->args.count; i++) {
        Form form = p->forms[edge->to->params.items[i]->id].wanted;
        if (is_narrow(edge_arg(edge, i)->type))
            edge_set_arg(edge, i, word_of(p, edge_arg(edge, i), form));
    }
}

void legalise_narrow(Legaliser *l) {
    Func *func = l->func;
    uint32_t first_new = func->inst_count;
    Promoter p = {.l = l, .forms = NEW_ARRAY(l->ctx->scratch, Forms, func->value_count)};
    trace_demands(&p, false);
    trace_demands(&p, true);
    func->signature = promote_signature(l, func->signature);
    FOR_BLOCKS(block, func) {
        for (uint32_t i = 0; i < block->params.count; i++) {
            Value *param = block->params.items[i];
            if (is_narrow(param->type))
                widen_in_place(&p, param,
                               block == func->entry ? FORM_ANY : p.forms[param->id].wanted);
        }
    }
    for (uint32_t i = 0; i < l->order.count; i++) {
        Block *block = l->order.items[i];
        FOR_INSTS(inst, block)
            if (inst->id < first_new)
                promote_inst(&p, inst);
        for (uint32_t j = 0; j < block->succs.count; j++)
            promote_edge(&p, block->succs.items[j]);
    }
}
