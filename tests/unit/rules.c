// Every rewrite rule fires on some instance of its pattern, and whenever it fires the new value
// equals the old one, unless that was poison. Instances have random types, flags and constants, and
// inputs with narrowed ranges. Inputs of 16 bits in all are tried exhaustively, and wider ones by
// sampling.
#include <stdio.h>

#include "cc/ir/eval.h"
#include "cc/opt/fold.h"
#include "cc/support/floats.h"
#include "tests/unit/check.h"

enum {
    MAX_TRIES = 400000,
    WANTED_FIRINGS = 60,
    SAMPLES = 120,
    EXHAUSTIVE_RUNS = 2,
    MAX_VALUES = 256
};

static const RuleSet *const rule_sets[] = {&simplify_rules};

typedef struct {
    uint64_t random;
    Context ctx;
    Unit unit;
    Func *func;
    Builder b;
    RuleMatch match;
    const PatternNode *next;
    Type favourite; // most instances use one integer type throughout
    struct {
        const PatternNode *node;
        Use *use;
    } computed[MAX_RULE_NAMES];
    unsigned computed_count;
    Value *inputs[MAX_RULE_NAMES];
    unsigned input_count;
    uint64_t last_number;
} Trial;

static uint64_t next_random(Trial *t) {
    t->random ^= t->random << 13;
    t->random ^= t->random >> 7;
    t->random ^= t->random << 17;
    return t->random;
}

static unsigned pick(Trial *t, unsigned count) {
    return (unsigned)(next_random(t) >> 33) % count;
}

// Favours the numbers at which rules go wrong, and neighbours of the last one.
static uint64_t pick_number(Trial *t, Type type) {
    unsigned width = type_bits(type);
    if (type_is_float(type) && pick(t, 4) > 0) {
        static const double usual[] = {0.0, -0.0, 1, -1, 2, 0.5, 3, 0.1, -7.25, 1e30, 1e-30, 65504};
        return float_to_bits(usual[pick(t, COUNT_OF(usual))], width);
    }
    uint64_t power =
        (uint64_t)1 << (pick(t, 2) ? pick(t, width) : ((8U << pick(t, 4)) - pick(t, 2)) % width);
    const uint64_t choices[] = {pick(t, 3),     pick(t, width + 1), power,
                                power - 1,      0 - power,          ~power,
                                t->last_number, t->last_number + 1, t->last_number - 1,
                                next_random(t), UINT64_MAX,         width - 8};
    t->last_number = choices[pick(t, COUNT_OF(choices))] & low_bits(width);
    return t->last_number;
}

static Type pick_type(Trial *t) {
    static const Type types[] = {TYPE_I1,  TYPE_I8,  TYPE_I16, TYPE_I32, TYPE_I32,
                                 TYPE_I64, TYPE_F16, TYPE_F32, TYPE_F64, TYPE_PTR};
    return pick(t, 3) ? t->favourite : types[pick(t, COUNT_OF(types))];
}

static Type pick_other_type(Trial *t, bool is_float) {
    return (Type)(is_float ? TYPE_F16 + pick(t, 3) : TYPE_I1 + pick(t, 5));
}

static Value *new_input(Trial *t, Type type) {
    return t->inputs[t->input_count++] = block_add_param(t->b.block, type);
}

// A value of which more or less is known.
static Value *make_value(Trial *t, Type type) {
    unsigned way = pick(t, 10), width = type_bits(type);
    if (way == 0)
        return const_bits(t->func, type, pick_number(t, type));
    if (way <= 2 && type > TYPE_F16 && type_is_float(type))
        return build_convert(&t->b, OP_FPEXT, type, new_input(t, (Type)(type - 1)));
    if (way == 1 && type == TYPE_I1) {
        Value *x = new_input(t, t->favourite);
        Value *test = build_compare(&t->b, COND_SGT, x,
                                    const_bits(t->func, x->type, pick_number(t, x->type)));
        return test;
    }
    if (way > 5 || !type_is_int(type) || type == TYPE_I1)
        return new_input(t, type);
    if (way <= 2)
        return build_convert(&t->b, way == 1 ? OP_SEXT : OP_ZEXT, type,
                             new_input(t, (Type)(TYPE_I1 + pick(t, type - TYPE_I1))));
    Value *x = new_input(t, type);
    if (way == 3)
        return build_binary(&t->b, OP_AND, x, const_bits(t->func, type, pick_number(t, type)));
    return build_with_int(&t->b, way == 4 ? OP_ASHR : OP_LSHR, x, pick(t, width));
}

