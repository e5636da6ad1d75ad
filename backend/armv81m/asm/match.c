// Matches a line against the syntax of each general row in turn, and lets the encoder judge the
// operands. A first round takes the table's spelling exactly; a second allows what assemblers do
// beyond that: other type suffixes, and a destination that stands for the first input too.
#include "backend/armv81m/asm/match.h"

#include <string.h>

#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/fields.h"
#include "cc/support/floats.h"

enum { NO_SIZE = 4, LAST_SYSTEM_REGISTER = 255 };

// How far the best row got, which is what the error tells.
typedef enum { MISSED_MNEMONIC, MISSED_OPERANDS, MISSED_FEATURE, MATCHED } Progress;

typedef struct {
    AsmInst found;
    Scanner in;
    const char *mnemonic; // what is left of it
    bool is_lenient;
    char compare_type; // the letter that %k met
} Attempt;

// ---- The mnemonic ----

static bool take(Attempt *t, char c) {
    bool is_there = *t->mnemonic == c;
    t->mnemonic += is_there;
    return is_there;
}

static bool take_one_of(Attempt *t, const char *letters) {
    return *t->mnemonic && strchr(letters, *t->mnemonic) && take(t, *t->mnemonic);
}

static bool set_size(Attempt *t, unsigned size) {
    McInst *inst = &t->found.inst;
    bool agrees = inst->size == NO_SIZE || inst->size == size;
    inst->size = (uint8_t)size;
    return agrees && (inst_types(inst->kind)->sizes >> size & 1);
}

static bool take_element_bits(Attempt *t) {
    static const char widths[][3] = {"8", "16", "32", "64"};
    for (unsigned size = 0; size < COUNT_OF(widths); size++) {
        size_t length = strlen(widths[size]);
        if (strncmp(t->mnemonic, widths[size], length) == 0) {
            t->mnemonic += length;
            return set_size(t, size);
        }
    }
    return false;
}

static bool take_suffix_operand(Attempt *t, unsigned index) {
    McInst *inst = &t->found.inst;
    if (inst_operand(inst->kind, index).field == FIELD_VSEL_COND) {
        ArmCond cond = ARM_AL;
        t->mnemonic += asm_condition_at(t->mnemonic, &cond);
        inst->operands[index] = mc_imm(cond);
        return cond != ARM_AL;
    }
    unsigned length = 1, elses = 0;
    for (; length < 4 && take_one_of(t, "te"); length++)
        elses |= (unsigned)(t->mnemonic[-1] == 'e') << length;
    inst->operands[index] = mc_imm(block_mask(length, elses));
    return true;
}

static bool take_placeholder(Attempt *t, char letter) {
    static const char sizes[] = "bhwd";
    char next = *t->mnemonic;
    switch (letter) {
    case 'e': return take_element_bits(t);
    case 'm': return take_one_of(t, sizes) && set_size(t, (unsigned)(strchr(sizes, next) - sizes));
    case 'u': t->found.inst.is_unsigned = next == 'u'; return take_one_of(t, "su");
    case 'k': t->compare_type = next; return take_one_of(t, "isu");
    default: return take_suffix_operand(t, (unsigned)(letter - '0'));
    }
}

// Returns the syntax from the first of `stops` on, or NULL.
static const char *take_until(Attempt *t, const char *syntax, const char *stops) {
    for (; !strchr(stops, *syntax); syntax++)
        if (!(*syntax == '%' ? take_placeholder(t, *++syntax) : take(t, *syntax)))
            return NULL;
    return syntax;
}

static bool take_predicate(Attempt *t, AsmSlot slot) {
    McInst *inst = &t->found.inst;
    ArmCond cond = ARM_AL;
    inst->sets_flags =
        (inst_has(inst->kind, ROW_MAY_SET_FLAGS) || inst->kind == INST_MUL) && take(t, 's');
    inst->vpt = slot.vpt;
    if (slot.vpt != VPT_NONE)
        return take(t, slot.vpt == VPT_THEN ? 't' : 'e');
    t->mnemonic += asm_condition_at(t->mnemonic, &cond);
    inst->cond = (uint8_t)cond;
    return inst->kind == INST_B_COND ? cond != ARM_AL && slot.cond == ARM_AL : cond == slot.cond;
}

