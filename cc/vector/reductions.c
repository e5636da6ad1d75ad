// Explains the values that pass from round to round. Each must be a reduction, a note of where or
// whether something happened, or simply a value of the round before.
//
// A reduction is a chain of one operation, perhaps under conditions, from the parameter to what the
// back edge passes. If anything else reads the parameter, widening will find it and give up.
#include "cc/vector/kernel.h"

enum { MAX_TERMS_PER_REDUCTION = 32, MAX_JOINED_CHOICES = 4 };

typedef struct {
    Graph *graph;
    const Value *param;
    Reduction *reduction;
    bool needs_reassociation;
    unsigned budget;
} Chain;

static bool reads_param(const Node *node, const Value *param, unsigned *budget) {
    if (!node || !node->is_carried || *budget == 0)
        return node && node->is_carried;
    --*budget;
    return node->kind == NODE_CARRIED ? node->value == param
                                      : reads_param(node->args[0], param, budget) ||
                                            reads_param(node->args[1], param, budget) ||
                                            reads_param(node->args[2], param, budget);
}

// True as well if it is too costly to tell.
static bool depends(const Node *node, const Value *param) {
    unsigned budget = 256;
    return reads_param(node, param, &budget);
}

static bool is_extreme(ReductionKind kind) {
    return kind == REDUCTION_MIN || kind == REDUCTION_MAX;
}

// Wraps that don't matter to the reduction.
static Node *strip(const Chain *chain, Node *node) {
    const Reduction *reduction = chain->reduction;
    if (!is_extreme(reduction->kind))
        return node_unwrapped(node, reduction->bits);
    return node;
}

static bool is_param(Chain *chain, Node *node) {
    Reduction *reduction = chain->reduction;
    const Node *bare =
        node->kind == NODE_WRAP && is_extreme(reduction->kind) ? node->args[0] : node;
    if (bare->kind != NODE_CARRIED || bare->value != chain->param)
        return false;
    if (is_extreme(reduction->kind) && reduction->carried && reduction->carried != node)
        return false;
    reduction->carried = node;
    return true;
}

static bool add_term(Chain *chain, Node *value, Node *condition, bool is_negated) {
    Reduction *reduction = chain->reduction;
    if (reduction->terms.count == MAX_TERMS_PER_REDUCTION || depends(value, chain->param))
        return false;
    vec_push(chain->graph->arena, &reduction->terms, (Contribution){value, condition, is_negated});
    return true;
}

// Whether the choice is `x > old ? x : old` or the like, for floats; gives x and `old`.
static bool is_float_extreme(const Chain *chain, const Node *node, Node **term, Node **old) {
    const Node *test = node->args[0];
    if (node->kind != NODE_SELECT || test->kind != NODE_COMPARE || !type_is_float(node->type))
        return false;
    bool new_first = depends(node->args[2], chain->param);
    *term = node->args[new_first ? 1 : 2];
    *old = node->args[new_first ? 2 : 1];
    Cond cond = new_first ? test->cond : cond_invert(test->cond);
    if (test->args[0] == *old && test->args[1] == *term)
        cond = cond_swap(cond);
    else if (test->args[0] != *term || test->args[1] != *old)
        return false;
    if (test->flags & FLAG_FINITE)
        cond = (Cond)(cond & ~(unsigned)(WHEN_UNORDERED | WHEN_EQUAL));
    return cond == (chain->reduction->kind == REDUCTION_MAX ? COND_FOGT : COND_FOLT);
}

