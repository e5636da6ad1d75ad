// `asm` statements: picks a role for each operand from its constraint, and moves values in and out.
// Small integers travel as words, and other types that a core register is to hold as their bits.
#include <string.h>

#include "cc/front/lower/lowering.h"
#include "cc/support/diag.h"

// A "+" operand becomes two.
typedef struct {
    const CAsm *source;
    AsmOperand operands[2 * MAX_ASM_OPERANDS + 1];
    uint32_t operand_count;
    Value *args[2 * MAX_ASM_OPERANDS];
    uint32_t arg_count;
    Type results[MAX_ASM_OPERANDS + 1];
    uint32_t result_count;
    Place places[MAX_ASM_OPERANDS]; // of the outputs
    bool failed;
} AsmBuilder;

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\n\r\f\v;")] == '\0';
}

void lower_file_assembly(UnitLowering *u) {
    Arena *arena = u->ctx->arena;
    for (uint32_t i = 0; i < u->tree->file_asms.count; i++) {
        const FileAsm *piece = &u->tree->file_asms.items[i];
        vec_push(arena, &u->assembly_texts, piece->text);
        if (!is_blank(piece->text))
            vec_push(arena, &u->unit->assemblies, (AssemblyText){piece->text, piece->loc});
    }
    for (uint32_t i = 0; i < u->tree->globals.count; i++) {
        const Decl *decl = u->tree->globals.items[i];
        if (decl->is_register)
            vec_push(arena, &u->unit->global_registers,
                     (AssemblyText){decl->extras->asm_label->text, decl->loc});
    }
}

void build_compiler_barrier(Lowering *l) {
    static const Assembly barrier = {.text = "", .is_volatile = true, .clobbers_memory = true};
    build_op(&l->b, OP_ASM, TYPE_VOID, NULL, 0)->assembly = &barrier;
}

static void refuse(Lowering *l, AsmBuilder *a, const CAsmOperand *operand, const char *reason) {
    diag_error(l->ctx->diag, operand->loc, "asm constraint '%s' %s", operand->constraint, reason);
    a->failed = true;
}

// What the letters of a constraint allow, over all its alternatives.
typedef struct {
    char letter;           // for the first kind of register that the target has, or 0
    const char *constants; // or NULL
    bool memory;
} Allowed;

static char letter_at(const Target *target, const char *at) {
    bool has_fp = target->float_bits || target->vector_bits;
    switch (*at) {
    case 'T': return (char)(at[1] == 'e' ? ASM_EVEN : at[1] == 'o' ? ASM_ODD : 0);
    case 'l': return ASM_LOW;
    case 'h': return ASM_HIGH;
    case 't':
    case 'w': return has_fp ? ASM_FLOAT : 0;
    case 'x': return has_fp ? ASM_LOW_FLOAT : 0;
    default: return strchr("rgXp", *at) ? ASM_CORE : 0;
    }
}

// The condition that an output such as "=@ccne" asks for, or NULL.
static const char *flag_condition(const char *constraint) {
    static const char conditions[] = "eq ne cs cc hs lo mi pl vs vc hi ls ge lt gt le";
    const char *name = strncmp(constraint, "=@cc", 4) == 0 ? constraint + 4 : "";
    const char *known = strlen(name) == 2 ? strstr(conditions, name) : NULL;
    return known && (known - conditions) % 3 == 0 ? name : NULL;
}

// Letters that GCC has for registers, but that would pass for something else here.
static bool is_unsupported(const char *constraint) {
    return (strchr(constraint, '@') && !flag_condition(constraint)) || strstr(constraint, "Up") ||
           strstr(constraint, "Uf");
}

static Allowed read_constraint(const Lowering *l, const char *constraint) {
    Allowed allowed = {0};
    if (flag_condition(constraint))
        return (Allowed){.letter = ASM_CORE};
    for (const char *at = constraint; *at; at++) {
        char letter = letter_at(l->ctx->target, at);
        if (!allowed.letter || (letter == ASM_CORE && strchr("lh", allowed.letter)))
            allowed.letter = letter;
        allowed.memory |= strchr("moVQUgX", *at) != NULL;
        if (strchr("insEFIJKLMjgX", *at))
            allowed.constants = arena_printf(l->ctx->arena, "%s%c",
                                             allowed.constants ? allowed.constants : "", *at);
        if (*at == '[')
            at += strcspn(at, "]") - 1;
        else if (strchr("TUPD", *at) && at[1]) // these have two letters
            at++;
    }
    return allowed;
}

