// Selection of inline assembly. Each operand gets a constant or a seat, which is a register that an
// output shares with the input tied to it. The text waits until allocation has named the registers.
#include <string.h>

#include "backend/armv81m/asm/scan.h"
#include "backend/armv81m/asm/seats.h"
#include "backend/armv81m/asm/template.h"
#include "backend/armv81m/select/selector.h"
#include "cc/support/diag.h"

// An operand as it was written.
typedef struct {
    const AsmOperand *rule;
    Value *words[2]; // the second is NULL unless it was an i64
    FillKind kind;
    Seat *seat;
    uint32_t index; // of its first machine operand
} Written;

typedef struct {
    Selector *s;
    Inst *inst;
    Written *written;
    uint32_t *position_of; // by IR operand: its Written
    uint32_t count;
    VEC(Seat) seats;
    VEC(MOperand) operands;
    uint64_t clobbers;
    bool failed;
} Statement;

static void fail(Statement *st, const char *format, ...) PRINTF_LIKE(2, 3);

static void fail(Statement *st, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!st->failed)
        diag_report(st->s->ctx->diag, SEVERITY_ERROR, WARN_GENERAL, st->inst->loc, (SourceRange){0},
                    format, args);
    va_end(args);
    st->failed = true;
}

static Reg register_named(const char *name) {
    name += *name == '%' || *name == '#';
    Reg reg = asm_register_named(name, strlen(name));
    return reg == REG_ZR ? REG_NONE : reg;
}

void reserve_global_registers(Selector *s) {
    const Unit *unit = s->func->source->unit;
    for (uint32_t i = 0; i < unit->global_registers.count; i++) {
        Reg reg = register_named(unit->global_registers.items[i].text);
        s->func->global_units |= reg >= REG_R4 && reg <= REG_R11 ? reg_units(reg) : 0;
    }
    if (s->func->global_units & s->func->reserved_units)
        diag_error(s->ctx->diag, s->func->source->symbol->loc,
                   "this function needs r7 for its frame, but a global variable is in it");
    s->func->reserved_units |= s->func->global_units;
}

void check_global_registers(Context *ctx, const Unit *unit) {
    for (uint32_t i = 0; i < unit->global_registers.count; i++) {
        AssemblyText name = unit->global_registers.items[i];
        Reg reg = register_named(name.text);
        if (reg != REG_SP && (reg < REG_R4 || reg > REG_R11))
            diag_error(ctx->diag, name.loc,
                       "a global variable cannot be in '%s'; use one of r4 to r11, or sp",
                       name.text);
    }
}

// Text may change the flags and the predicate without saying so.
static void find_clobbers(Statement *st) {
    static const char *const implied[] = {"cc", "vfpcc", "p0", "vpr", "apsrq", "apsrge"};
    const Assembly *assembly = st->inst->assembly;
    const MFunc *func = st->s->func;
    st->clobbers = UNITS_FLAGS;
    if (assembly->text[0])
        st->clobbers |= reg_units(REG_FP_FLAGS) | reg_units(REG_P0);
    for (uint32_t i = 0; i < assembly->clobber_count; i++) {
        const char *name = assembly->clobbers[i];
        Reg reg = register_named(name);
        bool is_known = reg != REG_NONE || !*name;
        for (size_t k = 0; k < COUNT_OF(implied); k++)
            is_known |= strcmp(name, implied[k]) == 0;
        if (!is_known)
            fail(st, "unknown register name '%s' in 'asm'", name);
        else if (reg_units(reg) & func->reserved_units & ~func->global_units)
            fail(st, "'asm' cannot clobber r7 here, where it holds the frame's address");
        else if (reg != REG_SP && reg != REG_PC &&
                 (reg_is_core(reg) || machine_has(func->machine, FEATURE_FP_REGS)))
            st->clobbers |= reg_units(reg) & ~func->global_units;
    }
}

static void gather_operands(Statement *st) {
    const Assembly *assembly = st->inst->assembly;
    for (uint32_t i = 0, args = 0, results = 0; i < assembly->operand_count; i++) {
        const AsmOperand *rule = &assembly->operands[i];
        Value *value =
            rule->role == ASM_OUTPUT ? &st->inst->results[results++] : inst_arg(st->inst, args++);
        if (rule->continues)
            st->written[st->count - 1].words[1] = value;
        else
            st->written[st->count++] = (Written){.rule = rule, .words = {value}};
        st->position_of[i] = st->count - 1;
    }
}

