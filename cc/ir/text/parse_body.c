// Reads a function's body. The first sweep makes its slots, blocks and instructions, and notes the
// operands as they are written. Once every name is known, the second looks them up, and works out
// the types and signatures that the text left unsaid.
#include "cc/ir/edit.h"
#include "cc/ir/text/reader.h"

typedef struct {
    const TextToken *token;
    Type type; // TYPE_VOID unless it is written
    int32_t offset;
} WrittenValue;

typedef VEC(WrittenValue) WrittenValueVec;

typedef struct {
    const TextToken *label, *case_value;
    WrittenValueVec args;
    uint8_t hint;
} WrittenEdge;

typedef struct {
    Inst *inst;
    WrittenValueVec args;
    VEC(WrittenEdge) edges;
    bool has_alignment;
} WrittenInst;

typedef struct {
    Reader *r;
    Func *func;
    Arena *scratch;
    Block *block; // NULL until the entry block has begun
    Map values;   // by sigil and name
    VEC(WrittenInst) insts;
} BodyReader;

static uint64_t value_key(const TextToken *token) {
    return (uint64_t)token->kind << 32 | token->name->id;
}

static void define_value(BodyReader *b, const TextToken *name, Value *value) {
    MapValue *entry = map_slot(b->scratch, &b->values, value_key(name));
    if (entry->pointer)
        reader_error(b->r, name->loc, "'%c%s' is defined twice", name->kind, name->name->text);
    entry->pointer = value;
}

static void read_slot(BodyReader *b) {
    Reader *r = b->r;
    const TextToken *name = reader_take(r);
    if (!reader_accept(r, '=') || !reader_accept_word(r, "slot") || !reader_accept_word(r, "size"))
        reader_expected(r, "'= slot size' and a number");
    uint32_t size = reader_count(r, INT32_MAX);
    uint32_t align = reader_accept_word(r, "align") ? reader_count(r, 1U << 28) : 8;
    const TextToken *variable = reader_accept(r, TEXT_STRING);
    Slot *slot = slot_new(b->func, size, align, variable ? variable->name : NULL);
    define_value(b, name, slot->address);
}

static bool read_block_attribute(Reader *r, Block *block) {
    if (reader_accept_word(r, "unroll"))
        block->hints.unroll = (uint16_t)reader_count(r, UINT16_MAX);
    else if (reader_accept_word(r, "independent"))
        block->hints.independent = true;
    else if (reader_accept_word(r, "may_be_endless"))
        block->hints.may_be_endless = true;
    else if (reader_accept_word(r, "no_vectorise"))
        block->hints.no_vectorise = true;
    else if (reader_accept_word(r, "fallback"))
        block->hints.is_fallback = true;
    else if (reader_accept_word(r, "address_taken"))
        block->address_taken = true;
    else
        return false;
    return true;
}

static void read_label(BodyReader *b) {
    Reader *r = b->r;
    const TextToken *label = reader_take(r);
    Block *block = b->block = b->block ? block_new(b->func, NULL) : b->func->entry;
    block->hints.loc = label->loc;
    MapValue *entry = map_slot(b->scratch, &r->labels, label_key(b->func->symbol, label->name));
    if (entry->pointer)
        reader_error(r, label->loc, "block '%s' is defined twice", label->name->text);
    entry->pointer = block;
    if (reader_accept(r, '(')) {
        if (block == b->func->entry)
            reader_error(r, label->loc, "the first block's parameters belong in the signature");
        while (reader_list_continues(r, block->params.count)) {
            const TextToken *name = reader_expect(r, TEXT_VALUE, "a parameter, such as %x");
            reader_expect(r, ':', "':' and a type");
            define_value(b, name, block_add_param(block, reader_type(r)));
        }
    }
    reader_expect(r, ':', "':'");
    while (read_block_attribute(r, block))
        continue;
}

static void read_operand(BodyReader *b, WrittenValueVec *operands) {
    Reader *r = b->r;
    WrittenValue operand = {.type = reader_accept_type(r)};
    operand.token = r->token;
    if (reader_accept(r, TEXT_SYMBOL))
        operand.offset = reader_offset(r);
    else if (token_is_number(r->token))
        reader_take(r);
    else if (!reader_accept(r, TEXT_VALUE) && !reader_accept(r, TEXT_SLOT) &&
             !reader_accept(r, TEXT_BLOCK_ADDRESS) && !reader_accept_word(r, "undef"))
        reader_expected(r, "a value");
    vec_push(b->scratch, operands, operand);
}