// The type of a conversion's operand; void if there is none that suits the result.
static Type source_type(Trial *t, Op op, Type type) {
    bool is_int = type_is_int(type), is_float = type_is_float(type);
    Type other = pick(t, 2) ? t->favourite : pick_other_type(t, false),
         real = pick_other_type(t, true);
    switch (op) {
    case OP_ZEXT:
    case OP_SEXT: return is_int && other < type ? other : TYPE_VOID;
    case OP_FPEXT: return is_float && real < type ? real : TYPE_VOID;
    case OP_FPTRUNC: return is_float && real > type ? real : TYPE_VOID;
    case OP_SITOFP:
    case OP_UITOFP: return is_float ? other : TYPE_VOID;
    case OP_FPTOSI:
    case OP_FPTOUI: return is_int && type != TYPE_I1 ? real : TYPE_VOID;
    case OP_PTRTOINT: return type == TYPE_I32 ? TYPE_PTR : TYPE_VOID;
    case OP_INTTOPTR: return type == TYPE_PTR ? TYPE_I32 : TYPE_VOID;
    case OP_BITCAST:
        if (type_bits(type) < 16 || type == TYPE_PTR)
            return TYPE_VOID;
        return is_int ? type_float(type_bits(type)) : type_int(type_bits(type));
    default: return is_int && other > type ? other : TYPE_VOID;
    }
}

static Type operand_type(Trial *t, Op op, Type type) {
    switch (op_table[op].shape) {
    case SHAPE_INT: return type_is_int(type) ? type : TYPE_VOID;
    case SHAPE_FLOAT: return type_is_float(type) ? type : TYPE_VOID;
    case SHAPE_WIDEN: return type_is_int(type) && type > TYPE_I8 ? (Type)(type - 1) : TYPE_VOID;
    case SHAPE_CONVERT: return source_type(t, op, type);
    default: break;
    }
    if (op == OP_ICMP || op == OP_FCMP) {
        Type compared = op == OP_FCMP ? pick_other_type(t, true) : pick_type(t);
        return type == TYPE_I1 && type_is_float(compared) == (op == OP_FCMP) ? compared : TYPE_VOID;
    }
    return op != OP_PTR_ADD || type == TYPE_PTR ? type : TYPE_VOID;
}

static Cond pick_cond(Trial *t, const PatternNode *node) {
    Cond cond = node->cond_name ? t->match.conds[node->cond_name] : (Cond)node->cond;
    while (!cond_text(cond) || !(cond & COND_IS_FLOAT) != (node->op == OP_ICMP))
        cond = (Cond)pick(t, COND_LIMIT);
    t->match.conds[node->cond_name] = cond;
    return cond;
}

static unsigned pick_flags(Trial *t, Op op) {
    if (op == OP_ADD || op == OP_SUB || op == OP_MUL || op == OP_SHL)
        return pick(t, 2) ? pick(t, 4) * FLAG_NSW : 0;
    if (op == OP_LSHR || op == OP_ASHR || op == OP_SDIV || op == OP_UDIV)
        return pick(t, 4) ? 0 : FLAG_EXACT;
    return 0;
}

static Value *instantiate(Trial *t, Type type);

