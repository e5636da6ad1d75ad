// Matches the generated pattern tables against instructions. Where operands may be exchanged, it
// backtracks over a word of choices, one bit for each such operation that the match has reached.
#include "cc/opt/rules.h"

_Static_assert(KEY_ANY <= UINT8_MAX, "a key is a byte");

typedef struct {
    RuleMatch match;
    const PatternNode *next;
    uint32_t bound; // the names that have values
    uint32_t choices, choices_made;
    bool has_computed;
} Matcher;

static bool bind_name(Matcher *m, unsigned name, Value *value) {
    if (m->bound >> name & 1)
        return m->match.values[name] == value;
    m->bound |= 1U << name;
    m->match.values[name] = value;
    return true;
}

static bool match_cond(Matcher *m, const PatternNode *node, Cond cond) {
    if (node->cond_name == 0)
        return node->cond == 0 || node->cond == cond;
    if (m->bound >> node->cond_name & 1)
        return m->match.conds[node->cond_name] == cond;
    m->bound |= 1U << node->cond_name;
    m->match.conds[node->cond_name] = cond;
    return true;
}

static bool match_node(Matcher *m, Value *value);

static bool match_operands(Matcher *m, const PatternNode *node, const Inst *inst, bool swapped) {
    if ((inst->flags & node->flags) != node->flags)
        return false;
    if ((node->cond || node->cond_name) &&
        !match_cond(m, node, swapped ? cond_swap(inst->cond) : inst->cond))
        return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!match_node(m, inst_arg(inst, swapped && i < 2 ? 1 - i : i)))
            return false;
    return true;
}

static bool match_node(Matcher *m, Value *value) {
    const PatternNode *node = m->next++;
    switch (node->kind) {
    case PATTERN_VALUE: return bind_name(m, node->name, value);
    case PATTERN_LITERAL: return value_equals(value, node->literal);
    case PATTERN_COMPUTED: m->has_computed = true; // fall through
    case PATTERN_NUMBER: return value_is_number(value) && bind_name(m, node->name, value);
    default: break;
    }
    const Inst *inst = value_match(value, node->op);
    if (!inst || (node->one_use && !value_has_one_use(value)) ||
        (node->name && !bind_name(m, node->name, value)))
        return false;
    bool swapped = node->can_swap && (m->choices >> m->choices_made++ & 1);
    return match_operands(m, node, inst, swapped);
}

static bool computed_agree(const Matcher *m, const PatternNode *pattern) {
    for (const PatternNode *node = pattern; m->has_computed && node < m->next; node++)
        if (node->kind == PATTERN_COMPUTED &&
            !value_equals(m->match.values[node->name], (int64_t)node->compute(&m->match)))
            return false;
    return true;
}

// Moves on to the next way round, skipping those that would fail at the same point.
static bool next_choices(Matcher *m) {
    while (m->choices_made > 0 && (m->choices >> (m->choices_made - 1) & 1))
        m->choices &= ~(1U << --m->choices_made);
    if (m->choices_made == 0)
        return false;
    m->choices |= 1U << (m->choices_made - 1);
    return true;
}

static Value *try_rule(Rewriter *r, const RuleInfo *rule, Inst *inst, bool swapped) {
    bool compares = inst->op == OP_ICMP || inst->op == OP_FCMP;
    Matcher m;
    m.match.values[0] = inst_result(inst);
    m.match.width = type_bits(compares ? inst_arg(inst, 0)->type : inst_result(inst)->type);
    m.choices = 0;
    do {
        m.next = rule->pattern + 1;
        m.bound = 1;
        m.choices_made = 0;
        m.has_computed = false;
        if (rule->pattern->name)
            bind_name(&m, rule->pattern->name, inst_result(inst));
        if (!match_operands(&m, rule->pattern, inst, swapped) || !computed_agree(&m, rule->pattern))
            continue;
        r->builder = builder_before(inst);
        Value *result = rule->apply(r, &m.match);
        if (result)
            return result;
    } while (next_choices(&m));
    return NULL;
}

Value *rules_rewrite(const RuleSet *set, Rewriter *r, Inst *inst) {
    const RuleEntry *entry = set->entries + set->starts[inst->op];
    const RuleEntry *end = set->entries + set->starts[inst->op + 1];
    if (entry == end)
        return NULL;
    uint32_t key = 0;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const Value *arg = inst_arg(inst, i);
        uint32_t one = arg->kind == VALUE_RESULT ? (uint32_t)arg->inst->op
                       : value_is_number(arg)    ? KEY_NUMBER
                                                 : KEY_ANY;
        key |= one << 8 * i;
    }
    for (; entry < end; entry++) {
        if ((key ^ entry->key) & entry->mask)
            continue;
        const RuleInfo *rule = &set->rules[entry->rule];
        Value *result =
            !r->only || r->only == rule ? try_rule(r, rule, inst, entry->swapped) : NULL;
        if (result)
            return result;
    }
    return NULL;
}

static Type result_type(Op op, Type stated, const Value *a, const Value *b) {
    if (op == OP_ICMP || op == OP_FCMP)
        return type_like(a->type, TYPE_I1);
    if (op_table[op].shape == SHAPE_WIDEN)
        return rule_twice(a);
    if (op_table[op].shape == SHAPE_CONVERT)
        return type_like(a->type, stated);
    return op == OP_SELECT ? b->type : a->type;
}

Value *rule_build(Rewriter *r, Op op, Type type, unsigned detail, Value *a, Value *b, Value *c) {
    type = result_type(op, type, a, b);
    if (op_table[op].shape == SHAPE_CONVERT && type == a->type)
        return a;
    if ((op == OP_ZEXT || op == OP_SEXT) && type_bits(type) < type_bits(a->type))
        op = OP_TRUNC;
    Value *args[] = {a, b, c};
    Inst *inst = build_op(&r->builder, op, type, args, (uint32_t)op_table[op].arg_count);
    if (op == OP_ICMP || op == OP_FCMP)
        inst->cond = (Cond)detail;
    else
        inst->flags = (uint16_t)detail;
    if (op == OP_FCMP || op_table[op].shape == SHAPE_FLOAT)
        inst->flags |= r->builder.before->flags & FLAGS_FAST_MATH;
    return inst_result(inst);
}