// Reads from after the opening parenthesis.
static void read_operand_list(BodyReader *b, WrittenValueVec *operands) {
    for (uint32_t count = 0; reader_list_continues(b->r, count); count++)
        read_operand(b, operands);
}

static void read_edge(BodyReader *b, WrittenInst *written, bool is_case) {
    Reader *r = b->r;
    WrittenEdge edge = {0};
    if (is_case) {
        if (!token_is_number(r->token))
            reader_expected(r, "a case's value");
        edge.case_value = reader_take(r);
        reader_expect(r, ':', "':'");
    }
    edge.label = reader_expect(r, TEXT_WORD, "a block's name");
    if (reader_accept(r, '('))
        read_operand_list(b, &edge.args);
    const Spelling *hint = reader_accept_spelling(r, hint_spellings);
    edge.hint = hint ? (uint8_t)hint->value : HINT_NONE;
    vec_push(b->scratch, &written->edges, edge);
}

static Cond read_cond(Reader *r, bool is_float) {
    unsigned first = is_float ? COND_IS_FLOAT : 0;
    for (unsigned cond = first; cond < first + COND_IS_FLOAT; cond++)
        if (cond_text((Cond)cond) && reader_accept_word(r, cond_text((Cond)cond)))
            return (Cond)cond;
    reader_expected(r, is_float ? "a condition, such as oeq" : "a condition, such as eq or slt");
    return COND_EQ;
}

static bool read_access_attribute(Reader *r, WrittenInst *written, MemAccess *access) {
    const Spelling *ordering = reader_accept_spelling(r, ordering_spellings);
    if (ordering) {
        access->ordering = (uint8_t)ordering->value;
    } else if (reader_accept_word(r, "align")) {
        access->align = (uint8_t)reader_count(r, 8);
        written->has_alignment = true;
    } else if (reader_accept_word(r, "volatile")) {
        access->is_volatile = true;
    } else if (reader_accept_word(r, "class")) {
        access->type_class = (uint8_t)reader_count(r, UINT8_MAX);
    } else if (reader_accept_word(r, "scope")) {
        access->scope = reader_count(r, 0x7fffff) & 0xffffff;
        r->unit->scope_count = MAX(r->unit->scope_count, (uint32_t)access->scope);
    } else if (reader_accept_word(r, "base")) {
        access->base = reader_count(r, UINT8_MAX) & 0xff;
    } else {
        return false;
    }
    return true;
}

static AsmOperand read_asm_operand(BodyReader *b, WrittenInst *written) {
    Reader *r = b->r;
    const Spelling *role = reader_accept_spelling(r, role_spellings);
    if (!role)
        reader_expected(r, "'out', 'in', 'imm' or 'mem'");
    AsmOperand operand = {.role = role ? (uint8_t)role->value : ASM_OUTPUT, .tied_to = -1};
    const TextToken *letter = reader_accept(r, TEXT_STRING);
    if (letter && (letter->name->length != 1 || !letter->name->text[0]))
        reader_error(r, letter->loc, "an operand's constraint is one letter");
    if (letter)
        operand.letter = letter->name->text[0];
    else if (operand.role == ASM_OUTPUT || operand.role == ASM_INPUT)
        operand.letter = 'r';
    if (operand.role != ASM_OUTPUT)
        read_operand(b, &written->args);
    operand.continues = reader_accept_word(r, "continues");
    operand.early_clobber = reader_accept_word(r, "early");
    if (reader_accept_word(r, "constants"))
        operand.constants = reader_expect(r, TEXT_STRING, "letters in quotes")->name->text;
    if (reader_accept_word(r, "register"))
        operand.register_name = reader_expect(r, TEXT_STRING, "a name in quotes")->name->text;
    operand.sets_register = reader_accept_word(r, "sets");
    if (reader_accept_word(r, "tied"))
        operand.tied_to = (int8_t)reader_count(r, INT8_MAX);
    return operand;
}