static bool is_fp_letter(char letter) {
    return letter == ASM_FLOAT || letter == ASM_LOW_FLOAT;
}

static bool fits_registers(const CType *type, char letter) {
    if (type->in_register)
        return is_fp_letter(letter);
    uint32_t size = ctype_size(type);
    return (ctype_is_scalar(type) || stays_in_memory(type)) && is_power_of_two(size) &&
           size <= 2 * WORD_BYTES;
}

static Type register_type(const CType *type, char letter) {
    if (type->in_register)
        return ir_type(type);
    if (type->kind == CTYPE_POINTER && !is_fp_letter(letter))
        return TYPE_PTR;
    unsigned bits = MAX(ctype_size(type), WORD_BYTES) * 8;
    return is_fp_letter(letter) ? type_float(bits) : type_int(bits);
}

static Value *to_register(Lowering *l, Operand operand, const CType *type, Type held) {
    if (has_one_value(type) && operand.value->type == held)
        return operand.value;
    if (type->in_register)
        return build_reinterpret(&l->b, held, operand.value);
    Value *bits = operand_to_bits(l, operand, type);
    bits = resize_integer(l, bits, type_int(type_bits(held)), ctype_is_signed(type));
    return value_from_bits(l, bits, held);
}

static Operand from_register(Lowering *l, Value *value, const CType *type) {
    if (has_one_value(type) && ir_type(type) == value->type)
        return scalar_operand(value);
    Value *bits = resize_integer(l, value_to_bits(l, value), type_int(ctype_size(type) * 8), false);
    return operand_from_bits(l, bits, type);
}

const char *resident_register(const Decl *decl) {
    const Name *label = decl->is_register ? decl->extras->asm_label : NULL;
    bool is_resident = label && (decl->storage != STORAGE_AUTO || strcmp(label->text, "sp") == 0 ||
                                 strcmp(label->text, "r13") == 0);
    return is_resident ? label->text : NULL;
}

static const Assembly *register_access(Lowering *l, AsmOperand operand, bool is_volatile) {
    Assembly *assembly = NEW(l->ctx->arena, Assembly);
    *assembly = (Assembly){"", arena_copy(l->ctx->arena, &operand, sizeof operand),
                           .operand_count = 1, .is_volatile = is_volatile};
    return assembly;
}

static AsmOperand in_named_register(AsmRole role, const char *name) {
    bool is_fp = strchr("sdqSDQ", name[0]) && name[1] >= '0' && name[1] <= '9';
    return (AsmOperand){(uint8_t)role, is_fp ? ASM_FLOAT : ASM_CORE, .tied_to = -1,
                        .sets_register = role == ASM_INPUT, .register_name = name};
}

Operand read_named_register(Lowering *l, const char *name, const CType *type, bool is_volatile) {
    AsmOperand operand = in_named_register(ASM_OUTPUT, name);
    Inst *inst = build_op(&l->b, OP_ASM, register_type(type, operand.letter), NULL, 0);
    inst->assembly = register_access(l, operand, is_volatile);
    return from_register(l, inst_result(inst), type);
}

void write_named_register(Lowering *l, const char *name, const CType *type, Operand operand) {
    Value *value = to_register(l, operand, type, register_type(type, ASM_CORE));
    BUILD(&l->b, OP_ASM, TYPE_VOID, value)->assembly =
        register_access(l, in_named_register(ASM_INPUT, name), true);
}

static AsmOperand *add_operand(AsmBuilder *a, AsmRole role, char letter, int tied_to, Value *arg) {
    AsmOperand *operand = &a->operands[a->operand_count++];
    *operand = (AsmOperand){.role = (uint8_t)role, .letter = letter, .tied_to = (int8_t)tied_to};
    if (arg)
        a->args[a->arg_count++] = arg;
    return operand;
}

// The variable in a named register that is the whole of the operand, or NULL.
static const Decl *register_variable(const Expr *expr) {
    while (expr->kind == EXPR_LOAD ||
           (expr->kind == EXPR_CONVERT && has_one_value(expr->type) &&
            has_one_value(expr->a->type) && !ctype_is_float(expr->type) &&
            !ctype_is_float(expr->a->type) && ctype_size(expr->type) == ctype_size(expr->a->type)))
        expr = expr->a;
    bool is_named =
        expr->kind == EXPR_DECL && expr->decl->is_register && expr->decl->extras->asm_label;
    return is_named ? expr->decl : NULL;
}

