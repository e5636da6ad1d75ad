// Splits every i64 into two words. Definitions are visited before their uses, and each records its
// words in a table; an instruction is removed as soon as its replacement is built.
#include "cc/ir/debug_point.h"
#include "cc/opt/legalise/pair.h"

enum { WORD_BYTES = 4 };

typedef struct {
    Pair pair;
    bool has_one_use;
} Split;

typedef struct {
    Legaliser *l;
    Arena *scratch;
    Split *splits;        // by value id
    uint32_t *old_counts; // by block id: how many parameters are to go, from the front
} Splitter;

// A value without words is `undef`, or is used in unreachable code.
static Pair words_of(const Splitter *s, const Value *value) {
    Func *func = s->l->func;
    if (value_is_number(value)) {
        Value *low = const_bits(func, TYPE_I32, value->bits);
        return (Pair){low, const_bits(func, TYPE_I32, value->bits >> 32)};
    }
    if (value_is_constant(value) || !s->splits[value->id].pair.low)
        return (Pair){const_undef(func, TYPE_I32), const_undef(func, TYPE_I32)};
    return s->splits[value->id].pair;
}

static void record(Splitter *s, const Value *value, Pair pair) {
    watch_split(s->l->func, value, pair.low, pair.high);
    s->splits[value->id] = (Split){pair, value_has_one_use(value)};
}

static void push_words(Splitter *s, ValueVec *words, Value *value) {
    Pair pair = value->type == TYPE_I64 ? words_of(s, value) : (Pair){value, NULL};
    vec_push(s->scratch, words, pair.low);
    if (pair.high)
        vec_push(s->scratch, words, pair.high);
}

// All the parameters are made anew, so that they keep their order.
static void split_params(Splitter *s, Block *block) {
    uint32_t count = block->params.count;
    for (uint32_t i = 0; i < count; i++)
        if (block->params.items[i]->type == TYPE_I64)
            s->old_counts[block->id] = count;
    for (uint32_t i = 0; i < s->old_counts[block->id]; i++) {
        Value *old = block->params.items[i];
        Value *fresh = block_add_param(block, old->type == TYPE_I64 ? TYPE_I32 : old->type);
        if (old->type == TYPE_I64)
            record(s, old, (Pair){fresh, block_add_param(block, TYPE_I32)});
        else
            value_replace_uses(old, fresh);
    }
}

static void split_incoming_args(Splitter *s, Block *block) {
    uint32_t count = s->old_counts[block->id];
    if (count == 0)
        return;
    ValueVec words = {0};
    for (uint32_t i = 0; i < block->preds.count; i++) {
        Edge *edge = block->preds.items[i];
        words.count = 0;
        for (uint32_t j = 0; j < count; j++)
            push_words(s, &words, edge_arg(edge, j));
        for (uint32_t j = 0; j < words.count; j++)
            edge_add_arg(edge, words.items[j]);
    }
    bool *dead = NEW_ARRAY(s->scratch, bool, block->params.count);
    for (uint32_t i = 0; i < count; i++)
        dead[i] = true;
    block_remove_params(block, dead);
}

// Each i64 operand becomes two, the second of which is marked as continuing the first.
static const Assembly *split_assembly(Splitter *s, const Inst *inst) {
    Arena *arena = s->l->func->unit->arena;
    const Assembly *old = inst->assembly;
    AsmOperand *operands = NEW_ARRAY(arena, AsmOperand, old->operand_count * 2);
    int8_t *new_index = NEW_ARRAY(s->scratch, int8_t, old->operand_count);
    uint32_t count = 0;
    for (uint32_t i = 0, arg = 0, result = 0; i < old->operand_count; i++) {
        AsmOperand operand = old->operands[i];
        const Value *value =
            operand.role == ASM_OUTPUT ? &inst->results[result++] : inst_arg(inst, arg++);
        new_index[i] = (int8_t)count;
        operands[count++] = operand;
        operand.continues = true;
        if (value->type == TYPE_I64)
            operands[count++] = operand;
    }
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].role == ASM_INPUT && operands[i].tied_to >= 0)
            operands[i].tied_to = (int8_t)(new_index[operands[i].tied_to] + operands[i].continues);
    Assembly *assembly = arena_copy(arena, old, sizeof *old);
    assembly->operands = operands;
    assembly->operand_count = count;
    return assembly;
}