// A type that the instruction does not care about may be more precise than the row's, or less.
static const char *take_loose_type(Attempt *t, const char *syntax) {
    InstKind kind = t->found.inst.kind;
    bool is_vector = inst_info(kind)->features & FEATURE_MVE;
    if ((kind == INST_VMOV_S || kind == INST_VMOV_D) && !*t->mnemonic)
        return strchr(syntax, ' ');
    if (inst_info(kind)->syntax[0] != 'v' || !take(t, '.'))
        return syntax;
    if (*syntax != '.') {
        take_one_of(t, "isuf");
        const char *bits = t->mnemonic;
        bool is_small = strcmp(bits, "8") == 0 || strcmp(bits, "16") == 0;
        t->mnemonic += strlen(bits);
        return (is_small ? is_vector : strcmp(bits, "32") == 0 || strcmp(bits, "64") == 0) ? syntax
                                                                                           : NULL;
    }
    syntax++;
    bool is_whole_load = *syntax == 'u' && inst_has(kind, ROW_LOADS);
    if (*syntax == 'i' || kind == INST_VMLA || kind == INST_VMLAS)
        return take_one_of(t, "isu") ? syntax + 1 : NULL;
    if (is_whole_load || strchr("138", *syntax) || (syntax[0] == '%' && syntax[1] == 'e'))
        take_one_of(t, "isuf");
    return syntax + is_whole_load;
}

// Returns the syntax of the operands, or NULL.
static const char *take_mnemonic(Attempt *t, AsmSlot slot) {
    const char *syntax = take_until(t, inst_info(t->found.inst.kind)->syntax, ". ");
    if (!syntax || !take_predicate(t, slot))
        return NULL;
    syntax = t->is_lenient ? take_loose_type(t, syntax) : syntax;
    syntax = syntax ? take_until(t, syntax, " ") : NULL;
    return *t->mnemonic ? NULL : syntax;
}

// ---- The operands ----

static bool read_register(Attempt *t, const OperandInfo *info, McOperand *operand) {
    Reg reg = REG_NONE;
    if (info->reg_class == CLASS_QQ || info->reg_class == CLASS_QQQQ) {
        uint64_t units;
        if (!scan_list(&t->in, &units))
            return false;
        for (Reg group = REG_QQ0; group < REG_P0; group++)
            reg = reg_units(group) == units ? group : reg;
    } else {
        scan_register(&t->in, &reg);
    }
    bool agrees = operand->kind == MC_NONE || operand->reg == reg;
    *operand = mc_reg(reg);
    if (reg == REG_SP && t->found.inst.kind == INST_ADD_REG) // its 16-bit form takes sp anywhere
        return agrees;
    return agrees && reg && (class_contains((RegClass)info->reg_class, reg) || reg == info->also);
}

// The same units can be written as S or as D registers, which have different encodings.
static bool read_list(Attempt *t, FieldKind field, McOperand *operand) {
    Scanner inside = t->in;
    bool has_singles = scan_char(&inside, '{') && asm_lower(scan_peek(&inside)) == 's';
    *operand = mc_list(0);
    return scan_list(&t->in, &operand->units) &&
           (field == FIELD_CORE_LIST || field == FIELD_CLEAR_LIST ||
            has_singles == (field != FIELD_D_LIST));
}

static bool read_shift(Attempt *t, int64_t *value) {
    static const char names[][4] = {"lsl", "lsr", "asr", "ror", "asl"};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        int64_t amount;
        if (scan_keyword(&t->in, names[i]) && scan_number(&t->in, &amount) && amount >= 0 &&
            amount <= 32) {
            *value = amount ? shift_operand((ShiftKind)(i % 4), (unsigned)amount) : 0;
            return true;
        }
    }
    return false;
}

