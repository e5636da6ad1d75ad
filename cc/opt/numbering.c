#include "cc/opt/numbering.h"

enum { MAX_PROBES = 24 };

struct NumberedInst {
    Inst *inst;
    uint32_t hash;
    uint32_t next; // one more than the index of an older entry in its bucket, or 0
};

Numbering numbering_new(Arena *arena, const DomTree *tree, uint32_t inst_count) {
    uint32_t size = 1U << bit_length(inst_count / 2 + 8);
    Numbering numbering = {arena, tree, NEW_ARRAY(arena, uint32_t, size), size - 1, {0}};
    vec_reserve(arena, &numbering.entries, inst_count);
    return numbering;
}

static bool is_pure(const Inst *inst) {
    if (inst->op == OP_CALL)
        return inst->result_count > 0 && !inst_may_read(inst) && !inst_has_effect(inst);
    return !op_has(inst->op,
                   OP_MAY_READ | OP_MAY_WRITE | OP_HAS_EFFECT | OP_IS_PINNED | OP_IS_TERMINATOR);
}

static bool signatures_agree(const Signature *a, const Signature *b) {
    if (a->param_count != b->param_count || a->result_count != b->result_count ||
        a->is_variadic != b->is_variadic || a->is_non_secure != b->is_non_secure)
        return false;
    for (uint32_t i = 0; a != b && i < a->param_count + a->result_count; i++) {
        const AbiValue *x = i < a->param_count ? &a->params[i] : &a->results[i - a->param_count];
        const AbiValue *y = i < a->param_count ? &b->params[i] : &b->results[i - a->param_count];
        if (x->type != y->type || x->in_fp_registers != y->in_fp_registers ||
            x->continues != y->continues || x->align8 != y->align8 ||
            x->starts_quad != y->starts_quad || x->extension != y->extension ||
            x->narrow_bits != y->narrow_bits || x->copy_size != y->copy_size ||
            x->copy_align != y->copy_align)
            return false;
    }
    return true;
}

bool insts_are_alike(const Inst *a, const Inst *b) {
    if (a->op != b->op || a->arg_count != b->arg_count || a->result_count != b->result_count ||
        (a->result_count > 0 && inst_result(a)->type != inst_result(b)->type))
        return false;
    if (op_has(a->op, OP_HAS_ACCESS))
        return a->access.is_volatile == b->access.is_volatile &&
               a->access.ordering == b->access.ordering;
    switch (a->op) {
    case OP_ICMP:
    case OP_FCMP:
    case OP_PAIR_CMP: return a->cond == b->cond;
    case OP_CALL: return signatures_agree(a->signature, b->signature);
    case OP_ASM: return false;
    default: return true;
    }
}

static bool are_equal(const Inst *a, const Inst *b) {
    if (a->op != b->op || a->arg_count != b->arg_count)
        return false;
    if (a->arg_count == 2 && inst_arg(a, 0) == inst_arg(b, 1) && inst_arg(a, 1) == inst_arg(b, 0)) {
        if (a->op == OP_ICMP || a->op == OP_FCMP)
            return a->cond == cond_swap(b->cond);
        if (op_has(a->op, OP_IS_COMMUTATIVE))
            return true;
    }
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (inst_arg(a, i) != inst_arg(b, i))
            return false;
    return insts_are_alike(a, b);
}

Inst *numbering_find_or_add(Numbering *numbering, Inst *inst) {
    if (!is_pure(inst))
        return NULL;
    // A sum, so that the order of the operands does not matter.
    uint32_t hash = inst->op * 0x85ebca6bU;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        uint32_t mixed = inst_arg(inst, i)->id * 0x9e3779b1U;
        hash += mixed ^ mixed >> 15;
    }
    uint32_t *bucket = &numbering->buckets[(hash ^ hash >> 16) & numbering->mask];
    unsigned probes = 0;
    for (uint32_t next = *bucket; next && probes++ < MAX_PROBES;) {
        const NumberedInst *entry = &numbering->entries.items[next - 1];
        Inst *other = entry->inst;
        next = entry->next;
        if (entry->hash == hash && other != inst && other->block && are_equal(other, inst) &&
            dom_dominates(numbering->tree, other->block, inst->block)) {
            other->flags &= inst->flags;
            return other;
        }
    }
    vec_push(numbering->arena, &numbering->entries, (NumberedInst){inst, hash, *bucket});
    *bucket = numbering->entries.count;
    return NULL;
}