static const Assembly *read_assembly(BodyReader *b, WrittenInst *written) {
    Reader *r = b->r;
    Arena *arena = r->unit->arena;
    Assembly *assembly = NEW(arena, Assembly);
    assembly->text = reader_expect(r, TEXT_STRING, "assembly text in quotes")->name->text;
    VEC(AsmOperand) operands = {0};
    if (reader_accept(r, '('))
        while (reader_list_continues(r, operands.count))
            vec_push(arena, &operands, read_asm_operand(b, written));
    assembly->is_volatile = reader_accept_word(r, "volatile");
    assembly->clobbers_memory = reader_accept_word(r, "memory");
    assembly->defines_symbol = reader_accept_word(r, "defines");
    if (reader_accept_word(r, "labels"))
        assembly->label_count = reader_count(r, UINT8_MAX);
    TextVec clobbers = {0};
    while (reader_accept_word(r, "clobber"))
        vec_push(arena, &clobbers, reader_expect(r, TEXT_STRING, "a name in quotes")->name->text);
    assembly->operands = operands.items;
    assembly->operand_count = operands.count;
    assembly->clobbers = clobbers.items;
    assembly->clobber_count = clobbers.count;
    return assembly;
}

static void read_plain_operands(BodyReader *b, WrittenInst *written, Op op) {
    Reader *r = b->r;
    const OpInfo *info = &op_table[op];
    if (info->arg_count == ANY_COUNT && r->token->kind != TEXT_NEWLINE && r->token->kind != '}') {
        do
            read_operand(b, &written->args);
        while (reader_accept(r, ','));
    }
    for (int i = 0; i < info->arg_count; i++) {
        if (i > 0)
            reader_expect(r, ',', "',' and another argument");
        read_operand(b, &written->args);
    }
    if (op == OP_JUMP)
        read_edge(b, written, false);
    while (op_has(op, OP_IS_TERMINATOR) && reader_accept(r, ','))
        read_edge(b, written, op == OP_SWITCH && written->edges.count > 0);
}

// Reads all that follows the opcode into `model`, since the number of arguments is not yet known.
static void read_after_opcode(BodyReader *b, WrittenInst *written, Inst *model) {
    Reader *r = b->r;
    while (model->op != OP_JUMP) {
        const Spelling *flag = reader_accept_spelling(r, flag_spellings);
        if (!flag)
            break;
        model->flags |= (uint16_t)flag->value;
    }
    if (op_has_cond(model->op))
        model->cond = read_cond(r, model->op == OP_FCMP);
    if (model->op == OP_CALL) {
        read_operand(b, &written->args);
        reader_expect(r, '(', "'('");
        read_operand_list(b, &written->args);
        model->signature = reader_accept_word(r, "as") ? reader_signature(r, NULL) : NULL;
    } else if (model->op == OP_ASM) {
        model->assembly = read_assembly(b, written);
    } else {
        read_plain_operands(b, written, model->op);
    }
    while (op_has(model->op, OP_HAS_ACCESS) && read_access_attribute(r, written, &model->access))
        continue;
}

static WrittenValueVec read_results(BodyReader *b) {
    Reader *r = b->r;
    WrittenValueVec results = {0};
    if (r->token->kind != TEXT_VALUE)
        return results;
    do {
        WrittenValue result = {.token = reader_expect(r, TEXT_VALUE, "a result, such as %x")};
        result.type = reader_accept(r, ':') ? reader_type(r) : TYPE_VOID;
        vec_push(b->scratch, &results, result);
    } while (results.count < UINT16_MAX && reader_accept(r, ','));
    reader_expect(r, '=', "'='");
    return results;
}

static void read_inst(BodyReader *b) {
    Reader *r = b->r;
    WrittenValueVec results = read_results(b);
    const TextToken *word = reader_expect(r, TEXT_WORD, "an operation");
    const MapValue *op = map_find(&r->ops, word->name->id);
    if (!op) {
        reader_error(r, word->loc, "there is no operation '%s'", word->name->text);
        return;
    }
    b->block = b->block ? b->block : b->func->entry;
    if (block_is_terminated(b->block))
        reader_error(r, word->loc, "the block has already ended; a new one needs a label");
    WrittenInst written = {0};
    Inst model = {.op = (Op)(op->number - 1), .loc = word->loc};
    read_after_opcode(b, &written, &model);
    Inst *inst = written.inst = inst_new(b->func, model.op, written.args.count, results.count);
    model.id = inst->id;
    model.args = inst->args;
    model.arg_count = inst->arg_count;
    model.results = inst->results;
    model.result_count = inst->result_count;
    *inst = model;
    inst_place(inst, b->block, NULL);
    for (uint32_t i = 0; i < results.count; i++) {
        inst->results[i].type = results.items[i].type;
        define_value(b, results.items[i].token, &inst->results[i]);
    }
    vec_push(b->scratch, &b->insts, written);
}