// Whether `node` is one step of the chain; gives its operands.
static bool is_step(Chain *chain, Node *node, Node *operands[2], bool *subtracts) {
    static const NodeKind kinds[] = {
        [REDUCTION_SUM] = NODE_ADD, [REDUCTION_MIN] = NODE_MIN, [REDUCTION_MAX] = NODE_MAX,
        [REDUCTION_AND] = NODE_AND, [REDUCTION_OR] = NODE_OR,   [REDUCTION_XOR] = NODE_XOR};
    Reduction *reduction = chain->reduction;
    operands[0] = node->args[0];
    operands[1] = node->args[1];
    *subtracts = node->kind == NODE_SUB || node_is_op(node, OP_FSUB);
    if (node->type == TYPE_VOID)
        return node->kind == kinds[reduction->kind] ||
               (*subtracts && reduction->kind == REDUCTION_SUM);
    if (is_extreme(reduction->kind)) {
        bool drops_nans = node_is_op(node, reduction->kind == REDUCTION_MIN ? OP_FMIN : OP_FMAX);
        if (reduction->flags != 0 && drops_nans != reduction->drops_nans)
            return false;
        reduction->drops_nans = drops_nans;
        reduction->flags = FLAG_REASSOC | (drops_nans                  ? 0
                                           : node->kind == NODE_SELECT ? node->args[0]->flags
                                                                       : 0);
        return drops_nans || is_float_extreme(chain, node, &operands[0], &operands[1]);
    }
    if (node_is_op(node, OP_FMA)) {
        operands[0] = node->args[2];
        Node product = {.kind = NODE_OPERATION,
                        .op = OP_FMUL,
                        .must_fuse = true,
                        .args = {node->args[0], node->args[1]}};
        operands[1] = node_of_bits(chain->graph, product, node->type);
    } else if (!node_is_op(node, OP_FADD) && !*subtracts) {
        return false;
    }
    chain->needs_reassociation = chain->needs_reassociation || !(node->flags & FLAG_REASSOC);
    reduction->flags = node->flags;
    return true;
}

// Collects the terms that lead from `base`, or from the parameter if that is NULL, to `node`.
static bool collect(Chain *chain, Node *node, const Node *base, Node *condition) {
    Graph *graph = chain->graph;
    node = strip(chain, node);
    if (base ? node == base : is_param(chain, node))
        return true;
    Node *operands[2];
    bool subtracts;
    if (chain->budget == 0)
        return false;
    chain->budget--;
    unsigned flags = chain->reduction->flags;
    if (is_step(chain, node, operands, &subtracts)) {
        unsigned link = depends(operands[0], chain->param) || subtracts ? 0 : 1;
        return collect(chain, operands[link], base, condition) &&
               add_term(chain, operands[1 - link], condition, subtracts);
    }
    chain->reduction->flags = flags;
    if (node->kind != NODE_SELECT || depends(node->args[0], chain->param))
        return false;
    Node *tests[] = {node_both(graph, condition, node->args[0]),
                     node_both(graph, condition, node_not(graph, node->args[0]))};
    uint32_t count = chain->reduction->terms.count;
    for (unsigned i = 0; i < 2; i++) {
        Node *shorter = strip(chain, node->args[2 - i]);
        if (collect(chain, node->args[1 + i], shorter, tests[i]))
            return collect(chain, shorter, base, condition);
        chain->reduction->terms.count = count;
    }
    return collect(chain, node->args[1], base, tests[0]) &&
           collect(chain, node->args[2], base, tests[1]);
}

// Whether a zero of the wrong sign can't come out on top.
static bool zeros_are_harmless(const Reduction *reduction) {
    const Value *start = reduction->start;
    uint64_t sign = (uint64_t)1 << (type_bits(start->type) - 1);
    bool is_max = reduction->kind == REDUCTION_MAX;
    bool all_positive = true;
    for (uint32_t i = 0; i < reduction->terms.count; i++) {
        const Node *term = reduction->terms.items[i].value;
        all_positive = all_positive && (node_is_op(term, OP_FABS) || node_is_op(term, OP_SITOFP));
    }
    if (reduction->drops_nans || (reduction->flags & FLAG_NO_SIGNED_ZEROS))
        return true;
    bool starts_at_zero = value_is_number(start) && (start->bits & ~sign) == 0;
    if (value_is_number(start) && !starts_at_zero && !(start->bits & sign) == is_max)
        return true;
    // Without NaNs the lanes use `fmin` or `fmax`, so a tie need not go to the first.
    if (reduction->flags & FLAG_FINITE)
        return all_positive && value_is_number(start) && start->bits != sign;
    return all_positive || starts_at_zero;
}

// Whether each way through the choices gives the parameter, or ends in a wrap like `*wrap`.
static bool always_wraps(const Node *node, const Node **wrap, unsigned depth) {
    if (node->kind == NODE_SELECT && depth < 4)
        return always_wraps(node->args[1], wrap, depth + 1) &&
               always_wraps(node->args[2], wrap, depth + 1);
    if (node->kind != NODE_WRAP)
        return node->kind == NODE_CARRIED;
    *wrap = *wrap ? *wrap : node;
    return node->bits == (*wrap)->bits && node->is_signed == (*wrap)->is_signed;
}

