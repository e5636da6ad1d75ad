// A loop over `s->data[i]` while `i < s->length` loads those fields in every round if its stores
// might change them. The vector loop loads them once; its overlap tests then cover them too.
#include "cc/vector/kernel.h"

#include "cc/ir/build.h"

enum { MAX_SEARCH = 48 };

// Another loop's values may be gone by the time that this one is replaced.
static bool is_in_other_loop(const Kernel *kernel, const Block *block) {
    const Loop *loop = loop_of(kernel->loop->forest, block);
    return loop && !loop_contains(loop, kernel->loop->preheader);
}

// The value that `load` would give in the preheader, if the way there has already loaded it.
static Value *find_earlier_load(Kernel *kernel, const Inst *load, Value *address) {
    MemRef ref = mem_ref(address, type_bytes(inst_result(load)->type), load->access);
    const Block *block = kernel->loop->preheader;
    for (unsigned budget = MAX_SEARCH;; block = block_pred(block, 0)) {
        FOR_INSTS_BACKWARDS(inst, block) {
            if (--budget == 0 || alias_may_write(kernel->aliases, inst, &ref))
                return NULL;
            if (inst->op != OP_LOAD || inst_result(inst)->type != inst_result(load)->type)
                continue;
            MemRef earlier = mem_ref_of(inst);
            if (alias_query(kernel->aliases, &earlier, &ref) == ALIAS_MUST) {
                access_share(&inst->access, load->access);
                return inst_result(inst);
            }
        }
        if (block->preds.count != 1 || is_in_other_loop(kernel, block_pred(block, 0)))
            return NULL;
    }
}

static bool is_reached_in_first_round(const Kernel *kernel, const Block *block) {
    const Loop *loop = kernel->loop;
    for (uint32_t i = 0; i < loop->exits.count; i++)
        if (!dom_dominates(kernel->scev->dom, block, loop->exits.items[i]->from))
            return false;
    return true;
}

// Gives whether all its arguments have a value before the loop. `any_hoisted` says if one needed
// it.
static bool find_arguments(const Kernel *kernel, const Inst *inst, Value **args,
                           bool *any_hoisted) {
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Value *arg = inst_arg(inst, i);
        args[i] =
            loop_is_invariant(kernel->loop, arg) ? arg : map_pointer(&kernel->hoisted, arg->id);
        if (!args[i])
            return false;
        *any_hoisted = *any_hoisted || args[i] != arg;
    }
    return true;
}

// The same computation, if one of its arguments already feeds it on the way to the loop.
static Value *find_earlier_result(const Kernel *kernel, const Inst *inst, Value *const *args) {
    unsigned budget = MAX_SEARCH;
    for (const Use *use = args[0]->uses; use && budget-- > 0; use = use->next) {
        const Inst *other = use->user;
        bool is_same =
            other->op == inst->op && other->flags == inst->flags && other->result_count == 1 &&
            inst_result(other)->type == inst_result(inst)->type &&
            (inst->op == OP_ICMP || inst->op == OP_FCMP ? other->cond == inst->cond : true);
        for (uint32_t i = 0; is_same && i < inst->arg_count; i++)
            is_same = inst_arg(other, i) == args[i];
        if (is_same && dom_is_reachable(kernel->scev->dom, other->block) &&
            !is_in_other_loop(kernel, other->block) &&
            dom_dominates(kernel->scev->dom, other->block, kernel->loop->preheader))
            return inst_result(other);
    }
    return NULL;
}

static Value *hoist(Kernel *kernel, const Inst *inst, bool follows_store) {
    Value *args[3];
    bool any_hoisted = false;
    if (inst->result_count != 1 || inst->arg_count == 0 || inst->arg_count > 3 ||
        inst_has_effect(inst) || !find_arguments(kernel, inst, args, &any_hoisted))
        return NULL;
    Value *earlier;
    if (inst->op == OP_LOAD) {
        earlier = find_earlier_load(kernel, inst, args[0]);
        // A pointer that the first round overwrites before using it need not be valid yet.
        bool is_safe =
            is_reached_in_first_round(kernel, inst->block) && !(any_hoisted && follows_store);
        if (!earlier && !is_safe &&
            !address_is_dereferenceable(args[0], inst_result(inst)->type, inst->access))
            return NULL;
    } else if (inst_is_speculatable(inst)) {
        earlier = find_earlier_result(kernel, inst, args);
    } else {
        return NULL;
    }
    if (earlier)
        return earlier;
    Builder b = builder_at_end(kernel->loop->preheader);
    Inst *copy = build_like(&b, inst, args);
    // A promise not to overflow holds only where the original would have run.
    if (!is_reached_in_first_round(kernel, inst->block))
        copy->flags &= (uint16_t)~FLAGS_POISON;
    return inst_result(copy);
}

void kernel_hoist_loads(Kernel *kernel) {
    bool follows_store = false;
    for (uint32_t i = 0; i < kernel->loop->blocks.count; i++) {
        FOR_INSTS(inst, kernel->loop->blocks.items[i]) {
            follows_store = follows_store || inst->op == OP_STORE;
            Value *value = hoist(kernel, inst, follows_store);
            if (!value)
                continue;
            map_slot(kernel->graph->arena, &kernel->hoisted, inst_result(inst)->id)->pointer =
                value;
            if (!type_is_float(value->type) && !type_is_vector(value->type))
                scev_assume_equal(kernel->scev, inst_result(inst), value);
        }
    }
}
