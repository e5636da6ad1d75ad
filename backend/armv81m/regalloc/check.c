#include "backend/armv81m/regalloc/check.h"

#include <stdlib.h>

#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/mir/print.h"

// A holder is a physical register, a frame object, or the definition of a constant, which always
// holds that constant.
enum { HOLDER_SLOT = 1 << 29, HOLDER_DEFINITION = 1 << 30 };

typedef struct {
    uint32_t holder;
    Reg value;
} Fact;

typedef VEC(Fact) Facts;

typedef struct {
    const MBlock *to;
    const MOperand *args;
} OriginalEdge;

typedef struct {
    RegVec params;
    VEC(OriginalEdge) edges;
} OriginalBlock;

struct Original {
    Arena *arena;
    uint32_t inst_count, block_count;
    const MInst **insts;       // copies, by id
    const MInst **definitions; // the same, by virtual register
    OriginalBlock *blocks;
};

typedef struct {
    const Original *original;
    const MFunc *func;
    const U32Vec *remade;
    Facts facts, spare;
    Facts *at_entry; // by block id; sorted
    bool *is_reached, *is_pending;
    const char *problem;
} Checker;

static void record_inst(Original *original, const MInst *inst) {
    Arena *arena = original->arena;
    MInst *copy = arena_copy(arena, inst, sizeof *inst);
    copy->operands = arena_copy(arena, inst->operands, inst->operand_count * sizeof(MOperand));
    original->insts[inst->id] = copy;
    if (inst->kind == PSEUDO_SUCC_ARGS)
        vec_push(arena, &original->blocks[inst->block->id].edges,
                 (OriginalEdge){copy->operands[0].block, copy->operands + 1});
    FOR_OPERANDS(operand, copy)
        if (operand_is_def(operand) && reg_is_virtual(operand->reg))
            original->definitions[vreg_index(operand->reg)] = copy;
}

Original *check_record(Arena *arena, const MFunc *func) {
    Original *original = NEW(arena, Original);
    *original = (Original){arena,
                           func->inst_count,
                           func->block_count,
                           NEW_ARRAY(arena, const MInst *, func->inst_count),
                           NEW_ARRAY(arena, const MInst *, func->vregs.count),
                           NEW_ARRAY(arena, OriginalBlock, func->block_count)};
    FOR_MBLOCKS(block, func) {
        for (uint32_t i = 0; i < block->params.count; i++)
            vec_push(arena, &original->blocks[block->id].params, block->params.items[i]);
        FOR_EVERY_MINST(inst, block)
            record_inst(original, inst);
    }
    return original;
}

static void require(Checker *c, bool holds, const MInst *inst, const char *what) {
    if (holds || c->problem)
        return;
    Buffer text = {0};
    minst_print(inst, &text);
    c->problem = arena_printf(c->original->arena, "%s, in b%u: %s", what, (unsigned)inst->block->id,
                              buffer_string(&text));
    buffer_free(&text);
}

static void add_fact(const Checker *c, Facts *facts, uint32_t holder, Reg value) {
    vec_push(c->original->arena, facts, (Fact){holder, value});
}

static bool holds(const Checker *c, uint32_t holder, Reg value) {
    for (uint32_t i = 0; i < c->facts.count; i++)
        if (c->facts.items[i].holder == holder && c->facts.items[i].value == value)
            return true;
    return false;
}

// Forgets what is in `units` or in `slot`, and wherever `value` was.
static void forget(Checker *c, uint64_t units, uint32_t slot, Reg value) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->facts.count; i++) {
        Fact fact = c->facts.items[i];
        bool is_lost =
            fact.holder < HOLDER_SLOT ? (reg_units(fact.holder) & units) != 0 : fact.holder == slot;
        if (!is_lost && fact.value != value)
            c->facts.items[kept++] = fact;
    }
    c->facts.count = kept;
}

// With `is_partial`, only the active lanes of a vector arrive.
static void copy_facts(Checker *c, uint32_t to, uint32_t from, bool is_partial) {
    c->spare.count = 0;
    if (from >= HOLDER_DEFINITION)
        add_fact(c, &c->spare, to, from - HOLDER_DEFINITION);
    for (uint32_t i = 0; i < c->facts.count; i++)
        if (c->facts.items[i].holder == from)
            add_fact(c, &c->spare, to, c->facts.items[i].value);
    forget(c, to < HOLDER_SLOT ? reg_units(to) : 0, to, REG_NONE);
    for (uint32_t i = 0; i < c->spare.count; i++) {
        Reg value = c->spare.items[i].value;
        if (!is_partial || !vreg_needs_every_lane(c->func, value))
            add_fact(c, &c->facts, to, value);
    }
}

static uint32_t holder_of(const MOperand *operand) {
    return operand->kind == MO_FRAME ? HOLDER_SLOT + operand->frame_object : operand->reg;
}