// The wrap that keeps a narrow variable narrow, if there is one.
static const Node *find_wrap(Kernel *kernel, const Reduction *reduction, const Node *next) {
    const Node *wrap = NULL;
    if (!always_wraps(next, &wrap, 0) || !wrap)
        return NULL;
    return wrap == next ||
                   bounds_within(kernel_node(kernel, reduction->start)->bounds, wrap->bounds)
               ? wrap
               : NULL;
}

// A sum that adds x in some rounds and subtracts it in the others may be a sum of |x|.
static void join_opposite_terms(Graph *graph, Reduction *sum) {
    const Contribution *terms = sum->terms.items;
    if (sum->terms.count != 2 || terms[0].is_negated == terms[1].is_negated)
        return;
    Contribution plus = terms[terms[0].is_negated], minus = terms[terms[1].is_negated];
    if (plus.value != minus.value || !plus.condition ||
        minus.condition != node_not(graph, plus.condition))
        return;
    Node *negation = node_binary(graph, NODE_SUB, node_number(graph, 0), plus.value);
    Node *size = node_select(graph, plus.condition, plus.value, negation, 0);
    if (size->kind == NODE_ABS) {
        sum->terms.items[0] = (Contribution){size, NULL, false};
        sum->terms.count = 1;
    }
}

static bool try_chain(Kernel *kernel, Reduction *reduction, const Value *param, Node *next,
                      ReductionKind kind) {
    *reduction =
        (Reduction){kind, reduction->start, reduction->next, .bits = type_bits(param->type)};
    const Node *wrap = is_extreme(kind) ? NULL : find_wrap(kernel, reduction, next);
    if (wrap && wrap->bits < reduction->bits) {
        reduction->bits = wrap->bits;
        reduction->is_signed = wrap->is_signed;
    }
    Chain chain = {.graph = kernel->graph, .param = param, .reduction = reduction, .budget = 200};
    if (!collect(&chain, next, NULL, NULL) || reduction->terms.count == 0)
        return false;
    reduction->is_ordered = chain.needs_reassociation;
    if (kind == REDUCTION_SUM)
        join_opposite_terms(kernel->graph, reduction);
    if (!is_extreme(kind) || type_is_float(param->type))
        return true;
    // The parameter may be read through a wrap only if that never changes it.
    Bounds read_as = bounds_of_type(reduction->carried->bits, reduction->carried->is_signed);
    reduction->is_signed = reduction->carried->is_signed;
    Node *start = kernel_node(kernel, reduction->start);
    start = node_wrap(kernel->graph, start, reduction->bits, reduction->is_signed);
    return reduction->bits <= 32 && bounds_within(next->bounds, read_as) &&
           bounds_within(start->bounds, read_as);
}

// The reduction whose record the test says has been beaten, and whether a tie counts.
static bool find_extreme(const Kernel *kernel, const Node *test, Reduction *reduction) {
    for (uint32_t i = 0; i < kernel->reductions.count && test->kind == NODE_COMPARE; i++) {
        const Reduction *extreme = &kernel->reductions.items[i];
        if (!is_extreme(extreme->kind) || extreme->terms.count != 1 ||
            extreme->terms.items[0].condition || extreme->drops_nans)
            continue;
        const Node *term = extreme->terms.items[0].value;
        Cond cond = test->args[0] == term ? test->cond : cond_swap(test->cond);
        if ((test->args[0] != term || test->args[1] != extreme->carried) &&
            (test->args[1] != term || test->args[0] != extreme->carried))
            continue;
        unsigned outcomes =
            cond & (WHEN_LESS | WHEN_GREATER | (test->flags & FLAG_FINITE ? 0 : WHEN_UNORDERED));
        reduction->extreme = i;
        reduction->takes_last = (cond & WHEN_EQUAL) != 0;
        if (outcomes == (extreme->kind == REDUCTION_MAX ? WHEN_GREATER : WHEN_LESS))
            return true;
    }
    return false;
}