static void name_register(AsmOperand *operand, const Decl *variable) {
    operand->register_name = variable ? variable->extras->asm_label->text : NULL;
    operand->sets_register = variable && operand->role == ASM_INPUT && !resident_register(variable);
}

static void add_output(Lowering *l, AsmBuilder *a, const CAsmOperand *output) {
    const CType *type = output->expr->type;
    Place place = a->places[a->operand_count] = lower_place(l, output->expr);
    Allowed allowed = read_constraint(l, output->constraint);
    if (allowed.letter && fits_registers(type, allowed.letter)) {
        AsmOperand *operand = add_operand(a, ASM_OUTPUT, allowed.letter, -1, NULL);
        operand->early_clobber = strchr(output->constraint, '&') != NULL;
        name_register(operand, register_variable(output->expr));
        a->results[a->result_count++] = register_type(type, allowed.letter);
    } else if (allowed.memory && !place.bit_field && !place.register_name) {
        add_operand(a, ASM_MEMORY, 0, -1, place.address);
    } else {
        refuse(l, a, output, "can't be met for this output");
    }
}

// The output that a constraint names by number or as [name], or -1.
static int matched_output(const CAsm *source, const char *constraint) {
    const char *c = strpbrk(constraint, "0123456789[");
    if (c && *c != '[')
        return c[1] >= '0' && c[1] <= '9' ? (c[0] - '0') * 10 + c[1] - '0' : c[0] - '0';
    for (uint32_t i = 0; c && i < source->outputs.count; i++) {
        const Name *name = source->outputs.items[i].name;
        if (name && strncmp(c + 1, name->text, name->length) == 0 && c[name->length + 1] == ']')
            return (int)i;
    }
    return -1;
}

static void add_tied_input(Lowering *l, AsmBuilder *a, int output, Operand operand,
                           const CType *type) {
    char letter = a->operands[output].letter;
    Type held = register_type(a->source->outputs.items[output].expr->type, letter);
    name_register(add_operand(a, ASM_INPUT, letter, output, to_register(l, operand, type, held)),
                  register_variable(a->source->outputs.items[output].expr));
}

static void add_input(Lowering *l, AsmBuilder *a, const CAsmOperand *input) {
    const CType *type = input->expr->type;
    const char *constraint = input->constraint;
    if (expr_is_place(input->expr)) {
        add_operand(a, ASM_MEMORY, 0, -1, lower_place(l, input->expr).address);
        return;
    }
    Operand operand = lower_expr(l, input->expr);
    int output = matched_output(a->source, constraint);
    Allowed allowed = read_constraint(l, constraint);
    char letter = allowed.letter;
    if (output >= 0) {
        bool is_register =
            (uint32_t)output < a->source->outputs.count && a->operands[output].role == ASM_OUTPUT;
        if (is_register && fits_registers(type, a->operands[output].letter) &&
            type->in_register == a->source->outputs.items[output].expr->type->in_register)
            add_tied_input(l, a, output, operand, type);
        else
            refuse(l, a, input, "does not match an output in a register");
    } else if (letter && fits_registers(type, letter)) {
        const Decl *variable = register_variable(input->expr);
        AsmOperand *added = add_operand(a, ASM_INPUT, letter, -1,
                                        to_register(l, operand, type, register_type(type, letter)));
        added->constants = variable ? NULL : allowed.constants;
        name_register(added, variable);
    } else if (has_one_value(type) && !type->in_register && allowed.constants &&
               (!allowed.memory || value_is_number(operand.value))) {
        add_operand(a, ASM_IMMEDIATE, 0, -1, to_register(l, operand, type, register_type(type, 0)))
            ->constants = allowed.constants;
    } else if (allowed.memory && operand.value) {
        add_operand(a, ASM_MEMORY, 0, -1, operand_place(l, operand, type).address);
    } else {
        refuse(l, a, input, "can't be met for this input");
    }
}