static bool repeats(const MInst *inst, const MInst *definition) {
    if (!definition || inst->kind != definition->kind || inst->size != definition->size ||
        inst->operand_count != definition->operand_count)
        return false;
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        const MOperand *x = &inst->operands[i], *y = &definition->operands[i];
        if (x->kind == MO_REG || x->kind != y->kind || x->offset != y->offset || x->imm != y->imm)
            return false;
    }
    return true;
}

static void run_added(Checker *c, const MInst *inst) {
    bool is_partial = inst->block->is_tail_predicated && !inst->whole && inst->kind != PSEUDO_UNDEF;
    uint32_t claimed = inst->id < c->remade->count ? c->remade->items[inst->id] : 0;
    if (claimed) {
        require(c, repeats(inst, c->original->definitions[claimed - 1]), inst,
                "this does not repeat a definition");
        copy_facts(c, minst_reg(inst, 0), HOLDER_DEFINITION + REG_FIRST_VIRTUAL + claimed - 1,
                   is_partial);
    } else if (inst->kind == PSEUDO_SPILL) {
        copy_facts(c, holder_of(&inst->operands[1]), minst_reg(inst, 0), is_partial);
    } else if (inst->kind == PSEUDO_COPY || inst->kind == PSEUDO_RELOAD) {
        copy_facts(c, minst_reg(inst, 0), holder_of(&inst->operands[1]), is_partial);
    } else {
        require(c, inst->kind == INST_B, inst, "the allocator has no business adding this");
    }
}

static void check_constraints(Checker *c, const MInst *inst, uint32_t index, const MOperand *was) {
    Reg reg = minst_reg(inst, index);
    require(c, was->fixed ? reg == was->fixed : class_contains((RegClass)was->reg_class, reg), inst,
            "a register is of the wrong class");
    require(c, !(reg_units(reg) & c->func->reserved_units), inst, "a register is reserved");
    require(c,
            was->tied_to == NOT_TIED || was->is_def ||
                reg == minst_reg(inst, (uint32_t)was->tied_to),
            inst, "tied operands differ");
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const MOperand *result = &inst->operands[i];
        bool is_updated = was->tied_to == (int)i || (was->fixed && was->fixed == result->fixed);
        bool must_differ = was->is_def || minst_input_stays_apart(inst, index) ||
                           (result->early_clobber && !is_updated);
        require(c,
                i == index || !operand_is_def(result) || !must_differ ||
                    !(reg_units(result->reg) & reg_units(reg)),
                inst, "an operand overlaps a result");
    }
}

static void run_original(Checker *c, const MInst *inst, const MInst *was, bool is_final) {
    for (uint32_t i = 0; is_final && i < was->operand_count; i++) {
        const MOperand *operand = &was->operands[i];
        if (!operand_is_virtual(operand))
            continue;
        check_constraints(c, inst, i, operand);
        require(c, operand->is_def || holds(c, minst_reg(inst, i), operand->reg), inst,
                "an input is not in its register");
    }
    if (inst->clobbers)
        forget(c, inst->clobbers, 0, REG_NONE);
    for (uint32_t i = 0; i < was->operand_count; i++) {
        if (operand_is_def(&was->operands[i]) && reg_is_virtual(minst_reg(was, i))) {
            forget(c, reg_units(minst_reg(inst, i)), 0, minst_reg(was, i));
            add_fact(c, &c->facts, minst_reg(inst, i), minst_reg(was, i));
        }
    }
}

static bool is_added(const Checker *c, const MInst *inst) {
    return inst && inst->id >= c->original->inst_count;
}

// With no register free, a move from slot to slot saves one, uses it and restores it. If `save`
// starts such a loan, gives the reload that ends it.
static const MInst *end_of_loan(const Checker *c, const MInst *save) {
    const MInst *fill = save->next, *store = fill ? fill->next : NULL;
    const MInst *restore = store ? store->next : NULL;
    if (save->kind != PSEUDO_SPILL || !is_added(c, fill) || !is_added(c, store) ||
        !is_added(c, restore) || store->kind != PSEUDO_SPILL || restore->kind != PSEUDO_RELOAD)
        return NULL;
    Reg reg = minst_reg(save, 0);
    bool is_masked = save->block->is_tail_predicated && class_is_vector(class_of_reg(reg)) &&
                     !(save->whole && restore->whole);
    bool fits = minst_effects(fill).defs == reg_units(reg) && minst_reg(restore, 0) == reg &&
                moperand_equal(&save->operands[1], &restore->operands[1]) &&
                !moperand_equal(&save->operands[1], &store->operands[1]);
    return fits && !is_masked ? restore : NULL;
}

