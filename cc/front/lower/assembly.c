// `asm` statements: picks a role for each operand from its constraint, and moves values in and out.
// Small integers travel as words, and other types that a core register is to hold as their bits.
#include <string.h>

#include "cc/front/lower/lowering.h"
#include "cc/support/diag.h"

enum { MAX_OPERANDS = 30 }; // as written; a "+" operand becomes two

typedef struct {
    const CAsm *source;
    AsmOperand operands[2 * MAX_OPERANDS];
    uint32_t operand_count;
    Value *args[2 * MAX_OPERANDS];
    uint32_t arg_count;
    Type results[MAX_OPERANDS];
    uint32_t result_count;
    Place places[MAX_OPERANDS]; // of the outputs
    bool failed;
} AsmBuilder;

bool check_assembly_text(Context *ctx, SourceLoc loc, const char *text) {
    if (text[strspn(text, " \t\n\r\f\v;")] == '\0')
        return true;
    diag_error(ctx->diag, loc, "inline assembly with instructions is not supported yet");
    diag_note(ctx->diag, loc, "only an empty template is; put the instructions in a .S file");
    return false;
}

void build_compiler_barrier(Lowering *l) {
    static const Assembly barrier = {.text = "", .is_volatile = true, .clobbers_memory = true};
    build_op(&l->b, OP_ASM, TYPE_VOID, NULL, 0)->assembly = &barrier;
}

static void refuse(Lowering *l, AsmBuilder *a, const CAsmOperand *operand, const char *reason) {
    diag_error(l->ctx->diag, operand->loc, "asm constraint '%s' %s", operand->constraint, reason);
    a->failed = true;
}

static bool allows_memory(const char *constraint) {
    return strpbrk(constraint, "moVQUgX") != NULL;
}

static bool allows_constant(const char *constraint) {
    return strpbrk(constraint, "insEFIJKLMNOgX") != NULL;
}

static bool fits_registers(const CType *type) {
    uint32_t size = ctype_size(type);
    return (ctype_is_scalar(type) || ctype_is_record(type)) && is_power_of_two(size) &&
           size <= 2 * WORD_BYTES;
}

// The class of register that the constraint allows and the target has, or 0.
static char register_letter(const Lowering *l, const char *constraint) {
    const Target *target = l->ctx->target;
    for (const char *c = constraint; *c; c++) {
        if (*c == 'U' && c[1]) // a memory constraint of two letters
            c++;
        else if (strchr("rgXp", *c))
            return 'r';
        else if (strchr("lh", *c) ||
                 (strchr("tw", *c) && (target->float_bits || target->vector_bits)))
            return *c;
    }
    return 0;
}

static bool is_fp_letter(char letter) {
    return letter == 't' || letter == 'w';
}

static Type register_type(const CType *type, char letter) {
    if (type->kind == CTYPE_POINTER && !is_fp_letter(letter))
        return TYPE_PTR;
    unsigned bits = MAX(ctype_size(type), WORD_BYTES) * 8;
    return is_fp_letter(letter) ? type_float(bits) : type_int(bits);
}

static Value *to_register(Lowering *l, Operand operand, const CType *type, Type held) {
    if (has_one_value(type) && operand.value->type == held)
        return operand.value;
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

static void add_operand(AsmBuilder *a, AsmRole role, char letter, int tied_to, Value *arg) {
    a->operands[a->operand_count++] =
        (AsmOperand){.role = (uint8_t)role, .letter = letter, .tied_to = (int8_t)tied_to};
    if (arg)
        a->args[a->arg_count++] = arg;
}

static bool names_register(const Expr *expr) {
    return expr->kind == EXPR_DECL && expr->decl->storage == STORAGE_AUTO &&
           expr->decl->extras->asm_label;
}

static void add_output(Lowering *l, AsmBuilder *a, const CAsmOperand *output) {
    const CType *type = output->expr->type;
    Place place = a->places[a->operand_count] = lower_place(l, output->expr);
    char letter = register_letter(l, output->constraint);
    if (names_register(output->expr) && !strchr(output->constraint, '+')) {
        refuse(l, a, output, "on a variable in a named register is not supported yet");
    } else if (letter && fits_registers(type)) {
        add_operand(a, ASM_OUTPUT, letter, -1, NULL);
        a->operands[a->operand_count - 1].early_clobber = strchr(output->constraint, '&') != NULL;
        a->results[a->result_count++] = register_type(type, letter);
    } else if (allows_memory(output->constraint) && !place.bit_field) {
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
    add_operand(a, ASM_INPUT, letter, output, to_register(l, operand, type, held));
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
    char letter = register_letter(l, constraint);
    if (output >= 0) {
        bool is_register =
            (uint32_t)output < a->source->outputs.count && a->operands[output].role == ASM_OUTPUT;
        if (is_register && fits_registers(type))
            add_tied_input(l, a, output, operand, type);
        else
            refuse(l, a, input, "does not match an output in a register");
    } else if (has_one_value(type) && allows_constant(constraint) &&
               (value_is_number(operand.value) || (!letter && !allows_memory(constraint)))) {
        add_operand(a, ASM_IMMEDIATE, 0, -1, to_register(l, operand, type, register_type(type, 0)));
    } else if (letter && fits_registers(type)) {
        add_operand(a, ASM_INPUT, letter, -1,
                    to_register(l, operand, type, register_type(type, letter)));
    } else if (allows_memory(constraint) && operand.value) {
        add_operand(a, ASM_MEMORY, 0, -1, operand_place(l, operand, type).address);
    } else {
        refuse(l, a, input, "can't be met for this input");
    }
}

static const Assembly *finish_assembly(Lowering *l, const AsmBuilder *a) {
    Arena *arena = l->ctx->arena;
    const TextVec *named = &a->source->clobbers;
    const char **clobbers = NEW_ARRAY(arena, const char *, named->count);
    Assembly *assembly = NEW(arena, Assembly);
    assembly->text = "";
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

// Having no instruction, an `asm goto` never jumps.
void lower_assembly(Lowering *l, const Stmt *stmt) {
    const CAsm *source = stmt->assembly;
    if (!check_assembly_text(l->ctx, stmt->loc, source->text))
        return;
    if (source->outputs.count + source->inputs.count > MAX_OPERANDS) {
        diag_error(l->ctx->diag, stmt->loc, "an asm statement may have at most %d operands",
                   MAX_OPERANDS);
        return;
    }
    AsmBuilder *a = NEW(l->ctx->scratch, AsmBuilder);
    a->source = source;
    if (!add_operands(l, a))
        return;
    l->b.loc = stmt->loc;
    Inst *inst = build_inst(&l->b, OP_ASM, a->args, a->arg_count, a->results, a->result_count);
    inst->assembly = finish_assembly(l, a);
    Value *result = inst->results;
    for (uint32_t i = 0; i < source->outputs.count; i++) {
        const CType *type = source->outputs.items[i].expr->type;
        if (a->operands[i].role == ASM_OUTPUT)
            store_place(l, a->places[i], type, from_register(l, result++, type));
    }
}
