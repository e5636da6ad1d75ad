// Intrinsics. One that means an IR operation becomes it, with a `select` for its inactive lanes.
// The others name their instruction in an `intrinsic` operation. A predicate is an integer in C and
// a mask in the IR; `simplify` drops the conversions between one intrinsic and the next.
#include "cc/ir/intrinsic.h"

#include "cc/front/lower/lowering.h"

enum { MOST_OPERANDS = MAX_INTRINSIC_ARGS + 4, MOST_RESULTS = 4 };

// A call, with its arguments evaluated.
typedef struct {
    Lowering *l;
    const IntrinsicRow *row;
    Op op;
    LaneKind kind;
    unsigned size; // log2 of the bytes in an element
    const CType *result;
    const char *letters; // those of `args`
    Expr *const *sources;
    Value *args[MAX_INTRINSIC_ARGS];
    uint32_t count;
    Value *predicate; // an i16, or NULL
    Value *inactive;  // the result's lanes where it is off, or NULL
} Call;

static Type mask_type(const Call *c) {
    return type_vector(TYPE_I1, FULL_VECTOR_BYTES >> c->size);
}

static Value *mask_from(const Call *c, Value *predicate, Type type) {
    if (!predicate)
        return const_bits(c->l->func, type, 1);
    return build_convert(&c->l->b, OP_BITS_MASK, type,
                         resize_integer(c->l, predicate, TYPE_I32, false));
}

static Value *mask_of(const Call *c) {
    return mask_from(c, c->predicate, mask_type(c));
}

static Value *choose(const Call *c, Value *predicate, Value *on, Value *off) {
    return build_select(&c->l->b, mask_from(c, predicate, type_like(on->type, TYPE_I1)), on, off);
}

static Value *as_predicate(const Call *c, Value *mask) {
    Builder *b = &c->l->b;
    if (c->predicate)
        mask = build_binary(b, OP_AND, mask_of(c), mask);
    return build_convert(b, OP_TRUNC, TYPE_I16, build_convert(b, OP_MASK_BITS, TYPE_I32, mask));
}

// ---- Instructions ----

typedef struct {
    Value *values[MOST_OPERANDS];
    uint32_t count;
} Operands;

static void add_operand(const Call *c, Operands *operands, Value *value) {
    bool is_wide = value->type == TYPE_I64;
    for (unsigned i = 0; i <= is_wide; i++)
        operands->values[operands->count++] = is_wide ? build_word_of(&c->l->b, value, i) : value;
}

static bool is_variable(char letter) {
    return letter == 'C' || letter == 'c' || letter == 'o' || letter == 'B';
}

static Place variable_place(const Call *c, uint32_t index) {
    return (Place){c->args[index], WORD_BYTES, .may_alias = true};
}

static const CType *variable_type(const Call *c, uint32_t index) {
    return c->sources[index]->type->base;
}

// A store's instruction takes its data first.
static Operands instruction_inputs(const Call *c, Op op) {
    IntrinsicCode code = {c->row->instruction, (uint8_t)c->size,
                          c->kind == LANES_UNSIGNED ||
                              (c->kind == LANES_FLOAT && c->row->signature[0] == 'u'),
                          c->predicate != NULL, c->inactive != NULL};
    Operands inputs = {{word_constant(c->l, intrinsic_code_pack(code))}, 1};
    for (uint32_t n = 0; n < c->count; n++) {
        uint32_t i = op == OP_INTRINSIC_STORE ? (n + c->count - 1) % c->count : n;
        if (!is_variable(c->letters[i]))
            add_operand(c, &inputs, c->args[i]);
        else if (c->letters[i] != 'o')
            add_operand(c, &inputs,
                        load_place(c->l, variable_place(c, i), variable_type(c, i)).value);
    }
    if (c->row->constant != NO_CONSTANT)
        add_operand(c, &inputs, word_constant(c->l, c->row->constant));
    if (c->predicate)
        add_operand(c, &inputs, mask_of(c));
    if (c->inactive)
        add_operand(c, &inputs, c->inactive);
    return inputs;
}

// A scalar result comes in one or two words.
static Value *scalar_result(const Call *c, Inst *inst) {
    Type type = ir_type(c->result);
    if (type == TYPE_I64)
        return build_from_words(&c->l->b, &inst->results[0], &inst->results[1]);
    Value *bits = resize_integer(c->l, inst_result(inst), type_int(type_bits(type)), false);
    return value_from_bits(c->l, bits, type);
}

