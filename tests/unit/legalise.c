// Legalisation keeps a function's meaning, leaves only what selection accepts, and is idempotent.
// Every scalar operation is tried at every width, then random loops of them, on each kind of
// target. Each function also goes through closed form and through text on the way.
//
// A function loads its inputs from a block of memory, and stores its result there.
#include <string.h>

#include "cc/ir/build.h"
#include "cc/ir/close.h"
#include "cc/ir/interpret.h"
#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "cc/ir/verify.h"
#include "cc/ir/verify/types.h"
#include "cc/opt/legalise/legalise.h"
#include "cc/support/diag.h"
#include "cc/support/floats.h"
#include "tests/unit/check.h"

enum { INPUTS = 4, MEMORY_BYTES = 8 * INPUTS + 16, TRIALS = 24, RANDOM_FUNCTIONS = 600 };

typedef struct {
    Context ctx;
    Arena arena, scratch;
    NameTable names;
    Diagnostics diag;
    Unit unit;
    Builder b;
    Value *memory;
    Type input_types[INPUTS];
    uint64_t seed;
    unsigned compared;
} Test;

static uint32_t pick(Test *t, uint32_t limit) {
    t->seed = t->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(t->seed >> 33) % limit;
}

static uint64_t interesting_bits(Test *t, Type type) {
    unsigned width = type_bits(type);
    uint64_t noise = hash_mix(t->seed, pick(t, 1000)), near = (uint64_t)pick(t, 3) - 1;
    if (type_is_float(type) && pick(t, 2))
        return float_to_bits(((double)pick(t, 400) - 100) / 4, width);
    switch (pick(t, 6)) {
    case 0: return near;
    case 1: return ((uint64_t)1 << (width - 1)) + near;
    case 2: return ((uint64_t)1 << pick(t, width)) + near;
    case 3: return pick(t, width);
    default: return noise;
    }
}

static void begin(Test *t) {
    static const AbiValue pointer = {.type = TYPE_PTR};
    static const Signature signature = {.params = &pointer, .param_count = 1};
    arena_reset(&t->arena);
    arena_reset(&t->scratch);
    t->names = (NameTable){.arena = &t->arena};
    t->unit = (Unit){.arena = &t->arena};
    Symbol *symbol = unit_symbol(&t->unit, name_of(&t->names, "f"), SYMBOL_FUNCTION);
    Func *func = func_new(&t->unit, symbol, &signature);
    t->b = builder_at_end(func->entry);
    t->memory = func->entry->params.items[0];
    memset(t->input_types, TYPE_I64, sizeof t->input_types);
}

static MemAccess any_alignment(Test *t) {
    return (MemAccess){.align = (uint8_t)(1 << pick(t, 4))};
}

static Value *input(Test *t, unsigned index, Type type) {
    t->input_types[index] = type == TYPE_I1 ? TYPE_I8 : type;
    Value *address = build_offset(&t->b, t->memory, (int32_t)index * 8);
    Value *value = build_load(&t->b, t->input_types[index], address, any_alignment(t));
    return build_resize(&t->b, type, value, false);
}

// Shapes of which legalisation takes advantage: constants and extensions.
static Value *shaped_input(Test *t, unsigned index, Type type) {
    unsigned shape = pick(t, 5);
    if (shape == 0)
        return const_bits(t->b.func, type, interesting_bits(t, type));
    if (shape > 2 || !type_is_int(type) || type == TYPE_I1)
        return input(t, index, type);
    Type narrower = (Type)(type - 1 - (type > TYPE_I8 && pick(t, 4) == 0));
    return build_resize(&t->b, type, input(t, index, narrower), shape == 1);
}

// An extension shows up upper bits that are wrongly thought to be known.
static void finish(Test *t, Value *result) {
    if (type_is_int(result->type))
        result = build_resize(&t->b, MAX(result->type, TYPE_I32), result, pick(t, 2));
    build_store(&t->b, build_offset(&t->b, t->memory, 8 * INPUTS), result, any_alignment(t));
    build_op(&t->b, OP_RETURN, TYPE_VOID, NULL, 0);
}