static Value *instantiate_op(Trial *t, const PatternNode *node, Type type) {
    Op op = node->op;
    Type from = operand_type(t, op, type);
    Value *args[3] = {0};
    const PatternNode *nodes[3] = {0};
    uint32_t count = (uint32_t)op_table[op].arg_count;
    for (uint32_t i = 0; i < count; i++) {
        Type wanted = op == OP_SELECT && i == 0    ? TYPE_I1
                      : op == OP_PTR_ADD && i == 1 ? TYPE_I32
                                                   : from;
        nodes[i] = t->next;
        args[i] = from ? instantiate(t, wanted) : NULL;
        if (!args[i] || args[i]->type != wanted)
            return NULL;
    }
    Inst *inst = build_op(&t->b, op, type, args, count);
    inst->flags = (uint16_t)(node->flags | pick_flags(t, op));
    if (op == OP_ICMP || op == OP_FCMP)
        inst->cond = pick_cond(t, node);
    if (op == OP_ICMP && from == TYPE_PTR && cond_is_signed(inst->cond))
        return NULL;
    if (node->flags & FLAG_FINITE)
        inst->flags |= FLAG_NO_SIGNED_ZEROS;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i]->kind == PATTERN_COMPUTED) {
            t->computed[t->computed_count].node = nodes[i];
            t->computed[t->computed_count++].use = &inst->args[i];
        }
    }
    return inst_result(inst);
}

static Value *instantiate(Trial *t, Type type) {
    const PatternNode *node = t->next++;
    Value *value = node->name ? t->match.values[node->name] : NULL;
    if (node->kind == PATTERN_OP) {
        Value *made = instantiate_op(t, node, type);
        value = value && made ? value : made;
    } else if (!value && node->kind == PATTERN_VALUE) {
        value = make_value(t, type);
    } else if (!value) {
        bool is_literal = node->kind == PATTERN_LITERAL;
        value =
            const_bits(t->func, type, is_literal ? (uint64_t)node->literal : pick_number(t, type));
    }
    t->match.values[node->name] = value;
    return value;
}

static Inst *make_instance(Trial *t, const RuleInfo *rule) {
    static const Signature no_params = {0};
    if (t->func)
        func_free(t->func);
    arena_reset(t->unit.arena);
    t->func = func_new(&t->unit, NEW(t->unit.arena, Symbol), &no_params);
    t->b = (Builder){t->func, block_new(t->func, NULL), NULL, 0};
    t->match = (RuleMatch){0};
    t->next = rule->pattern;
    t->computed_count = t->input_count = 0;
    t->favourite = pick(t, 3) ? (Type)(TYPE_I8 + pick(t, 4)) : TYPE_I8;
    bool compares = rule->pattern->op == OP_ICMP || rule->pattern->op == OP_FCMP;
    Value *root = instantiate(t, compares ? TYPE_I1 : pick_type(t));
    if (!root)
        return NULL;
    t->match.width = type_bits(compares ? inst_arg(root->inst, 0)->type : root->type);
    for (unsigned i = 0; i < t->computed_count; i++) {
        Use *use = t->computed[i].use;
        use_set(use,
                const_bits(t->func, use->value->type, t->computed[i].node->compute(&t->match)));
    }
    return root->inst;
}

typedef struct {
    uint64_t bits;
    EvalStatus status;
} Outcome;

static Outcome outcome_of(const Outcome *outcomes, const Value *value) {
    return value_is_number(value) ? (Outcome){value->bits, EVAL_OK} : outcomes[value->id];
}

static Outcome run_inst(const Outcome *outcomes, const Inst *inst) {
    uint64_t args[3];
    Outcome result = {0, EVAL_OK};
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Outcome arg = outcome_of(outcomes, inst_arg(inst, i));
        args[i] = arg.bits;
        bool is_passed_over = inst->op == OP_SELECT && i == (args[0] ? 2U : 1U);
        if (arg.status == EVAL_UNDEFINED || (!is_passed_over && inst->op != OP_FREEZE))
            result.status = MAX(result.status, arg.status);
    }
    EvalStatus own = EVAL_OK;
    if (inst->op == OP_PTR_ADD)
        result.bits = (uint32_t)(args[0] + args[1]);
    else
        own = eval_lane(eval_op_of(inst), args, &result.bits);
    result.status = MAX(result.status, own);
    return result;
}

static bool is_nan(uint64_t bits, Type type) {
    return type_is_float(type) && eval_compare(COND_FUNO, type_bits(type), bits, bits);
}