// Choices of one value, as in `a ? 1 : b ? 1 : old`, become a single choice.
static Node *join_choices(Graph *graph, Node *choice, unsigned bits, unsigned depth) {
    for (unsigned i = 1; i <= 2 && choice->kind == NODE_SELECT && depth < MAX_JOINED_CHOICES; i++) {
        Node *value = choice->args[i], *inner = node_unwrapped(choice->args[3 - i], bits);
        if (value->is_carried || inner->kind != NODE_SELECT)
            continue;
        inner = join_choices(graph, inner, bits, depth + 1);
        for (unsigned j = 1; j <= 2 && inner->kind == NODE_SELECT; j++) {
            if (inner->args[j] != value)
                continue;
            Node *neither =
                node_both(graph, i == 1 ? node_not(graph, choice->args[0]) : choice->args[0],
                          j == 1 ? node_not(graph, inner->args[0]) : inner->args[0]);
            return node_select(graph, neither, inner->args[3 - j], value, 0);
        }
    }
    return choice;
}

static bool try_note(Kernel *kernel, Reduction *reduction, const Value *param, Node *next) {
    unsigned bits = type_bits(param->type);
    next = join_choices(kernel->graph, node_unwrapped(next, bits), bits, 0);
    if (next->kind != NODE_SELECT || bits > 32)
        return false;
    const Node *kept = node_unwrapped(next->args[2], bits);
    bool new_first = kept->kind == NODE_CARRIED && kept->value == param;
    kept = node_unwrapped(next->args[new_first ? 2 : 1], bits);
    Node *value = node_unwrapped(next->args[new_first ? 1 : 2], bits);
    Node *test = new_first ? next->args[0] : node_not(kernel->graph, next->args[0]);
    bool is_simple = value->kind == NODE_NUMBER || value->kind == NODE_INVARIANT ||
                     (value->kind == NODE_INDUCTION && value->bits >= bits);
    if (kept->kind != NODE_CARRIED || kept->value != param || !is_simple || depends(test, param))
        return false;
    *reduction = (Reduction){REDUCTION_LAST, reduction->start, reduction->next, .bits = bits};
    if (find_extreme(kernel, test, reduction)) {
        reduction->kind = REDUCTION_WHERE;
        test = NULL;
    }
    vec_push(kernel->graph->arena, &reduction->terms, (Contribution){value, test, false});
    return true;
}

static bool try_reduction(Kernel *kernel, Reduction *reduction, const Value *param, Node *next) {
    if (type_is_float(param->type))
        return try_chain(kernel, reduction, param, next, REDUCTION_FLOAT_SUM) ||
               try_chain(kernel, reduction, param, next, REDUCTION_MIN) ||
               try_chain(kernel, reduction, param, next, REDUCTION_MAX);
    for (ReductionKind kind = REDUCTION_SUM; kind <= REDUCTION_XOR; kind++)
        if (kind != REDUCTION_FLOAT_SUM && try_chain(kernel, reduction, param, next, kind))
            return true;
    return false;
}

typedef struct {
    Substitution substitution;
    Kernel *kernel;
    unsigned depth;
} Previous;

static Node *next_of(Kernel *kernel, const Value *param) {
    return kernel_node(kernel, edge_arg(kernel->loop->back_edge, param->position));
}

// Whether a load that `node` needs takes its address or its mask from a parameter, as in a table
// look-up that feeds itself. True as well if it is too costly to tell.
static bool has_carried_load(const Node *node, unsigned *budget) {
    if (!node || node->is_invariant)
        return false;
    if (*budget == 0)
        return true;
    --*budget;
    if (node->kind != NODE_LOAD)
        return has_carried_load(node->args[0], budget) || has_carried_load(node->args[1], budget) ||
               has_carried_load(node->args[2], budget);
    const Node *index = node->access->index, *condition = node->access->condition;
    return (index && index->is_carried) || (condition && condition->is_carried) ||
           has_carried_load(index, budget) || has_carried_load(condition, budget);
}