// A call, a return or assembly: the words take their value's place in the lists.
static void split_lists(Splitter *s, Inst *inst) {
    ValueVec args = {0};
    VEC(Type) types = {0};
    for (uint32_t i = 0; i < inst->arg_count; i++)
        push_words(s, &args, inst_arg(inst, i));
    for (uint32_t i = 0; i < inst->result_count; i++) {
        Type type = inst->results[i].type;
        for (int words = type == TYPE_I64 ? 2 : 1; words > 0; words--)
            vec_push(s->scratch, &types, type == TYPE_I64 ? TYPE_I32 : type);
    }
    Inst *fresh = build_inst(&s->l->b, inst->op, args.items, args.count, types.items, types.count);
    fresh->flags = inst->flags;
    if (inst->op == OP_CALL)
        fresh->signature = signature_retyped(s->l, inst->signature, TYPE_I64, TYPE_I32);
    else if (inst->op == OP_ASM)
        fresh->assembly = split_assembly(s, inst);
    Value *next = fresh->results;
    for (uint32_t i = 0; i < inst->result_count; i++, next++) {
        if (inst->results[i].type == TYPE_I64) {
            record(s, &inst->results[i], (Pair){next, next + 1});
            next++;
        } else {
            value_replace_uses(&inst->results[i], next);
        }
    }
}

// If every case is the extension of its low word, gives that word, or one that is no case when the
// selector is no such extension.
static Value *select_by_low_word(Splitter *s, Pair selector, EdgeVec edges, bool is_signed) {
    Map taken = {0};
    for (uint32_t i = 1; i < edges.count; i++) {
        uint64_t value = edges.items[i]->case_value;
        if (value != (is_signed ? (uint64_t)sign_extend(value, 32) : (uint32_t)value))
            return NULL;
        map_slot(s->scratch, &taken, (uint32_t)value);
    }
    uint32_t spare = 0;
    while (map_find(&taken, spare))
        spare++;
    for (uint32_t i = 1; i < edges.count; i++)
        edges.items[i]->case_value &= UINT32_MAX;
    Value *expected = pair_extend(s->l, selector.low, is_signed).high;
    if (expected == selector.high)
        return selector.low;
    Value *fits = emit_compare(s->l, COND_EQ, selector.high, expected);
    return emit_select(s->l, fits, selector.low, const_bits(s->l->func, TYPE_I32, spare));
}

// Gives the number of the edge to take.
static Value *select_by_comparing(Splitter *s, Pair selector, EdgeVec edges) {
    Legaliser *l = s->l;
    Value *chosen = const_bits(l->func, TYPE_I32, 0);
    for (uint32_t i = 1; i < edges.count; i++) {
        Pair value = words_of(s, const_bits(l->func, TYPE_I64, edges.items[i]->case_value));
        Value *matches = pair_compare(l, COND_EQ, selector, value);
        chosen = emit_select(l, matches, const_bits(l->func, TYPE_I32, i), chosen);
        edges.items[i]->case_value = i;
    }
    return chosen;
}

static void split_switch(Splitter *s, Inst *inst) {
    Pair selector = words_of(s, inst_arg(inst, 0));
    EdgeVec edges = inst->block->succs;
    Value *word = select_by_low_word(s, selector, edges, false);
    word = word ? word : select_by_low_word(s, selector, edges, true);
    inst_set_arg(inst, 0, word ? word : select_by_comparing(s, selector, edges));
}

static Pair split_arithmetic(Splitter *s, const Inst *inst) {
    const Value *args[] = {inst_arg(inst, 0), inst_arg(inst, inst->arg_count - 1)};
    for (unsigned i = 0; inst->op == OP_ADD && i < 2; i++) {
        Pair sum = words_of(s, args[!i]);
        if (!value_is_constant(args[i]) && s->splits[args[i]->id].has_one_use &&
            pair_accumulate(s->l, words_of(s, args[i]), &sum))
            return sum;
    }
    Pair x = words_of(s, args[0]);
    return pair_operate(s->l, inst->op, x, words_of(s, args[1]));
}