static bool agrees(const Trial *t, Outcome *outcomes, const Value *old, const Value *fresh) {
    for (const Inst *inst = t->b.block->first; inst; inst = inst->next)
        outcomes[inst_result(inst)->id] = run_inst(outcomes, inst);
    Outcome before = outcome_of(outcomes, old), after = outcome_of(outcomes, fresh);
    return before.status != EVAL_OK ||
           (after.status == EVAL_OK &&
            (after.bits == before.bits ||
             (is_nan(before.bits, old->type) && is_nan(after.bits, old->type))));
}

static bool is_inexact(const Trial *t) {
    for (const Inst *inst = t->b.block->first; inst; inst = inst->next)
        if (inst->flags & FLAGS_FAST_MATH)
            return true;
    return false;
}

static void report(const Trial *t, const Outcome *outcomes, const Value *fresh) {
    for (unsigned i = 0; i < t->input_count; i++)
        printf("  v%u = %#llx\n", (unsigned)t->inputs[i]->id,
               (unsigned long long)outcomes[t->inputs[i]->id].bits);
    for (const Inst *inst = t->b.block->first; inst; inst = inst->next) {
        printf("  v%u = %s.%u flags %u", (unsigned)inst_result(inst)->id, op_table[inst->op].text,
               type_bits(inst_result(inst)->type), inst->flags);
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            const Value *arg = inst_arg(inst, i);
            printf(value_is_number(arg) ? " %#llx" : " v%llu",
                   value_is_number(arg) ? (unsigned long long)arg->bits : arg->id);
        }
        puts(inst_result(inst) == fresh ? " (the new value)" : "");
    }
}

static bool is_equivalent(Trial *t, const Value *old, const Value *fresh,
                          unsigned *exhaustive_runs) {
    Outcome outcomes[MAX_VALUES];
    unsigned input_bits = 0;
    for (unsigned i = 0; i < t->input_count; i++)
        input_bits += type_bits(t->inputs[i]->type);
    bool is_exhaustive =
        input_bits <= 9 || (input_bits <= 16 && (*exhaustive_runs)++ < EXHAUSTIVE_RUNS);
    for (uint32_t run = 0; run < (is_exhaustive ? 1U << input_bits : SAMPLES); run++) {
        uint64_t digits = run;
        for (unsigned i = 0; i < t->input_count; i++) {
            Type type = t->inputs[i]->type;
            uint64_t bits =
                is_exhaustive ? digits & low_bits(type_bits(type)) : pick_number(t, type);
            outcomes[t->inputs[i]->id] = (Outcome){bits, EVAL_OK};
            digits >>= type_bits(type) % 64;
        }
        if (fresh->type != old->type || !agrees(t, outcomes, old, fresh)) {
            report(t, outcomes, fresh);
            return false;
        }
    }
    return true;
}

static bool rule_is_sound(Trial *t, const RuleSet *set, const RuleInfo *rule) {
    unsigned firings = 0, exhaustive_runs = 0;
    for (unsigned tries = 0;
         tries < (firings ? MAX_TRIES / 50 : MAX_TRIES) && firings < WANTED_FIRINGS; tries++) {
        Inst *root = make_instance(t, rule);
        Rewriter rewriter = rewriter_new(&t->ctx, RANGE_THOROUGH);
        rewriter.only = rule;
        rewriter.is_late = pick(t, 2);
        Value *fresh = root ? set->rewrite(&rewriter, root) : NULL;
        firings += fresh != NULL;
        if (fresh && !is_inexact(t) &&
            !is_equivalent(t, inst_result(root), fresh, &exhaustive_runs)) {
            printf("%s changes the value\n", rule->name);
            return false;
        }
    }
    if (firings == 0)
        printf("%s never fires\n", rule->name);
    return firings > 0;
}

int main(void) {
    static const Target target = {
        .float_bits = 64, .vector_bits = 128, .float_vectors = true, .dsp = true};
    Arena arena = {0};
    unsigned failures = 0;
    Trial t = {.random = 0x2545f4914f6cdd1dU, .ctx.target = &target, .unit.arena = &arena};
    for (size_t i = 0; i < COUNT_OF(rule_sets); i++)
        for (const RuleInfo *rule = rule_sets[i]->rules; rule->name; rule++)
            failures += !rule_is_sound(&t, rule_sets[i], rule);
    func_free(t.func);
    arena_free(&arena);
    EXPECT(failures == 0);
}