// ---- Constants ----

static bool is_modified(int64_t number) {
    return inst_accepts_immediate(INST_ADD_IMM, 0, 2, (uint32_t)number);
}

static bool number_suits(char letter, int64_t number) {
    switch (letter) {
    case 'I': return is_modified(number);
    case 'J': return number >= -4095 && number <= 4095;
    case 'K': return is_modified(~number);
    case 'L': return is_modified(-(int64_t)(int32_t)number);
    case 'M': return (number >= 0 && number <= 32) || is_power_of_two((uint32_t)number);
    case 'j': return number >= 0 && number <= UINT16_MAX;
    default: return strchr("inEFgX", letter) != NULL;
    }
}

static bool as_constant(const Written *w, MOperand *constant) {
    const Value *low = see_through(w->words[0]);
    const Value *high = w->words[1] ? see_through(w->words[1]) : NULL;
    const char *letters = w->rule->constants ? w->rule->constants : "";
    if (low->kind == VALUE_SYMBOL && !high) {
        *constant = mo_symbol(low->symbol, low->offset);
        return strpbrk(letters, "isgX") != NULL;
    }
    if (!value_is_number(low) || (high && !value_is_number(high)))
        return false;
    *constant = mo_imm(high ? (int64_t)(high->bits << 32 | low->bits) : value_signed(low));
    for (; *letters; letters++)
        if (number_suits(*letters, constant->imm))
            return true;
    return false;
}

static void refuse_constant(Statement *st, const Written *w) {
    unsigned number = (unsigned)(w - st->written);
    const Value *value = see_through(w->words[0]);
    if (value_is_number(value))
        fail(st, "'asm' operand %u is %ld, which the constraint '%s' does not allow", number,
             (long)value_signed(value), w->rule->constants ? w->rule->constants : "");
    else
        fail(st, "'asm' operand %u must be a constant", number);
}

// ---- Seats ----

static Seat seat_for(const Written *w) {
    uint32_t bytes = type_bytes(w->words[0]->type) * (w->words[1] ? 2 : 1);
    char letter = w->rule->letter;
    Seat seat = {.reg_class = CLASS_GPR, .is_pair = w->words[1] != NULL};
    switch (letter) {
    case ASM_LOW: seat.reg_class = CLASS_LOW; break;
    case ASM_HIGH: seat.barred = low_bits(8); break;
    case ASM_EVEN: seat.reg_class = CLASS_EVEN; break;
    case ASM_ODD: seat.reg_class = CLASS_ODD; break;
    case ASM_FLOAT:
    case ASM_LOW_FLOAT:
        seat = (Seat){.reg_class = bytes > 8 ? CLASS_Q : bytes > 4 ? CLASS_D : CLASS_S};
        seat.barred = letter == ASM_LOW_FLOAT ? UNITS_CALLEE_SAVED : 0;
        break;
    default: break;
    }
    return seat;
}

static void take_named_register(Statement *st, Seat *seat, const char *name) {
    Reg reg = register_named(name);
    if (reg && !reg_is_core(reg) && !class_is_core(seat->reg_class))
        reg = reg_part(reg, seat->reg_class, 0);
    uint64_t units = reg_units(reg) | (seat->is_pair && reg ? reg_units(reg + 1) : 0);
    const MFunc *func = st->s->func;
    if (!reg)
        fail(st, "unknown register name '%s' for a variable", name);
    else if (reg_is_core(reg) != class_is_core(seat->reg_class) || reg == REG_PC ||
             (seat->is_pair && reg >= REG_R12))
        fail(st, "register '%s' does not suit this 'asm' operand", name);
    else if (units & st->clobbers)
        fail(st, "register '%s' holds an operand of this 'asm', but is among its clobbers", name);
    else if (units & func->reserved_units & ~func->global_units)
        fail(st, "a variable cannot be in r7 here, where it holds the frame's address");
    seat->reg = reg;
}