static Value *lower_instruction(const Call *c, Op op) {
    Operands inputs = instruction_inputs(c, op);
    Type types[MOST_RESULTS] = {TYPE_I32, TYPE_I32};
    uint32_t count = 0, variable = 0;
    if (c->result->kind == CTYPE_VECTOR)
        types[count++] = ir_type(c->result);
    else if (c->result->kind != CTYPE_VOID)
        count = ctype_size(c->result) > WORD_BYTES ? 2 : 1;
    while (variable < c->count && !is_variable(c->letters[variable]))
        variable++;
    if (variable < c->count)
        types[count++] = ir_type(variable_type(c, variable));
    Inst *inst = build_inst(&c->l->b, op, inputs.values, inputs.count, types, count);
    if (variable < c->count)
        store_place(c->l, variable_place(c, variable), variable_type(c, variable),
                    scalar_operand(&inst->results[count - 1]));
    if (c->result->kind == CTYPE_VOID)
        return NULL;
    return c->result->kind == CTYPE_VECTOR ? inst_result(inst) : scalar_result(c, inst);
}

// ---- Operations ----

static Value *as_vector(const Call *c, uint32_t index) {
    Value *value = c->args[index];
    if (type_is_vector(value->type))
        return value;
    if (type_is_int(value->type))
        value = resize_integer(c->l, value, type_int(8U << c->size), false);
    return build_splat(&c->l->b, value);
}

static Value *inverted(const Call *c, Value *vector) {
    return value_is_number(vector) ? const_bits(c->l->func, vector->type, ~vector->bits)
                                   : build_with_int(&c->l->b, OP_XOR, vector, -1);
}

static Value *lower_bitwise(const Call *c) {
    Builder *b = &c->l->b;
    Type bits = full_vector_type(type_int(8U << c->size));
    Value *last = build_reinterpret(b, bits, as_vector(c, c->count - 1));
    if (c->count == 1 || c->row->constant == INVERTS_LAST)
        last = inverted(c, last);
    if (c->count > 1)
        last = build_binary(b, c->op, build_reinterpret(b, bits, c->args[0]), last);
    return build_reinterpret(b, ir_type(c->result), last);
}

// Only fast math may fuse what was written as two instructions.
static Value *lower_arithmetic(const Call *c) {
    Lowering *l = c->l;
    Type type = ir_type(c->result);
    Operands operands = {.count = 0};
    if (c->count < (uint32_t)op_table[c->op].arg_count)
        add_operand(c, &operands, const_bits(l->func, type, 0));
    for (uint32_t i = 0; i < c->count; i++)
        add_operand(c, &operands, as_vector(c, c->op == OP_FMA ? (i + 1) % c->count : i));
    Inst *inst = build_op(&l->b, c->op, type, operands.values, operands.count);
    if (c->kind == LANES_FLOAT && (l->float_flags & FLAG_REASSOC))
        inst->flags = l->float_flags;
    return inst_result(inst);
}

static Value *lower_sum(const Call *c) {
    Type type = ir_type(c->result);
    Operands operands = {.count = 0};
    if (type_is_vector(c->args[0]->type))
        add_operand(c, &operands, const_bits(c->l->func, type, 0));
    for (uint32_t i = 0; i < c->count; i++)
        add_operand(c, &operands, c->args[i]);
    add_operand(c, &operands, mask_of(c));
    return scalar_result(c, build_inst(&c->l->b, c->op, operands.values, operands.count,
                                       (Type[]){TYPE_I32, TYPE_I32}, type == TYPE_I64 ? 2 : 1));
}

static Value *lower_creation(const Call *c) {
    Operands words = {.count = 0};
    add_operand(c, &words, c->args[0]);
    add_operand(c, &words, c->args[1]);
    Inst *made = build_op(&c->l->b, OP_VECTOR, full_vector_type(TYPE_I32), words.values, 4);
    return build_reinterpret(&c->l->b, ir_type(c->result), inst_result(made));
}

static Value *lower_long_shift(const Call *c) {
    const Value *count = c->args[1];
    if (!value_is_number(count) || count->bits >= 64)
        return lower_instruction(c, OP_INTRINSIC);
    return build_with_int(&c->l->b, c->op, c->args[0], (int64_t)count->bits);
}

// ---- Memory ----

// The vector as it is in memory, which may be narrower than in a register.
static Type stored_type(const Call *c) {
    return type_like(mask_type(c), ir_type(c->sources[0]->type->base));
}

static Inst *build_access(const Call *c, Op op, Operands operands, uint32_t result_count) {
    Type type = stored_type(c);
    Inst *inst = build_inst(&c->l->b, op, operands.values, operands.count,
                            (Type[MOST_RESULTS]){type, type, type, type}, result_count);
    inst->access.align = (uint8_t)type_bytes(type_element(type));
    return inst;
}