static Pair split_definition(Splitter *s, const Inst *inst) {
    Legaliser *l = s->l;
    Value *x = inst_arg(inst, 0);
    Pair pair;
    switch (inst->op) {
    case OP_ZEXT:
    case OP_SEXT:
        x = emit_resize(l, TYPE_I32, x, inst->op == OP_SEXT);
        return pair_extend(l, x, inst->op == OP_SEXT);
    case OP_BITCAST: {
        Inst *words = build_inst(&l->b, OP_F64_TO_PAIR, &x, 1, (Type[]){TYPE_I32, TYPE_I32}, 2);
        return (Pair){&words->results[0], &words->results[1]};
    }
    case OP_LOAD:
        pair.low = build_load(&l->b, TYPE_I32, x, inst->access);
        pair.high = build_load(&l->b, TYPE_I32, build_offset(&l->b, x, WORD_BYTES),
                               access_at(inst->access, WORD_BYTES));
        return pair;
    case OP_SELECT:
        pair = words_of(s, inst_arg(inst, 1));
        return pair_select(l, x, pair, words_of(s, inst_arg(inst, 2)));
    case OP_FREEZE:
        pair = words_of(s, x);
        pair.low = build_unary(&l->b, OP_FREEZE, pair.low);
        pair.high = build_unary(&l->b, OP_FREEZE, pair.high);
        return pair;
    default: return split_arithmetic(s, inst);
    }
}

// The instruction takes an i64 and gives none.
static void split_use(Splitter *s, Inst *inst) {
    Legaliser *l = s->l;
    Pair x = words_of(s, inst_arg(inst, inst->op == OP_STORE));
    if (inst->op == OP_STORE) {
        Value *address = inst_arg(inst, 0);
        build_store(&l->b, address, x.low, inst->access);
        build_store(&l->b, build_offset(&l->b, address, WORD_BYTES), x.high,
                    access_at(inst->access, WORD_BYTES));
        return;
    }
    Value *old = inst_result(inst), *fresh;
    if (inst->op == OP_ICMP)
        fresh = pair_compare(l, inst->cond, x, words_of(s, inst_arg(inst, 1)));
    else if (inst->op == OP_TRUNC)
        fresh = emit_resize(l, old->type, x.low, false);
    else
        fresh = inst_result(BUILD(&l->b, OP_PAIR_TO_F64, TYPE_F64, x.low, x.high));
    value_replace_uses(old, fresh);
}

static bool has_wide_value(const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (inst_arg(inst, i)->type == TYPE_I64)
            return true;
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (inst->results[i].type == TYPE_I64)
            return true;
    return false;
}

static void split_inst(Splitter *s, Inst *inst) {
    s->l->b = builder_before(inst);
    if (inst->op == OP_SWITCH) {
        split_switch(s, inst);
        return;
    }
    if (op_table[inst->op].arg_count == ANY_COUNT && inst->op != OP_VECTOR)
        split_lists(s, inst);
    else if (inst_has_vectors(inst))
        internal_error("vector legalisation has left an i64 in '%s'", op_table[inst->op].text);
    else if (inst->result_count > 0 && inst_result(inst)->type == TYPE_I64)
        record(s, inst_result(inst), split_definition(s, inst));
    else
        split_use(s, inst);
    inst_remove(inst);
}

void legalise_wide(Legaliser *l) {
    Arena *scratch = l->ctx->scratch;
    Splitter s = {l, scratch, NEW_ARRAY(scratch, Split, l->func->value_count),
                  NEW_ARRAY(scratch, uint32_t, l->func->block_count)};
    l->func->signature = signature_retyped(l, l->func->signature, TYPE_I64, TYPE_I32);
    FOR_BLOCKS(block, l->func)
        split_params(&s, block);
    for (uint32_t i = 0; i < l->order.count; i++)
        FOR_INSTS(inst, l->order.items[i])
            if (has_wide_value(inst))
                split_inst(&s, inst);
    FOR_BLOCKS(block, l->func)
        split_incoming_args(&s, block);
}