static bool is_legal_on_words(const Target *target, Op op) {
    static const char always[] = " add sub mul sdiv udiv srem urem and or xor shl lshr ashr rotr "
                                 "clz ctz bswap bitrev smin smax umin umax abs ";
    char word[32];
    snprintf(word, sizeof word, " %s ", op_table[op].text);
    return strstr(always, word) ||
           (target->dsp && strstr(" sadd_sat ssub_sat smulh srmulh ", word));
}

static void expect_legal(const Target *target, const Inst *inst) {
    Op op = inst->op;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Type type = inst_arg(inst, i)->type;
        EXPECT(type != TYPE_I64 && (!type_is_float(type) || type_bits(type) <= target->float_bits));
        if (type == TYPE_I8 || type == TYPE_I16)
            EXPECT(op == OP_ZEXT || op == OP_SEXT || op == OP_STORE || op == OP_BITCAST);
        if (type == TYPE_I1)
            EXPECT(op == OP_ZEXT || op == OP_SEXT || op == OP_AND || op == OP_OR || op == OP_XOR ||
                   op == OP_SELECT || op == OP_FREEZE || op == OP_BRANCH);
    }
    Type type = inst->result_count > 0 ? inst_result(inst)->type : TYPE_VOID;
    if (type == TYPE_I8 || type == TYPE_I16)
        EXPECT(op == OP_LOAD || op == OP_TRUNC || op == OP_BITCAST);
    if (op_table[op].shape == SHAPE_INT)
        EXPECT(is_legal_on_words(target, op));
    if (op == OP_PAIR_SHL || op == OP_PAIR_LSHR || op == OP_PAIR_ASHR)
        EXPECT(target->long_shifts);
    if (op == OP_LOAD && (type_is_float(type) || !target->unaligned_access))
        EXPECT(inst->access.align >= MIN(type_bytes(type), 4));
}

// False if the function has undefined behaviour or stores poison.
static bool run(const Func *func, uint8_t *bytes) {
    Interpreter *in = interpreter_new(func->unit, NULL, 100000);
    RunValue address = {.lanes = {interpreter_allocate(in, bytes, MEMORY_BYTES)}}, same;
    bool is_defined = interpreter_call(in, func, &address, NULL).status == RUN_RETURNED;
    const Symbol *check = func->unit->symbols.items[1];
    is_defined &= interpreter_call(in, check->body, &address, &same).status == RUN_RETURNED;
    memcpy(bytes, interpreter_memory(in, (uint32_t)address.lanes[0], MEMORY_BYTES), MEMORY_BYTES);
    interpreter_free(in);
    return is_defined && !same.poison;
}

// Adds a second function, which gives poison if the result in memory holds any.
static Func *parse_copy(Test *t, Unit *unit, const Buffer *text) {
    static const char check[] = "func @check(%p: ptr) -> i64 {\n %q = ptr_add %p, 32\n"
                                " %r: i64 = load %q\n return %r\n}\n";
    *unit = (Unit){.arena = &t->arena};
    EXPECT(ir_parse(&t->ctx, unit, arena_printf(&t->arena, "%s%s", text->data, check), 0));
    Buffer again = {0};
    ir_print_func(&again, unit->symbols.items[0]->body);
    EXPECT(strcmp(text->data, again.data) == 0);
    buffer_free(&again);
    return unit->symbols.items[0]->body;
}

static void compare_runs(Test *t, const Func *before, const Func *after) {
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        uint8_t expected[MEMORY_BYTES] = {0}, actual[MEMORY_BYTES];
        for (unsigned i = 0; i < INPUTS; i++) {
            uint64_t bits = interesting_bits(t, t->input_types[i]);
            for (unsigned j = 0; j < 8; j++)
                expected[i * 8 + j] = (uint8_t)(bits >> 8 * j);
        }
        memcpy(actual, expected, sizeof actual);
        if (!run(before, expected))
            continue;
        bool agree = run(after, actual) && memcmp(expected, actual, sizeof actual) == 0;
        if (!agree) {
            ir_dump(before);
            ir_dump(after);
        }
        EXPECT(agree);
        t->compared++;
    }
}