static void plan_operand(Statement *st, Written *w) {
    const AsmOperand *rule = w->rule;
    MOperand constant;
    if (rule->role != ASM_OUTPUT && rule->role != ASM_MEMORY && as_constant(w, &constant)) {
        w->kind = FILL_CONSTANT;
    } else if (rule->role == ASM_IMMEDIATE) {
        refuse_constant(st, w);
    } else if (rule->tied_to >= 0) {
        const Written *output = &st->written[st->position_of[rule->tied_to]];
        w->kind = output->kind;
        w->seat = output->seat;
        if (w->seat)
            w->seat->is_read = true;
    } else if (rule->role != ASM_MEMORY ||
               template_mentions(st->inst->assembly->text, (uint32_t)(w - st->written))) {
        Seat seat = seat_for(w);
        seat.is_written = rule->role == ASM_OUTPUT;
        seat.is_read = !seat.is_written || rule->early_clobber;
        if (rule->register_name)
            take_named_register(st, &seat, rule->register_name);
        w->kind = rule->role == ASM_MEMORY ? FILL_MEMORY : seat.is_pair ? FILL_PAIR : FILL_REGISTER;
        w->seat = &st->seats.items[st->seats.count++];
        *w->seat = seat;
    }
}

static void check_named_registers(Statement *st) {
    for (const Written *w = st->written; w < st->written + st->count; w++) {
        for (const Written *other = st->written; other < w && w->seat; other++) {
            const Seat *a = w->seat, *b = other->seat;
            if (!b || a == b || !(reg_units(a->reg) & reg_units(b->reg)))
                continue;
            if (a->is_written && b->is_written)
                fail(st, "two outputs of this 'asm' are in register '%s'", reg_name(a->reg));
        }
    }
}

// ---- Machine operands ----

static bool is_reserved(const Statement *st, const Seat *seat) {
    return seat->reg == REG_SP || (reg_units(seat->reg) & st->s->func->global_units);
}

static void add_register(Statement *st, MOperand operand, const Seat *seat, unsigned word) {
    operand =
        seat->reg ? mo_fixed(operand, seat->reg + word) : mo_in_class(operand, seat->reg_class);
    vec_push(st->s->ctx->scratch, &st->operands, operand);
}

static bool is_in_bank(const Selector *s, Reg reg, const Seat *seat) {
    RegClass own = mir_reg_class(s->func, reg);
    return class_is_core(own) ? class_is_core(seat->reg_class) : own == seat->reg_class;
}

// Floats that the mode can't compute with are kept in core registers, and must be moved across.
static void add_output(Statement *st, Written *w, MBuilder *after) {
    Selector *s = st->s;
    Reg regs[2] = {result_reg(s, w->words[0]), w->words[1] ? result_reg(s, w->words[1]) : 0};
    w->index = st->operands.count;
    for (unsigned word = 0; word <= w->seat->is_pair; word++) {
        Reg own = regs[word], reg = own;
        if (is_reserved(st, w->seat)) {
            MIR(after, INST_MOV_REG, mo_def(own), mo_use(w->seat->reg + word));
            Reg fixed = w->seat->reg + word; // the frame counts on sp staying where it is
            vec_push(s->ctx->scratch, &st->operands,
                     fixed == REG_SP ? mo_use(fixed) : mo_def(fixed));
            continue;
        }
        if (!is_in_bank(s, own, w->seat)) {
            reg = temp_reg(s, w->seat->reg_class);
            if (regs[1])
                MIR(after, INST_VMOV_RR_D, mo_def(regs[0]), mo_def(regs[1]), mo_use(reg));
            else
                MIR(after, PSEUDO_COPY, mo_def(own), mo_use(reg));
        }
        MOperand operand = mo_def(reg);
        operand.early_clobber = w->rule->early_clobber;
        add_register(st, operand, w->seat, word);
    }
}

static void add_input(Statement *st, Written *w) {
    Selector *s = st->s;
    Reg regs[2] = {select_reg(s, w->words[0])};
    regs[1] = w->words[1] ? select_reg(s, w->words[1]) : REG_NONE;
    w->index = st->operands.count;
    for (unsigned word = 0; word <= w->seat->is_pair; word++) {
        Reg reg = regs[word];
        if (is_reserved(st, w->seat)) {
            if (w->rule->sets_register)
                MIR(&s->b, INST_MOV_REG, mo_def(w->seat->reg + word), mo_use(reg));
            vec_push(s->ctx->scratch, &st->operands, mo_use(w->seat->reg + word));
            continue;
        }
        if (!is_in_bank(s, reg, w->seat)) {
            reg = temp_reg(s, w->seat->reg_class);
            if (regs[1])
                MIR(&s->b, INST_VMOV_D_RR, mo_def(reg), mo_use(regs[0]), mo_use(regs[1]));
            else
                emit_copy(s, reg, regs[0]);
        }
        bool is_tied = w->rule->tied_to >= 0 && !w->seat->reg;
        add_register(st,
                     is_tied ? mo_tied(reg, st->written[st->position_of[w->rule->tied_to]].index)
                             : mo_use(reg),
                     w->seat, word);
    }
}

