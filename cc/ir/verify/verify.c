// The invariants of a function:
//
// Structure  The lists of blocks and instructions are linked both ways, and everything in them
//            knows its owner and has its own id. A block ends in its only terminator.
// Edges      A terminator has as many as its opcode says. Each is among its target's predecessors,
//            and passes a value of the right type to each parameter. None leads to the entry, whose
//            parameters are the signature's. The cases of a switch differ.
// Addresses  A block whose address is taken has no parameters, and `jump_indirect` leads only to
//            such blocks.
// Values     Every argument is a constant or is defined in this function, and in reachable code its
//            definition dominates the use. A use list holds exactly the value's uses.
// Types      As types.c says for each opcode.
// Loops      The counters of hardware loops go only where ops.def says.
// Tail calls Are followed by a return of their results.
// Closure    In closed form a block uses no other block's values, unless its address is taken.
#include "cc/ir/verify.h"

#include "cc/ir/digraph.h"
#include "cc/ir/print.h"
#include "cc/ir/verify/types.h"

typedef struct {
    const Func *func;
    Arena *scratch;
    IrFault fault;
    const Block *block; // what is being checked
    const Inst *inst;
    const Block **blocks; // these three by id, for what is in the function
    const Inst **insts;
    const Value **values;
    uint32_t *position;    // of an instruction in its block
    uint32_t *use_counts;  // by value
    uint32_t *first, *end; // a block dominates those whose `first` is in its range; 0: unreachable
} Verifier;

static bool require(Verifier *v, bool holds, const char *message) {
    if (!holds && !v->fault.message)
        v->fault = (IrFault){message, v->block, v->inst};
    return holds;
}

// `rule` continues a sentence that starts with the opcode.
static bool require_of_op(Verifier *v, bool holds, const char *rule) {
    return holds ||
           require(v, false, arena_printf(v->scratch, "'%s' %s", op_table[v->inst->op].text, rule));
}

static bool record_value(Verifier *v, const Value *value) {
    if (!require(v, value->id < v->func->value_count, "a value's id is out of range") ||
        !require(v, !v->values[value->id] || v->values[value->id] == value,
                 "two values have one id; one may belong to another function"))
        return false;
    v->values[value->id] = value;
    return require(v, ir_type_is_valid(value->type), "a value has no valid type");
}

static bool record_inst(Verifier *v, const Inst *inst, const Inst *prev) {
    if (!require(v, inst->block == v->block && inst->prev == prev && inst->op < OP_COUNT,
                 "the list of instructions is broken") ||
        !require(v, inst->id < v->func->inst_count && !v->insts[inst->id],
                 "an instruction's id is out of range or repeated"))
        return false;
    v->inst = v->insts[inst->id] = inst;
    v->position[inst->id] = prev ? v->position[prev->id] + 1 : 0;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const Value *value = &inst->results[i];
        require(v, value->kind == VALUE_RESULT && value->inst == inst && value->position == i,
                "a result doesn't know its place");
        record_value(v, value);
    }
    require_of_op(v, !inst->next || !op_has(inst->op, OP_IS_TERMINATOR), "must end its block");
    v->inst = NULL;
    return !v->fault.message;
}

static bool record_block(Verifier *v, const Block *block, const Block *prev) {
    v->block = block;
    if (!require(v, block->func == v->func && block->prev == prev,
                 "the list of blocks is broken") ||
        !require(v, block->id < v->func->block_count && !v->blocks[block->id],
                 "a block's id is out of range or repeated"))
        return false;
    v->blocks[block->id] = block;
    for (uint32_t i = 0; i < block->params.count; i++) {
        const Value *param = block->params.items[i];
        require(v, param->kind == VALUE_PARAM && param->block == block && param->position == i,
                "a parameter doesn't know its place");
        record_value(v, param);
    }
    const Inst *last = NULL;
    for (const Inst *inst = block->first; inst; last = inst, inst = inst->next)
        if (!record_inst(v, inst, last))
            return false;
    require(v, block->last == last, "the list of instructions is broken");
    require(v, block_is_terminated(block), "the block has no terminator");
    require(v, !block->address_taken || block->params.count == 0,
            "a block whose address is taken can't have parameters");
    return !v->fault.message;
}

static bool has_block(const Verifier *v, const Block *block) {
    return block && block->id < v->func->block_count && v->blocks[block->id] == block;
}