static Value *lower_access(const Call *c) {
    bool stores = c->result->kind == CTYPE_VOID, is_plain = c->op == OP_LOAD || c->op == OP_STORE;
    Operands operands = {{c->args[0]}, 1};
    if (stores)
        add_operand(c, &operands,
                    build_resize(&c->l->b, stored_type(c), c->args[c->count - 1], false));
    if (!is_plain)
        add_operand(c, &operands, c->args[1]);
    if (!is_plain || c->predicate)
        add_operand(c, &operands, mask_of(c));
    Op op = !is_plain || !c->predicate ? c->op : stores ? OP_MASKED_STORE : OP_MASKED_LOAD;
    Inst *inst = build_access(c, op, operands, !stores);
    return stores ? NULL
                  : build_resize(&c->l->b, ir_type(c->result), inst_result(inst),
                                 c->kind == LANES_SIGNED);
}

static Operand lower_interleaved_load(const Call *c) {
    uint32_t count = ctype_size(c->result) / FULL_VECTOR_BYTES;
    Inst *inst = build_access(c, c->op, (Operands){{c->args[0]}, 1}, count);
    Place group = temporary_place(c->l, c->result);
    for (uint32_t i = 0; i < count; i++)
        build_store(&c->l->b, pointer_at(c->l, group.address, i * FULL_VECTOR_BYTES),
                    &inst->results[i], place_access(group));
    return (Operand){group.address, NULL, group.align};
}

static void lower_interleaved_store(const Call *c, Place group) {
    Operands operands = {{c->args[0]}, 1};
    for (uint32_t at = 0; at < ctype_size(c->sources[1]->type); at += FULL_VECTOR_BYTES)
        add_operand(c, &operands,
                    build_load(&c->l->b, stored_type(c), pointer_at(c->l, group.address, at),
                               place_access(group)));
    build_access(c, c->op, operands, 0);
}

// ---- Calls ----

static Value *lower_merged(const Call *c, Value *result) {
    return c->predicate ? choose(c, c->predicate, result, c->inactive ? c->inactive : c->args[0])
                        : result;
}

static Value *lower_meaning(const Call *c) {
    Builder *b = &c->l->b;
    Value *const *args = c->args;
    switch (c->op) {
    case OP_INTRINSIC:
    case OP_INTRINSIC_LOAD:
    case OP_INTRINSIC_STORE: return lower_instruction(c, c->op);
    case OP_NONE: return const_undef(b->func, ir_type(c->result));
    case OP_REINTERPRET: return build_reinterpret(b, ir_type(c->result), args[0]);
    case OP_VECTOR: return lower_creation(c);
    case OP_SPLAT: return c->predicate ? lower_instruction(c, OP_INTRINSIC) : as_vector(c, 0);
    case OP_EXTRACT: return build_get_lane(b, ir_type(c->result), args[0], (unsigned)args[1]->bits);
    case OP_INSERT: return build_set_lane(b, args[1], args[0], (unsigned)args[2]->bits);
    case OP_SELECT: return choose(c, args[2], args[0], args[1]);
    case OP_ACTIVE_MASK: return as_predicate(c, build_convert(b, c->op, mask_type(c), args[0]));
    case OP_MASK_BITS: return build_with_int(b, OP_XOR, args[0], -1);
    case OP_ICMP:
    case OP_FCMP:
        return as_predicate(c, build_compare(b, (Cond)c->row->constant, args[0], as_vector(c, 1)));
    case OP_SHL:
    case OP_ASHR: return lower_long_shift(c);
    case OP_AND:
    case OP_OR:
    case OP_XOR: return lower_merged(c, lower_bitwise(c));
    default:
        if (op_has(c->op, OP_HAS_ACCESS))
            return lower_access(c);
        return op_has(c->op, OP_IS_LANEWISE) ? lower_merged(c, lower_arithmetic(c)) : lower_sum(c);
    }
}

Operand lower_intrinsic(Lowering *l, const Expr *expr) {
    const CCall *source = expr->call;
    const Intrinsic *intrinsic = source->intrinsic;
    bool merges = intrinsic->form == PREDICATION_MERGE;
    LaneKind kind = element_kind(intrinsic->element);
    Call c = {l,
              intrinsic->row,
              (Op)intrinsic->row->ops[kind],
              kind,
              element_log_bytes(intrinsic->element),
              expr->type,
              intrinsic->row->signature + 1,
              source->args + merges,
              .inactive = merges ? lower_scalar(l, source->args[0]) : NULL};
    Operand last = {0};
    for (; c.letters[c.count]; c.count++) {
        last = lower_expr(l, c.sources[c.count]);
        c.args[c.count] = last.value;
    }
    // Where the inactive lanes may hold anything, they may as well be worked out.
    Value *predicate = intrinsic->form ? lower_scalar(l, c.sources[c.count]) : NULL;
    c.predicate = intrinsic->form == PREDICATION_ANY ? NULL : predicate;
    l->b.loc = expr->loc;
    if (c.op == OP_LOAD_INTERLEAVED)
        return lower_interleaved_load(&c);
    if (c.op != OP_STORE_INTERLEAVED)
        return scalar_operand(lower_meaning(&c));
    lower_interleaved_store(&c, plain_place(last.value, last.align));
    return (Operand){0};
}