static Block *find_block(BodyReader *b, const TextToken *label) {
    Block *block = map_pointer(&b->r->labels, label_key(b->func->symbol, label->name));
    if (!block)
        reader_error(b->r, label->loc, "there is no block '%s'", label->name->text);
    return block ? block : b->func->entry;
}

static Value *find_value(BodyReader *b, const TextToken *token) {
    Value *value = map_pointer(&b->values, value_key(token));
    if (value && value->type != TYPE_VOID)
        return value;
    reader_error(b->r, token->loc,
                 value ? "'%c%s' is used before its definition, which must then state its type"
                       : "'%c%s' is not defined",
                 token->kind, token->name->text);
    return const_undef(b->func, TYPE_I32);
}

static bool needs_implied_type(const WrittenValue *operand) {
    int kind = operand->token->kind;
    return operand->type == TYPE_VOID && (kind == TEXT_NUMBER || kind == TEXT_WORD);
}

static Value *resolve(BodyReader *b, const WrittenValue *operand, Type implied, SymbolKind kind) {
    const TextToken *token = operand->token;
    Type type = operand->type == TYPE_VOID ? implied : operand->type;
    if (token->kind == TEXT_NUMBER || token->kind == TEXT_WORD)
        return token_is_number(token)
                   ? const_bits(b->func, type, reader_number_bits(b->r, token, type))
                   : const_undef(b->func, type);
    Value *value;
    if (token->kind == TEXT_SYMBOL)
        value = const_symbol(b->func, reader_symbol(b->r, token, kind), operand->offset);
    else if (token->kind == TEXT_BLOCK_ADDRESS)
        value = const_block(find_block(b, token));
    else
        value = find_value(b, token);
    if (operand->type != TYPE_VOID && operand->type != value->type)
        reader_error(b->r, token->loc, "this value has another type than the one written");
    return value;
}

// The type of the first argument from `first` on that has one, or else i32.
static Type known_arg_type(const Inst *inst, uint32_t first) {
    for (uint32_t i = first; i < inst->arg_count; i++)
        if (inst_arg(inst, i))
            return inst_arg(inst, i)->type;
    return TYPE_I32;
}

// TYPE_VOID if the arguments don't settle it.
static Type infer_result_type(const Inst *inst, uint32_t index) {
    Type arg = known_arg_type(inst, 0);
    switch (inst->op) {
    case OP_ICMP:
    case OP_FCMP: return type_like(arg, TYPE_I1);
    case OP_PAIR_CMP: return TYPE_I1;
    case OP_LOOP_END: return index == 0 ? TYPE_I32 : TYPE_I1;
    case OP_SELECT: return known_arg_type(inst, 1);
    case OP_FREEZE:
    case OP_INSERT: return arg;
    case OP_EXTRACT: return type_element(arg);
    case OP_PAIR_TO_F64: return TYPE_F64;
    case OP_PTRTOINT:
    case OP_STORE_EXCLUSIVE: return TYPE_I32;
    case OP_INTTOPTR:
    case OP_PTR_ADD:
    case OP_ALLOCA:
    case OP_STACK_SAVE:
    case OP_VA_START:
    case OP_RETURN_ADDRESS:
    case OP_FRAME_ADDRESS:
    case OP_THREAD_ADDRESS: return TYPE_PTR;
    case OP_SPLAT:
    case OP_IOTA:
    case OP_VECTOR:
    case OP_ACTIVE_MASK: return TYPE_VOID;
    case OP_CALL:
        return inst->signature && index < inst->signature->result_count
                   ? inst->signature->results[index].type
                   : TYPE_VOID;
    default: break;
    }
    if (op_has(inst->op, OP_IS_REDUCTION))
        return inst_arg(inst, 0) ? arg : TYPE_VOID;
    switch (op_table[inst->op].shape) {
    case SHAPE_INT:
    case SHAPE_FLOAT: return arg;
    case SHAPE_OWN: return op_has(inst->op, OP_HAS_ACCESS) ? TYPE_VOID : TYPE_I32;
    default: return TYPE_VOID;
    }
}