static bool has_edge_count(const Block *block) {
    switch (block->last->op) {
    case OP_JUMP: return block->succs.count == 1;
    case OP_BRANCH: return block->succs.count == 2;
    case OP_SWITCH: return block->succs.count >= 1;
    case OP_JUMP_INDIRECT: return true;
    default: return block->succs.count == 0;
    }
}

static void check_successors(Verifier *v, const Block *block) {
    require_of_op(v, has_edge_count(block), "has the wrong number of successors");
    for (uint32_t i = 0; i < block->succs.count; i++) {
        const Edge *edge = block->succs.items[i];
        const Block *to = edge->to;
        if (!require(v, has_block(v, to), "an edge leads to a block that is not in the function"))
            return;
        require(v,
                edge->from == block && edge->pred_index < to->preds.count &&
                    to->preds.items[edge->pred_index] == edge,
                "an edge is not among its target's predecessors");
        require(v, to != v->func->entry, "an edge leads to the entry block");
        require(v, edge->args.count == to->params.count,
                "an edge must pass one value for each parameter of its target");
        require_of_op(v, block->last->op != OP_JUMP_INDIRECT || to->address_taken,
                      "leads only to blocks whose address is taken");
    }
}

static void check_edges(Verifier *v) {
    uint32_t *incoming = NEW_ARRAY(v->scratch, uint32_t, v->func->block_count);
    FOR_BLOCKS(block, v->func) {
        v->block = block;
        v->inst = block->last;
        check_successors(v, block);
        for (uint32_t i = 0; !v->fault.message && i < block->succs.count; i++)
            incoming[block_succ(block, i)->id]++;
    }
    v->inst = NULL;
    FOR_BLOCKS(block, v->func) {
        v->block = block;
        require(v, incoming[block->id] == block->preds.count,
                "the block has a predecessor that is not in the function");
    }
}

static void number_dominator_tree(Verifier *v) {
    uint32_t count = v->func->block_count;
    ArcVec arcs = {0};
    FOR_BLOCKS(block, v->func)
        for (uint32_t i = 0; i < block->succs.count; i++)
            vec_push(v->scratch, &arcs, (Arc){block->id, block_succ(block, i)->id});
    GraphDominators tree = digraph_dominators(v->scratch, count, v->func->entry->id, arcs);
    uint32_t *below = NEW_ARRAY(v->scratch, uint32_t, count);
    for (uint32_t i = tree.reached; i-- > 1;)
        below[tree.idom[tree.order[i]]] += below[tree.order[i]] + 1;
    // A range starts with room for the block alone, and grows as its children take their places.
    for (uint32_t i = 0; i < tree.reached; i++) {
        uint32_t id = tree.order[i];
        v->first[id] = i == 0 ? 1 : v->end[tree.idom[id]];
        v->end[tree.idom[id]] += below[id] + 1;
        v->end[id] = v->first[id] + 1;
    }
}

static bool reaches_use(const Verifier *v, const Value *value) {
    const Block *home = value_block(value);
    uint32_t here = v->first[v->block->id];
    if (here == 0)
        return true;
    if (home != v->block)
        return v->first[home->id] <= here && here < v->end[home->id];
    return value->kind == VALUE_PARAM || v->position[value->inst->id] < v->position[v->inst->id];
}

static void check_constant(Verifier *v, const Value *value) {
    const Func *func = v->func;
    if (!record_value(v, value))
        return;
    if (value->kind == VALUE_NUMBER)
        require(v, value->bits <= low_bits(type_bits(value->type)), "a number is too wide");
    else if (value->kind == VALUE_SLOT)
        require(v,
                value->slot->id < func->slots.count &&
                    func->slots.items[value->slot->id] == value->slot,
                "a slot belongs to another function");
    else if (value->kind == VALUE_BLOCK)
        require(v, has_block(v, value->block) && value->block->address_taken,
                "a block's address is used, but the block is gone or unmarked");
}