static bool read_system_register(Attempt *t, int64_t *value) {
    for (*value = 0; *value <= LAST_SYSTEM_REGISTER; ++*value)
        if (system_register_name(*value) && scan_keyword(&t->in, system_register_name(*value)))
            return true;
    return false;
}

static bool read_float(Attempt *t, int64_t *value) {
    unsigned width = 8U << inst_element_size(t->found.inst.kind, t->found.inst.size);
    double number;
    if (!scan_float(&t->in, &number))
        return false;
    *value = (int64_t)float_to_bits(number, width);
    return float_from_bits((uint64_t)*value, width) == number;
}

static bool read_halfword(Attempt *t, int64_t *value) {
    AsmInst *found = &t->found;
    scan_char(&t->in, '#');
    if (!scan_char(&t->in, ':'))
        return scan_number(&t->in, value);
    bool is_upper = scan_keyword(&t->in, "upper16");
    if (!(is_upper || scan_keyword(&t->in, "lower16")) || !scan_char(&t->in, ':') ||
        !scan_expression(&t->in, &found->target))
        return false;
    found->part = is_upper ? PART_UPPER16 : PART_LOWER16;
    found->has_target = found->target.name != NULL;
    *value = (int64_t)((uint64_t)found->target.number >> (is_upper ? 16 : 0) & UINT16_MAX);
    return !found->has_target || is_upper == (found->inst.kind == INST_MOVT);
}

static bool read_immediate(Attempt *t, FieldKind field, int64_t *value) {
    ArmCond cond = ARM_AL;
    switch (field) {
    case FIELD_SHIFT:
    case FIELD_SAT_SHIFT: return read_shift(t, value);
    case FIELD_SYSTEM_REG: return read_system_register(t, value);
    case FIELD_FLOAT: return read_float(t, value);
    case FIELD_HALFWORD: return read_halfword(t, value);
    case FIELD_COND:
    case FIELD_COND_NOT:
    case FIELD_VCMP_COND:
    case FIELD_VFCMP_COND:
        scan_condition(&t->in, &cond);
        *value = cond;
        return cond != ARM_AL;
    default:
        if (!scan_number(&t->in, value))
            return false;
        if (field == FIELD_MODIFIED && *value < 0 && *value >= -(int64_t)UINT32_MAX)
            *value = (uint32_t)*value;
        return true;
    }
}

// Until layout, the encoder is shown an offset that any such instruction can reach.
static bool read_target(Attempt *t, FieldKind field, McOperand *operand) {
    AsmInst *found = &t->found;
    found->is_pooled = found->inst.kind == INST_LDR_LIT && scan_char(&t->in, '=');
    found->has_target = true;
    *operand = mc_offset(field == FIELD_LOOP_BACK ? -4 : 4);
    return scan_expression(&t->in, &found->target) && (found->target.name || found->is_pooled);
}

static bool read_operand(Attempt *t, unsigned index) {
    McInst *inst = &t->found.inst;
    OperandInfo info = inst_operand(inst->kind, index);
    McOperand *operand = &inst->operands[index];
    FieldKind field = (FieldKind)info.field;
    if (field < FIELD_CORE_LIST)
        return read_register(t, &info, operand);
    if (field < FIELD_UNSIGNED)
        return read_list(t, field, operand);
    if (field >= FIELD_BRANCH_SHORT)
        return read_target(t, field, operand);
    *operand = mc_imm(0);
    return read_immediate(t, field, &operand->value);
}

// The "#0", "#1", "#%e" or "#%z" that a row spells out.
static bool read_fixed_number(Attempt *t, const char *syntax) {
    unsigned size = t->found.inst.size;
    int64_t number;
    double real;
    if (syntax[0] == '0')
        return scan_float(&t->in, &real) && real == 0;
    return scan_number(&t->in, &number) && number == (syntax[0] != '%'   ? syntax[0] - '0'
                                                      : syntax[1] == 'e' ? 8 << size
                                                                         : (int)size);
}