static void check_function(Test *t) {
    Buffer text = {0};
    Unit units[2];
    ir_print_func(&text, t->b.func);
    Func *before = parse_copy(t, &units[0], &text), *func = t->b.func;
    if (pick(t, 2))
        ir_close_func(func, &t->scratch);
    legalise_pass.run(&t->ctx, func);
    ir_verify_func(func, &t->scratch);
    uint32_t inst_count = func->inst_count;
    legalise_pass.run(&t->ctx, func);
    EXPECT(func->inst_count == inst_count);
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            expect_legal(t->ctx.target, inst);
    ir_prune_params(func, &t->scratch);
    buffer_truncate(&text, 0);
    ir_print_func(&text, func);
    compare_runs(t, before, parse_copy(t, &units[1], &text));
    for (unsigned i = 0; i < 4; i++)
        func_free(units[i / 2].symbols.items[i % 2]->body);
    func_free(func);
    buffer_free(&text);
}

static void check_operation(Test *t, Op op, Cond cond, Type from, Type to) {
    begin(t);
    Value *args[3];
    uint32_t count = (uint32_t)op_table[op].arg_count;
    for (uint32_t i = 0; i < count; i++)
        args[i] = shaped_input(t, i, op == OP_SELECT && i == 0 ? TYPE_I1 : from);
    Inst *inst = build_op(&t->b, op, to, args, count);
    inst->cond = cond;
    if (ir_typing_fault(inst)) {
        func_free(t->b.func);
        return;
    }
    finish(t, inst_result(inst));
    check_function(t);
}

static void check_every_operation(Test *t) {
    for (Op op = 0; op < OP_COUNT; op++) {
        bool compares = op == OP_ICMP || op == OP_FCMP;
        for (Type from = TYPE_I1; op_has(op, OP_IS_LANEWISE) && from <= TYPE_F64; from++) {
            for (Cond cond = 0; compares && cond < COND_LIMIT; cond++)
                for (int i = 0; cond_text(cond) && i < 4; i++)
                    check_operation(t, op, cond, from, TYPE_I1);
            for (Type to = TYPE_I1; !compares && to <= TYPE_F64; to++)
                for (int i = 0; i < (to == TYPE_I64 ? 12 : 4); i++)
                    check_operation(t, op, COND_EQ, from, to);
        }
    }
}

static Value *random_step(Test *t, Value *const *values, Type type) {
    static const Op ops[] = {OP_ADD,  OP_ADD,  OP_SUB,  OP_MUL,      OP_MUL,
                             OP_AND,  OP_OR,   OP_XOR,  OP_SMIN,     OP_SMAX,
                             OP_UMIN, OP_LSHR, OP_ASHR, OP_SADD_SAT, OP_SHL};
    Value *x = build_resize(&t->b, type, values[pick(t, INPUTS)], pick(t, 2));
    Value *y = build_resize(&t->b, type, values[pick(t, INPUTS)], pick(t, 2));
    Op op = ops[pick(t, COUNT_OF(ops))];
    if (op == OP_SHL || op == OP_LSHR || op == OP_ASHR)
        return build_with_int(&t->b, op, x, pick(t, type_bits(type)));
    if (pick(t, 4) == 0)
        y = const_bits(t->b.func, type, interesting_bits(t, type));
    if (pick(t, 6) == 0)
        return build_select(&t->b, build_compare(&t->b, pick(t, 2) ? COND_SLT : COND_UGE, x, y), x,
                            y);
    return build_binary(&t->b, op, op == OP_ADD ? build_binary(&t->b, OP_MUL, x, y) : x, y);
}

static void random_steps(Test *t, Value **values) {
    for (unsigned steps = pick(t, 5); steps > 0; steps--) {
        unsigned i = pick(t, INPUTS);
        values[i] = random_step(t, values, values[i]->type);
    }
}