static bool check_use(Verifier *v, const Use *use, const Edge *edge) {
    const Value *value = use->value;
    if (!require(v, value, "an argument is missing"))
        return false;
    require(v, use->user == v->inst && use->edge == edge && use->link && *use->link == use,
            "a use is not linked to its user and its value");
    if (value_is_constant(value)) {
        check_constant(v, value);
    } else if (require(v, value->id < v->func->value_count && v->values[value->id] == value,
                       "an argument has been removed, or belongs to another function")) {
        require(v, reaches_use(v, value), "a value is used where its definition may not have run");
        require(v, !v->func->is_closed || v->block->address_taken || value_block(value) == v->block,
                "in closed form a block may use only constants and its own values");
    }
    if (!v->fault.message)
        v->use_counts[value->id]++;
    return !v->fault.message;
}

static void check_cases(Verifier *v) {
    Map seen = {0};
    uint64_t greatest = low_bits(type_bits(inst_arg(v->inst, 0)->type));
    for (uint32_t i = 1; i < v->block->succs.count; i++) {
        uint64_t value = v->block->succs.items[i]->case_value;
        require_of_op(v, value <= greatest, "has a case that is too wide for its argument");
        require_of_op(v, map_slot(v->scratch, &seen, value)->number++ == 0, "repeats a case");
    }
}

static void check_edge_args(Verifier *v, const Edge *edge) {
    for (uint32_t i = 0; i < edge->args.count && check_use(v, &edge->args.items[i], edge); i++)
        require(v, edge_arg(edge, i)->type == edge->to->params.items[i]->type,
                "an edge passes a value whose type is not its parameter's");
}

static void check_inst(Verifier *v, const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!check_use(v, &inst->args[i], NULL))
            return;
    const char *rule = ir_typing_fault(inst);
    if (!require_of_op(v, !rule, rule) || inst->next)
        return;
    for (uint32_t i = 0; i < v->block->succs.count; i++)
        check_edge_args(v, v->block->succs.items[i]);
    if (inst->op == OP_SWITCH)
        check_cases(v);
}

static void check_use_lists(Verifier *v) {
    for (uint32_t id = 0; id < v->func->value_count; id++) {
        const Value *value = v->values[id];
        if (!value)
            continue;
        v->block = value_block(value);
        v->inst = value_inst(value);
        uint32_t left = v->use_counts[id];
        const Use *use = value->uses;
        for (; use && left > 0 && use->value == value; use = use->next)
            left--;
        require(v, !use && left == 0, "a use list doesn't hold exactly the value's uses");
    }
}

// Sees through a block that has been put on the edge.
static bool leads_to(const Edge *edge, const Block *block) {
    const Block *to = edge->to;
    return to == block || (to->succs.count == 1 && block_succ(to, 0) == block);
}

// In closed form the counter is handed from block to block, so its header can't be told.
static void check_loop_end(Verifier *v, const Inst *end) {
    const Value *counter = inst_arg(end, 0);
    const Inst *branch = v->block->last;
    bool is_open = !v->func->is_closed;
    const Use *test = end->results[1].uses;
    if (!require_of_op(v, counter->kind == VALUE_PARAM, "must take the counter of a loop") ||
        !require_of_op(v, branch->op == OP_BRANCH && test == &branch->args[0] && !test->next,
                       "must give its second result to its block's branch alone"))
        return;
    require_of_op(v, !is_open || leads_to(v->block->succs.items[0], counter->block),
                  "must have a branch that repeats the loop when true");
    FOR_USES(use, inst_result(end))
        require_of_op(v, use->edge && (!is_open || use_param(use) == counter),
                      "must give its first result to the counter alone, on the back edge");
}

static bool returns_results(const Inst *call) {
    const Inst *next = call->next;
    bool holds =
        next->op == OP_RETURN && (next->arg_count == 0 || next->arg_count == call->result_count);
    for (uint32_t i = 0; holds && i < next->arg_count; i++)
        holds = inst_arg(next, i) == &call->results[i];
    return holds;
}

// The rules that relate an instruction to others, which are by now known to be sound.
static void check_placement(Verifier *v, const Inst *inst) {
    if (inst->op == OP_LOOP_ITERATIONS || inst->op == OP_LOOP_ELEMENTS) {
        const Use *use = inst_result(inst)->uses;
        require_of_op(v, !use || (use->edge && !use->next),
                      "must give its first result to the counter of a loop alone");
    } else if (inst->op == OP_LOOP_END) {
        check_loop_end(v, inst);
    }
    if (inst->flags & FLAG_TAIL)
        require_of_op(v, inst->op == OP_CALL && returns_results(inst),
                      "is marked 'tail', but is no call just before a return of its results");
}