static const Assembly *finish_assembly(Lowering *l, const AsmBuilder *a, const char *text) {
    Arena *arena = l->ctx->arena;
    const TextVec *named = &a->source->clobbers;
    const char **clobbers = NEW_ARRAY(arena, const char *, named->count);
    Assembly *assembly = NEW(arena, Assembly);
    assembly->text = is_blank(text) ? "" : text;
    assembly->defines_symbol = asm_defines_symbol(text);
    assembly->label_count = is_blank(text) ? 0 : a->source->labels.count;
    assembly->operands = arena_copy(arena, a->operands, a->operand_count * sizeof a->operands[0]);
    assembly->operand_count = a->operand_count;
    assembly->clobbers = clobbers;
    assembly->is_volatile = a->source->is_volatile;
    assembly->clobbers_memory = a->source->is_basic;
    for (uint32_t i = 0; i < named->count; i++) {
        if (strcmp(named->items[i], "memory") == 0)
            assembly->clobbers_memory = true;
        else
            clobbers[assembly->clobber_count++] = named->items[i];
    }
    return assembly;
}

static bool add_operands(Lowering *l, AsmBuilder *a) {
    const CAsm *source = a->source;
    for (uint32_t i = 0; i < source->outputs.count + source->inputs.count; i++) {
        const CAsmOperand *operand = i < source->outputs.count
                                         ? &source->outputs.items[i]
                                         : &source->inputs.items[i - source->outputs.count];
        if (is_unsupported(operand->constraint) ||
            (source->labels.count && flag_condition(operand->constraint)))
            refuse(l, a, operand, "is not supported here");
    }
    for (uint32_t i = 0; i < source->outputs.count && !a->failed; i++)
        add_output(l, a, &source->outputs.items[i]);
    for (uint32_t i = 0; i < source->inputs.count && !a->failed; i++)
        add_input(l, a, &source->inputs.items[i]);
    for (uint32_t i = 0; i < source->outputs.count && !a->failed; i++) {
        const CAsmOperand *output = &source->outputs.items[i];
        const CType *type = output->expr->type;
        if (a->operands[i].role == ASM_OUTPUT && strchr(output->constraint, '+'))
            add_tied_input(l, a, (int)i, load_place(l, a->places[i], type), type);
    }
    return !a->failed;
}

// The outputs are stored first, so they hold on every way out.
static void branch_to_labels(Lowering *l, const CAsm *source, Value *which) {
    Block *next = flow_new_block(l);
    build_switch(&l->b, which, next);
    for (uint32_t i = 0; i < source->labels.count; i++) {
        Block *target = flow_needed_block(l, &l->labels[source->labels.items[i]->id]);
        edge_new(l->b.block, target)->case_value = i + 1;
    }
    l->b.block = l->limbo;
    flow_into(l, next);
}

void lower_assembly(Lowering *l, const Stmt *stmt) {
    const CAsm *source = stmt->assembly;
    if (!limit_allows(l->ctx->diag, stmt->loc, LIMIT_ASM_OPERANDS,
                      source->outputs.count + source->inputs.count + source->labels.count))
        return;
    AsmBuilder *a = NEW(l->ctx->scratch, AsmBuilder);
    a->source = source;
    if (!add_operands(l, a))
        return;
    const char *text = asm_numbered_text(l, stmt, a->operand_count);
    for (uint32_t i = 0; i < source->outputs.count; i++) {
        const char *condition = flag_condition(source->outputs.items[i].constraint);
        if (condition)
            text = arena_printf(l->ctx->arena, "%s\ncset %%%u, %s", text, (unsigned)i, condition);
    }
    bool may_jump = source->labels.count > 0 && !is_blank(text);
    if (may_jump) {
        add_operand(a, ASM_OUTPUT, ASM_CORE, -1, NULL);
        a->results[a->result_count++] = TYPE_I32;
    }
    l->b.loc = stmt->loc;
    Inst *inst = build_inst(&l->b, OP_ASM, a->args, a->arg_count, a->results, a->result_count);
    inst->assembly = finish_assembly(l, a, text);
    Value *result = inst->results;
    for (uint32_t i = 0; i < source->outputs.count; i++) {
        const CType *type = source->outputs.items[i].expr->type;
        if (a->operands[i].role == ASM_OUTPUT)
            store_place(l, a->places[i], type, from_register(l, result++, type));
    }
    if (may_jump && is_reachable(l))
        branch_to_labels(l, source, result);
}