static bool read_word(Attempt *t, const char *syntax, size_t length) {
    Reg wanted = asm_register_named(syntax, length), written;
    if (wanted)
        return scan_register(&t->in, &written) && written == wanted;
    scan_peek(&t->in);
    for (size_t i = 0; i < length; i++)
        if (asm_lower(t->in.at[i]) != asm_lower(syntax[i]))
            return false;
    t->in.at += length;
    return asm_word_length(t->in.at) == 0;
}

static bool read_operands(Attempt *t, const char *syntax) {
    while (*syntax) {
        size_t length = asm_word_length(syntax);
        bool fits = true;
        if (*syntax == '(') {
            Attempt with = *t;
            if (read_operands(&with, syntax + 1)) {
                *t = with;
                return true;
            }
            t->found.inst.operands[strchr(syntax, '%')[1] - '0'] = mc_imm(0);
            length = strcspn(syntax, ")");
        } else if (*syntax == '%') {
            fits = read_operand(t, (unsigned)(syntax[1] - '0'));
            length = 2;
        } else if (*syntax == '#') {
            fits = read_fixed_number(t, syntax + 1);
            length = syntax[1] == '%' ? 3 : 2;
        } else if (length > 0) {
            fits = read_word(t, syntax, length);
        } else {
            fits = *syntax == ' ' || *syntax == ')' || scan_char(&t->in, *syntax);
        }
        if (!fits)
            return false;
        syntax += MAX(length, 1);
    }
    return scan_peek(&t->in) == '\0';
}

// `add r0, r1` is `add r0, r0, r1`.
static bool read_short_operands(Attempt *t, const char *syntax) {
    static const char start[] = " %0, %1, %2";
    McInst *inst = &t->found.inst;
    if (strncmp(syntax, start, strlen(start)) != 0 || inst_info(inst->kind)->result_count != 1 ||
        (syntax[strlen(start)] != '\0' && syntax[strlen(start)] != '(') || !read_operand(t, 0))
        return false;
    inst->operands[1] = inst->operands[0];
    return read_operands(t, syntax + strlen(" %0, %1"));
}

// ---- The encoding ----

static bool compare_type_suits(const Attempt *t) {
    int64_t cond = t->found.inst.operands[2].value;
    return !t->compare_type || cond == ARM_EQ || cond == ARM_NE ||
           t->compare_type == (cond == ARM_HS || cond == ARM_HI ? 'u' : 's');
}

static bool same_mnemonic(InstKind a, InstKind b) {
    const char *first = inst_info(a)->syntax;
    return strncmp(first, inst_info(b)->syntax, strcspn(first, " ") + 1) == 0;
}

// As assemblers do, takes a 16-bit form of the same instruction, or a twin if nothing else will do.
static bool choose_row(AsmInst *found, bool is_narrow) {
    McInst chosen = found->inst;
    uint32_t bits;
    bool fits = inst_encode(&found->inst, &bits);
    if (found->has_target)
        return fits;
    if (!found->is_wide && inst_try_narrow(&found->inst, &bits))
        return true;
    unsigned size = inst_choose_encoding(&chosen, found->is_wide, &bits);
    if (!fits && size == 0)
        return false;
    if (!fits || (size == 2 && !found->is_wide &&
                  (chosen.kind == INST_T_POP || same_mnemonic(chosen.kind, found->inst.kind))))
        found->inst = chosen;
    return inst_is_narrow(found->inst.kind) ? !found->is_wide : !is_narrow;
}

// `ldr r0, =1` needs no literal.
static void prefer_move(AsmInst *found) {
    AsmInst move = {{INST_MOV_IMM, found->inst.cond,
                     .operands = {found->inst.operands[0], mc_imm((uint32_t)found->target.number)}},
                    .is_wide = true};
    if (found->is_pooled && !found->target.name && choose_row(&move, false))
        *found = move;
}