static void check_each_inst(Verifier *v, void (*check)(Verifier *, const Inst *)) {
    for (v->block = v->func->entry; v->block && !v->fault.message; v->block = v->block->next)
        for (v->inst = v->block->first; v->inst && !v->fault.message; v->inst = v->inst->next)
            check(v, v->inst);
}

static void check_frame(Verifier *v) {
    const Func *func = v->func;
    const char *rule = ir_signature_fault(func->signature);
    if (!require(v, !rule, rule ? arena_printf(v->scratch, "the function %s", rule) : NULL))
        return;
    bool matches = func->entry->params.count == func->signature->param_count;
    for (uint32_t i = 0; matches && i < func->signature->param_count; i++)
        matches = func->entry->params.items[i]->type == func->signature->params[i].type;
    require(v, matches, "the entry block's parameters are not the signature's");
    for (uint32_t i = 0; i < func->slots.count; i++)
        require(v, is_power_of_two(func->slots.items[i]->align),
                "a slot's alignment is not a power of two");
}

IrFault ir_find_fault(const Func *func, Arena *scratch) {
    Verifier v = {
        .func = func,
        .scratch = scratch,
        .blocks = NEW_ARRAY(scratch, const Block *, func->block_count),
        .insts = NEW_ARRAY(scratch, const Inst *, func->inst_count),
        .values = NEW_ARRAY(scratch, const Value *, func->value_count),
        .position = NEW_ARRAY(scratch, uint32_t, func->inst_count),
        .use_counts = NEW_ARRAY(scratch, uint32_t, func->value_count),
        .first = NEW_ARRAY(scratch, uint32_t, func->block_count),
        .end = NEW_ARRAY(scratch, uint32_t, func->block_count),
    };
    check_frame(&v);
    const Block *last = NULL;
    for (const Block *block = func->entry; block; last = block, block = block->next)
        if (!record_block(&v, block, last))
            return v.fault;
    if (require(&v, func->last_block == last, "the list of blocks is broken"))
        check_edges(&v);
    if (v.fault.message)
        return v.fault;
    number_dominator_tree(&v);
    check_each_inst(&v, check_inst);
    if (!v.fault.message)
        check_use_lists(&v);
    check_each_inst(&v, check_placement);
    return v.fault;
}

const char *ir_find_symbol_fault(const Symbol *symbol) {
    if (symbol->align != 0 && !is_power_of_two(symbol->align))
        return "its alignment is not a power of two";
    if (symbol->body && (symbol->kind != SYMBOL_FUNCTION || symbol->alias_of))
        return "it has a body, but is data or an alias";
    if (symbol->byte_count > symbol->size)
        return "its initial data is larger than its size";
    for (const Symbol *slow = symbol, *fast = symbol; fast && fast->alias_of;) {
        slow = slow->alias_of;
        fast = fast->alias_of->alias_of;
        if (slow == fast)
            return "its aliases form a cycle";
    }
    uint64_t free_from = 0;
    for (uint32_t i = 0; i < symbol->addresses.count; i++) {
        const DataAddress *address = &symbol->addresses.items[i];
        if (address->offset < free_from)
            return "the addresses in its data overlap or are out of order";
        free_from = (uint64_t)address->offset + POINTER_BITS / 8;
        if (free_from > symbol->size)
            return "its initial data is larger than its size";
    }
    return NULL;
}

void ir_verify_func(const Func *func, Arena *scratch) {
    IrFault fault = ir_find_fault(func, scratch);
    if (!fault.message)
        return;
    Buffer text = {0};
    if (fault.inst) {
        buffer_text(&text, "\nat: ");
        ir_print_inst(&text, fault.inst);
    } else if (fault.block) {
        unsigned number = 0;
        for (const Block *block = func->entry; block && block != fault.block; block = block->next)
            number++;
        buffer_printf(&text, "\nat: b%u", number);
    }
    buffer_char(&text, '\n');
    ir_print_func(&text, func);
    internal_error("invalid IR: %s%s", fault.message, buffer_string(&text));
}

void ir_verify_unit(const Unit *unit, Arena *scratch) {
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        const char *fault = ir_find_symbol_fault(symbol);
        if (fault)
            internal_error("invalid symbol '%s': %s", symbol->name->text, fault);
        if (symbol->body)
            ir_verify_func(symbol->body, scratch);
    }
}