// Takes what it can from the callee's own signature, if there is one, and the rest from the types.
static const Signature *make_signature(BodyReader *b, const Inst *call, const Signature *callee) {
    Arena *arena = b->r->unit->arena;
    Signature model = callee ? *callee : (Signature){0};
    if (callee && !callee->is_variadic)
        return callee;
    AbiValue *params = NEW_ARRAY(arena, AbiValue, call->arg_count - 1);
    AbiValue *results = NEW_ARRAY(arena, AbiValue, call->result_count);
    for (uint32_t i = 0; i < call->arg_count - 1; i++)
        params[i] = i < model.param_count
                        ? model.params[i]
                        : reader_default_abi(b->r, inst_arg(call, i + 1)->type, model.is_variadic);
    for (uint32_t i = 0; i < call->result_count; i++)
        results[i] = i < model.result_count
                         ? model.results[i]
                         : reader_default_abi(b->r, call->results[i].type, model.is_variadic);
    model = (Signature){params,
                        results,
                        call->arg_count - 1,
                        call->result_count,
                        model.is_variadic,
                        model.is_non_secure};
    return arena_copy(arena, &model, sizeof model);
}

static Type implied_type(const Inst *inst, uint32_t index) {
    if (inst->op == OP_CALL && inst->signature && index > 0 &&
        index <= inst->signature->param_count)
        return inst->signature->params[index - 1].type;
    return implied_arg_type(inst, index);
}

static void resolve_args(BodyReader *b, const WrittenInst *written) {
    Inst *inst = written->inst;
    const WrittenValue *args = written->args.items;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        SymbolKind kind = inst->op == OP_CALL && i == 0 ? SYMBOL_FUNCTION : SYMBOL_DATA;
        if (!needs_implied_type(&args[i]))
            inst_set_arg(inst, i, resolve(b, &args[i], TYPE_VOID, kind));
    }
    bool lacks_signature = inst->op == OP_CALL && !inst->signature;
    if (lacks_signature && inst_arg(inst, 0) && inst_callee(inst))
        inst->signature = map_pointer(&b->r->signatures, inst_callee(inst)->id);
    for (uint32_t i = 0; i < inst->result_count; i++) {
        Type *type = &inst->results[i].type;
        *type = *type == TYPE_VOID ? infer_result_type(inst, i) : *type;
        if (*type == TYPE_VOID)
            reader_error(b->r, inst->loc, "the result of '%s' needs a type, as in '%%x: i32 ='",
                         op_table[inst->op].text);
    }
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (needs_implied_type(&args[i]))
            inst_set_arg(inst, i, resolve(b, &args[i], implied_type(inst, i), SYMBOL_DATA));
    if (lacks_signature)
        inst->signature = make_signature(b, inst, inst->signature);
    if (op_has(inst->op, OP_HAS_ACCESS) && !written->has_alignment)
        inst->access.align = implied_alignment(inst);
}

static void resolve_edge(BodyReader *b, Inst *terminator, const WrittenEdge *written) {
    Block *to = find_block(b, written->label);
    if (written->args.count != to->params.count) {
        reader_error(b->r, written->label->loc, "block '%s' takes %lu argument%s, not %lu",
                     written->label->name->text, (unsigned long)to->params.count,
                     to->params.count == 1 ? "" : "s", (unsigned long)written->args.count);
        return;
    }
    Edge *edge = edge_new(terminator->block, to);
    edge->hint = written->hint;
    if (written->case_value)
        edge->case_value =
            reader_number_bits(b->r, written->case_value, inst_arg(terminator, 0)->type);
    for (uint32_t i = 0; i < written->args.count; i++)
        edge_add_arg(edge,
                     resolve(b, &written->args.items[i], to->params.items[i]->type, SYMBOL_DATA));
}

void reader_body(Reader *r, Func *func, TextTokenVec param_names) {
    BodyReader b = {.r = r, .func = func, .scratch = r->ctx->scratch};
    for (uint32_t i = 0; i < param_names.count; i++)
        if (param_names.items[i])
            define_value(&b, param_names.items[i], func->entry->params.items[i]);
    reader_accept(r, TEXT_NEWLINE);
    while (r->token != r->end && r->token->kind != '}') {
        int kind = r->token->kind, after = r->token[1].kind;
        if (kind == TEXT_SLOT)
            read_slot(&b);
        else if (kind == TEXT_WORD && (after == ':' || after == '('))
            read_label(&b);
        else
            read_inst(&b);
        reader_end_line(r);
    }
    for (uint32_t i = 0; i < b.insts.count && !r->failed; i++) {
        const WrittenInst *written = &b.insts.items[i];
        resolve_args(&b, written);
        for (uint32_t j = 0; j < written->edges.count; j++)
            resolve_edge(&b, written->inst, &written->edges.items[j]);
    }
}