static uint32_t record_template(const Statement *st) {
    MFunc *func = st->s->func;
    Fill *fills = NEW_ARRAY(func->arena, Fill, st->count);
    for (uint32_t i = 0; i < st->count; i++)
        fills[i] = (Fill){(uint8_t)st->written[i].kind, (uint8_t)st->written[i].index};
    AsmTemplate *template = NEW(func->arena, AsmTemplate);
    *template =
        (AsmTemplate){st->inst->assembly->text, fills, st->count, st->inst->assembly->label_count};
    vec_push(func->arena, &func->templates, template);
    return func->templates.count - 1;
}

// The moves out of the results come first, and the rest is built in front of them.
static void build_statement(Statement *st) {
    Selector *s = st->s;
    const MInst *last_before = last_emitted(s);
    for (Written *w = st->written; w < st->written + st->count; w++)
        if (w->rule->role == ASM_OUTPUT)
            add_output(st, w, &s->b);
    s->b.before = last_before ? last_before->next : s->b.block->first;
    for (Written *w = st->written; w < st->written + st->count; w++) {
        MOperand constant;
        if (w->kind == FILL_CONSTANT && as_constant(w, &constant)) {
            w->index = st->operands.count;
            vec_push(s->ctx->scratch, &st->operands, constant);
        } else if (w->rule->role != ASM_OUTPUT && w->seat) {
            add_input(st, w);
        }
    }
    MOperand template = mo_imm(record_template(st));
    vec_push(s->ctx->scratch, &st->operands, template);
    mir_build(&s->b, PSEUDO_ASM, st->operands.items, st->operands.count)->clobbers = st->clobbers;
}

static bool is_any_core_register(const AsmOperand *operand, AsmRole role) {
    return operand->role == role && operand->letter == ASM_CORE && !operand->register_name &&
           !operand->early_clobber && operand->tied_to < 0;
}

// arm_acle.h and CMSIS saturate with this statement, in the innermost loops of fixed-point code. As
// an ordinary instruction it can take a shift and be scheduled. It still passes no other assembly,
// which might read the Q flag.
static bool try_lone_saturation(Selector *s, const Inst *inst) {
    const Assembly *assembly = inst->assembly;
    InstKind row = strcmp(assembly->text, "ssat %0, %1, %2") == 0   ? INST_SSAT
                   : strcmp(assembly->text, "usat %0, %1, %2") == 0 ? INST_USAT
                                                                    : INST_NONE;
    if (row == INST_NONE || s->ctx->options.level == LEVEL_O0 || assembly->operand_count != 3 ||
        assembly->clobbers_memory || !is_any_core_register(&assembly->operands[0], ASM_OUTPUT) ||
        assembly->operands[1].role != ASM_IMMEDIATE ||
        !is_any_core_register(&assembly->operands[2], ASM_INPUT))
        return false;
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        if (strcmp(assembly->clobbers[i], "cc") != 0)
            return false;
    const Value *bits = inst_arg(inst, 0);
    if (!value_is_number(bits) || !inst_accepts_immediate(row, 0, 2, value_signed(bits)))
        return false;
    emit_saturate(s, row, result_reg(s, inst_result(inst)), inst_arg(inst, 1), value_signed(bits))
        ->access.is_volatile = assembly->is_volatile;
    return true;
}

void select_assembly(Selector *s, Inst *inst) {
    if (try_lone_saturation(s, inst))
        return;
    Arena *arena = s->ctx->scratch;
    uint32_t most = inst->assembly->operand_count + 1;
    Statement st = {s, inst, NEW_ARRAY(arena, Written, most),
                    .position_of = NEW_ARRAY(arena, uint32_t, most)};
    vec_reserve(arena, &st.seats, most);
    find_clobbers(&st);
    gather_operands(&st);
    for (uint32_t i = 0; i < st.count; i++)
        plan_operand(&st, &st.written[i]);
    check_named_registers(&st);
    if (!st.failed &&
        !seats_assign(st.seats.items, st.seats.count, st.clobbers | s->func->reserved_units))
        fail(&st, "this 'asm' needs more registers than there are");
    if (!st.failed)
        build_statement(&st);
    for (uint32_t i = 0; st.failed && i < inst->result_count; i++)
        MIR(&s->b, PSEUDO_UNDEF, mo_def(result_reg(s, &inst->results[i])));
}