static Progress try_row(Attempt *t, AsmSlot slot, unsigned features, bool is_narrow) {
    const char *syntax = take_mnemonic(t, slot);
    if (!syntax)
        return MISSED_MNEMONIC;
    Attempt before = *t;
    if (!read_operands(t, syntax)) {
        *t = before;
        if (!t->is_lenient || !read_short_operands(t, syntax))
            return MISSED_OPERANDS;
    }
    McInst *inst = &t->found.inst;
    const InstInfo *info = inst_info(inst->kind);
    inst->size = (uint8_t)inst_element_size(inst->kind, inst->size);
    for (unsigned i = info->result_count; i < info->operand_count; i++) {
        int8_t tie = inst_operand(inst->kind, i).tied_to;
        if (tie != NOT_TIED && inst->operands[i].kind == MC_NONE)
            inst->operands[i] = inst->operands[tie];
    }
    if (!compare_type_suits(t) || !choose_row(&t->found, is_narrow))
        return MISSED_OPERANDS;
    prefer_move(&t->found);
    return info->features & ~features ? MISSED_FEATURE : MATCHED;
}

typedef struct {
    AsmSpelling spelling;
    NameTable *names;
    AsmSlot slot;
    unsigned features;
    char width; // 'w', 'n' or 0
} Request;

static bool may_start_like(const char *syntax, const char *mnemonic) {
    return syntax[0] == mnemonic[0] &&
           (syntax[1] == mnemonic[1] || syntax[1] == ' ' || syntax[1] == '%');
}

static Progress try_rows(const Request *request, bool is_lenient, AsmInst *out) {
    Progress best = MISSED_MNEMONIC;
    for (InstKind kind = INST_NONE + 1; kind < INST_COUNT && best != MATCHED; kind++) {
        const InstInfo *info = inst_info(kind);
        if (!may_start_like(info->syntax, request->spelling.mnemonic) ||
            (info->name[0] == 'T' && info->name[1] == '_'))
            continue;
        Attempt t = {{{kind, .size = NO_SIZE}, .is_wide = request->width == 'w'},
                     {request->spelling.operands, request->names},
                     request->spelling.mnemonic,
                     .is_lenient = is_lenient};
        Progress progress = try_row(&t, request->slot, request->features, request->width == 'n');
        if (progress == MATCHED)
            *out = t.found;
        best = MAX(best, progress);
    }
    return best;
}

// Copies the mnemonic in lower case, without its ".w" or ".n".
static const char *split_mnemonic(Arena *arena, Scanner *line, char *width) {
    scan_peek(line);
    size_t length = asm_word_length(line->at);
    char *text = arena_text(arena, line->at, length);
    line->at += length;
    for (size_t i = 0; i < length; i++)
        text[i] = asm_lower(text[i]);
    char *dot = strchr(text, '.');
    if (dot && (dot[1] == 'w' || dot[1] == 'n') && (dot[2] == '.' || dot[2] == '\0')) {
        *width = dot[1];
        memmove(dot, dot + 2, strlen(dot + 2) + 1);
    }
    return text;
}

const char *asm_match(Arena *arena, Scanner line, AsmSlot slot, unsigned features, AsmInst *out) {
    Request request = {.names = line.names, .slot = slot, .features = features};
    request.spelling.mnemonic = split_mnemonic(arena, &line, &request.width);
    request.spelling.operands = line.at;
    Progress best = MISSED_MNEMONIC;
    for (unsigned round = 0; round < 4 && best != MATCHED; round++) {
        if (round == 2 && !asm_resolve_alias(arena, line.names, &request.spelling))
            break;
        Progress progress = try_rows(&request, round % 2, out);
        best = MAX(best, progress);
    }
    switch (best) {
    case MATCHED: return NULL;
    case MISSED_FEATURE: return "needs a feature that the target lacks";
    case MISSED_OPERANDS: return "has operands that fit no form of the instruction";
    default: return "is unknown, or lacks the predicate of its IT or VPT block";
    }
}