// Every register ends as it began, even one that the borrowed register is only a part of.
static void run_loan(Checker *c, const MInst *save, const MInst *restore) {
    Facts overlapping = {0};
    Reg reg = minst_reg(save, 0);
    for (uint32_t i = 0; i < c->facts.count; i++) {
        Fact fact = c->facts.items[i];
        if (fact.holder < HOLDER_SLOT && fact.holder != reg &&
            (reg_units(fact.holder) & reg_units(reg)))
            add_fact(c, &overlapping, fact.holder, fact.value);
    }
    for (const MInst *inst = save; inst != restore->next; inst = inst->next)
        run_added(c, inst);
    for (uint32_t i = 0; i < overlapping.count; i++)
        add_fact(c, &c->facts, overlapping.items[i].holder, overlapping.items[i].value);
}

static void run_block(Checker *c, const MBlock *block, bool is_final) {
    c->facts.count = 0;
    for (uint32_t i = 0; i < c->at_entry[block->id].count; i++)
        vec_push(c->original->arena, &c->facts, c->at_entry[block->id].items[i]);
    for (const MInst *inst = block->first; inst; inst = inst->next) {
        const MInst *restore = end_of_loan(c, inst);
        if (!is_added(c, inst)) {
            run_original(c, inst, c->original->insts[inst->id], is_final);
        } else if (restore) {
            run_loan(c, inst, restore);
            inst = restore;
        } else {
            run_added(c, inst);
        }
    }
}

// The arguments that the original edge passed, if this edge ends one.
static const MOperand *edge_arguments(const Checker *c, const MBlock *from, const MBlock *to) {
    if (from->id >= c->original->block_count)
        from = from->preds.items[0];
    const OriginalBlock *source = &c->original->blocks[from->id];
    for (uint32_t i = 0; i < source->edges.count; i++)
        if (source->edges.items[i].to == to)
            return source->edges.items[i].args;
    return NULL;
}

static int compare_facts(const void *left, const void *right) {
    const Fact *x = left, *y = right;
    if (x->holder != y->holder)
        return x->holder < y->holder ? -1 : 1;
    return (x->value > y->value) - (x->value < y->value);
}

// Leaves in `spare`, sorted, what holds on arrival: each parameter is wherever its argument was.
static void cross_edge(Checker *c, const MBlock *from, const MBlock *to) {
    const MOperand *args = edge_arguments(c, from, to);
    RegVec params = args ? c->original->blocks[to->id].params : (RegVec){0};
    c->spare.count = 0;
    for (uint32_t i = 0; i < c->facts.count; i++) {
        Fact fact = c->facts.items[i];
        bool is_stale = false;
        for (uint32_t k = 0; k < params.count; k++) {
            is_stale |= fact.value == params.items[k];
            if (fact.value == args[k].reg)
                add_fact(c, &c->spare, fact.holder, params.items[k]);
        }
        if (!is_stale)
            add_fact(c, &c->spare, fact.holder, fact.value);
    }
    for (uint32_t k = 0; k < params.count; k++)
        add_fact(c, &c->spare, HOLDER_DEFINITION + args[k].reg, params.items[k]);
    if (c->spare.count > 1)
        qsort(c->spare.items, c->spare.count, sizeof(Fact), compare_facts);
}

// Keeps what holds on this edge too, and says whether that changed anything.
static bool meet(Checker *c, const MBlock *to) {
    Facts *known = &c->at_entry[to->id];
    if (!c->is_reached[to->id]) {
        c->is_reached[to->id] = true;
        known->items =
            arena_copy(c->original->arena, c->spare.items, c->spare.count * sizeof(Fact));
        known->count = c->spare.count;
        return true;
    }
    uint32_t kept = 0, before = known->count;
    for (uint32_t i = 0, k = 0; i < before; i++) {
        while (k < c->spare.count && compare_facts(&c->spare.items[k], &known->items[i]) < 0)
            k++;
        if (k < c->spare.count && compare_facts(&c->spare.items[k], &known->items[i]) == 0)
            known->items[kept++] = known->items[i];
    }
    known->count = kept;
    return kept != before;
}

static bool sweep(Checker *c) {
    bool changed = false;
    FOR_MBLOCKS(block, c->func) {
        if (!c->is_pending[block->id])
            continue;
        c->is_pending[block->id] = false;
        changed = true;
        run_block(c, block, false);
        for (uint32_t i = 0; i < block->succs.count; i++) {
            cross_edge(c, block, block->succs.items[i]);
            c->is_pending[block->succs.items[i]->id] |= meet(c, block->succs.items[i]);
        }
    }
    return changed;
}

const char *check_allocation(const Original *original, const MFunc *func, const U32Vec *remade) {
    Arena *arena = original->arena;
    Checker c = {.original = original, .func = func, .remade = remade};
    c.at_entry = NEW_ARRAY(arena, Facts, func->block_count);
    c.is_reached = NEW_ARRAY(arena, bool, func->block_count);
    c.is_pending = NEW_ARRAY(arena, bool, func->block_count);
    c.is_reached[func->entry->id] = c.is_pending[func->entry->id] = true;
    while (sweep(&c))
        continue;
    FOR_MBLOCKS(block, func)
        if (c.is_reached[block->id])
            run_block(&c, block, true);
    return c.problem;
}