static void pass_values(Edge *edge, Value *const *values) {
    for (unsigned i = 0; i < INPUTS; i++)
        edge_add_arg(edge, values[i]);
}

// A loop of three turns, with a switch that may leave it early.
static void check_random_function(Test *t) {
    begin(t);
    Func *func = t->b.func;
    Block *header = block_new(func, NULL), *latch = block_new(func, NULL);
    Block *early = block_new(func, NULL), *done = block_new(func, NULL);
    Value *values[INPUTS];
    for (unsigned i = 0; i < INPUTS; i++)
        values[i] = shaped_input(t, i, (Type)(TYPE_I8 + pick(t, 4)));
    Edge *edge = build_jump(&t->b, header);
    pass_values(edge, values);
    edge_add_arg(edge, const_int(func, TYPE_I8, 3));
    for (unsigned i = 0; i < INPUTS; i++)
        values[i] = block_add_param(header, values[i]->type);
    Value *counter = block_add_param(header, TYPE_I8);
    t->b = builder_at_end(header);
    random_steps(t, values);
    Value *shared = values[1], *selector = values[2];
    build_switch(&t->b, selector, latch);
    edge_new(header, early)->case_value = 1;
    edge_new(header, early)->case_value = low_bits(type_bits(selector->type) - pick(t, 2));
    t->b = builder_at_end(early);
    build_jump(&t->b, done);
    t->b = builder_at_end(latch);
    random_steps(t, values);
    counter = build_with_int(&t->b, OP_SUB, counter, 1);
    build_branch(&t->b, build_compare(&t->b, COND_NE, counter, const_int(func, TYPE_I8, 0)), header,
                 done);
    pass_values(latch->succs.items[0], values);
    edge_add_arg(latch->succs.items[0], counter);
    Value *result = block_add_param(done, values[0]->type);
    edge_add_arg(latch->succs.items[1], values[0]);
    edge_add_arg(early->succs.items[0], const_int(func, result->type, 7));
    t->b = builder_at_end(done);
    finish(t, build_binary(&t->b, OP_XOR, result, build_resize(&t->b, result->type, shared, true)));
    EXPECT(ir_close_exits((Block *[]){header, latch}, 2, &t->scratch));
    FOR_USES(use, shared)
        EXPECT(use->user->block == header || use->user->block == latch);
    check_function(t);
}

static void check_block_operation(Test *t, Op op, uint32_t size) {
    begin(t);
    MemAccess access = any_alignment(t);
    Value *source = op == OP_MEMSET ? input(t, 0, TYPE_I32) : t->memory;
    Value *to = build_offset(&t->b, t->memory, op == OP_MEMMOVE ? access.align : 24);
    BUILD(&t->b, op, TYPE_VOID, to, source, const_bits(t->b.func, TYPE_I32, size))->access = access;
    build_op(&t->b, OP_RETURN, TYPE_VOID, NULL, 0);
    check_function(t);
}

int main(void) {
    static const Target targets[] = {
        {.float_bits = 0},
        {.float_bits = 32, .hard_float_abi = true, .dsp = true, .unaligned_access = true},
        {.float_bits = 64, .dsp = true, .long_shifts = true, .unaligned_access = true},
    };
    Test t = {.seed = 1};
    diag_init(&t.diag, NULL);
    t.ctx = (Context){.diag = &t.diag, .names = &t.names, .arena = &t.arena, .scratch = &t.scratch};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        t.ctx.target = &targets[i];
        t.ctx.options.level = i == 1 ? LEVEL_OS : LEVEL_O2;
        check_every_operation(&t);
        for (unsigned j = 0; j < RANDOM_FUNCTIONS; j++)
            check_random_function(&t);
        for (uint32_t size = 0; size <= 24; size++)
            for (unsigned j = 0; j < 3; j++)
                check_block_operation(&t, (Op[]){OP_MEMCPY, OP_MEMMOVE, OP_MEMSET}[j], size);
    }
    EXPECT(t.compared > 100000);
    arena_free(&t.arena);
    arena_free(&t.scratch);
    return 0;
}