// A parameter that does not feed itself is what its argument was a round ago.
static Node *replace_by_previous(Substitution *substitution, Node *node) {
    Previous *previous = (Previous *)substitution;
    Kernel *kernel = previous->kernel;
    if (!node->is_carried)
        return node;
    if (node->kind != NODE_CARRIED)
        return NULL;
    Node *next = node->value->block == kernel->loop->header ? next_of(kernel, node->value) : NULL;
    unsigned budget = 1024;
    if (!next || depends(next, node->value) || has_carried_load(next, &budget) ||
        previous->depth == 16 || node->bits > 32 || next->type == TYPE_I1)
        return node;
    previous->depth++;
    next = node_substitute(substitution, next);
    previous->depth--;
    Node *first = kernel_node(kernel, edge_arg(kernel->loop->entry_edge, node->value->position));
    Node model = {.kind = NODE_PREVIOUS, .args = {next, first}};
    if (node->type != TYPE_VOID)
        return node_of_bits(kernel->graph, model, node->type);
    Bounds both = {MIN(next->bounds.low, first->bounds.low),
                   MAX(next->bounds.high, first->bounds.high)};
    model.range = bounds_within(both, bounds_of_type(node->bits, true))
                      ? range_signed(both.low, both.high, node->bits)
                  : bounds_within(both, bounds_of_type(node->bits, false))
                      ? range_unsigned((uint64_t)both.low, (uint64_t)both.high, node->bits)
                      : range_full(node->bits);
    Node *result = node_of_bits(kernel->graph, model, node->value->type);
    return node_wrap(kernel->graph, result, node->bits, node->is_signed);
}

// Whatever uses it within the loop may be worked out again afterwards.
static bool is_result_used(const Kernel *kernel, const Reduction *reduction) {
    FOR_USES(use, reduction->next)
        if (use->edge != kernel->loop->back_edge)
            return true;
    return false;
}

// In `if (x < low) low = x; else if (x > high) high = x;` the `else` changes nothing, if low <=
// high.
static bool is_needless_else(Kernel *kernel, const Reduction *reduction, const Contribution *term) {
    Reduction found = {0};
    if (!is_extreme(reduction->kind) || !term->condition || term->value->type != TYPE_VOID ||
        !find_extreme(kernel, node_not(kernel->graph, term->condition), &found))
        return false;
    const Reduction *other = &kernel->reductions.items[found.extreme];
    return other->kind != reduction->kind && other->terms.items[0].value == term->value &&
           other->start == reduction->start && other->is_signed == reduction->is_signed;
}

static void settle_extremes(Kernel *kernel) {
    for (uint32_t i = 0; i < kernel->reductions.count; i++) {
        Reduction *reduction = &kernel->reductions.items[i];
        if (is_needless_else(kernel, reduction, &reduction->terms.items[0]))
            reduction->terms.items[0].condition = NULL;
        reduction->is_ordered =
            reduction->is_ordered ||
            (is_extreme(reduction->kind) && type_is_float(reduction->start->type) &&
             is_result_used(kernel, reduction) && !zeros_are_harmless(reduction));
    }
}

bool kernel_find_reductions(Kernel *kernel) {
    const Loop *loop = kernel->loop;
    ValueVec notes = {0};
    for (uint32_t i = 0; i < loop->header->params.count + notes.count; i++) {
        // Notes come last, since they may refer to the others.
        bool is_retry = i >= loop->header->params.count;
        Value *param =
            is_retry ? notes.items[i - loop->header->params.count] : loop->header->params.items[i];
        Node *next = next_of(kernel, param);
        if (kernel_node(kernel, param)->kind == NODE_INDUCTION || (next && !depends(next, param)))
            continue;
        Reduction reduction = {.start = edge_arg(loop->entry_edge, param->position),
                               .next = edge_arg(loop->back_edge, param->position)};
        bool is_number = next && param->type != TYPE_I1;
        if (is_number && (is_retry ? try_note(kernel, &reduction, param, next)
                                   : try_reduction(kernel, &reduction, param, next)))
            vec_push(kernel->graph->arena, &kernel->reductions, reduction);
        else if (!is_retry)
            vec_push(kernel->graph->arena, &notes, param);
        else
            return remark_refuse(
                kernel->remark, "each round needs %s from the round before",
                remark_name(kernel->remark, value_inst(reduction.next), "a value"));
    }
    settle_extremes(kernel);
    if (!kernel_can_leave(kernel, kernel->counted_exit))
        return false;
    Previous previous = {{kernel->graph, replace_by_previous, {0}}, kernel, 0};
    kernel_substitute(kernel, &previous.substitution);
    kernel_lift_float_clamps(kernel);
    kernel_merge_sums(kernel);
    return true;
}
