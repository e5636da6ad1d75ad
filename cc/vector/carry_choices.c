// A loop that keeps only the index of its best element, as in `if (x[i] < x[best]) best = i`, loads
// that element again in every round. Here the element is carried beside its index, chosen by the
// same condition, which makes the loop an ordinary search for an extreme.
#include "cc/vector/vectorise.h"

#include "cc/analysis/scev.h"
#include "cc/ir/build.h"
#include "cc/opt/simplify.h"

enum { MAX_INSTS = 64 };

// If the address is an invariant plus a multiple of `index`, gives it for another index.
static const Poly *address_for(Scev *scev, const Loop *loop, const Inst *load, Value *index,
                               const Poly *other) {
    PolyTable *table = &scev->table;
    const Poly *address = scev_at(scev, inst_arg(load, 0), loop->header),
               *own = poly_value(table, index);
    for (unsigned i = 0; i < address->count; i++) {
        const Term *term = &address->terms[i];
        if (term->factors[0]->value != index || term->factors[1])
            continue;
        const Poly *base = poly_sub(table, address, poly_term(table, own->bits, *term));
        return poly_is_invariant(base, loop)
                   ? poly_add(table, base, poly_scale(table, other, (int64_t)term->coefficient))
                   : NULL;
    }
    return NULL;
}

static Inst *find_load(Scev *scev, const Loop *loop, const Poly *address, Type type) {
    FOR_INSTS(inst, loop->header)
        if (inst->op == OP_LOAD && inst_result(inst)->type == type &&
            scev_at(scev, inst_arg(inst, 0), loop->header) == address)
            return inst;
    return NULL;
}

// A narrow element is carried as its one user extends it.
static Value *extended_like(Builder *b, const Inst *extension, Value *element) {
    if (!extension)
        return element;
    FOR_USES(use, element)
        if (use->user->op == extension->op &&
            inst_result(use->user)->type == inst_result(extension)->type &&
            use->user->block == b->block)
            return inst_result(use->user);
    return build_convert(b, extension->op, inst_result(extension)->type, element);
}

static bool carry_choice(Scev *scev, const Loop *loop, Value *index, Inst *load) {
    const Inst *choice = value_match(edge_arg(loop->back_edge, index->position), OP_SELECT);
    if (!choice || type_bits(index->type) != POINTER_BITS ||
        (inst_arg(choice, 1) != index && inst_arg(choice, 2) != index))
        return false;
    bool keeps_first = inst_arg(choice, 1) == index;
    const Poly *rival = scev_at(scev, inst_arg(choice, keeps_first ? 2 : 1), loop->header);
    const Poly *start = scev_at(scev, edge_arg(loop->entry_edge, index->position), loop->preheader);
    const Poly *first = rival && start ? address_for(scev, loop, load, index, start) : NULL;
    Type type = inst_result(load)->type;
    const Inst *other =
        first ? find_load(scev, loop, address_for(scev, loop, load, index, rival), type) : NULL;
    if (!other || other == load)
        return false;
    const Inst *user = value_has_one_use(inst_result(load)) ? inst_result(load)->uses->user : NULL;
    const Inst *extension = user && (user->op == OP_SEXT || user->op == OP_ZEXT) ? user : NULL;
    Value *old = inst_result(extension ? extension : load),
          *param = block_add_param(loop->header, old->type);
    Value *address = scev_expand(scev, first, TYPE_PTR, loop->preheader);
    Builder b = builder_at_end(loop->preheader);
    edge_add_arg(loop->entry_edge,
                 extended_like(&b, extension, build_load(&b, type, address, load->access)));
    b = builder_at_end(loop->header);
    Value *element = extended_like(&b, extension, inst_result(other));
    edge_add_arg(loop->back_edge,
                 build_select(&b, inst_arg(choice, 0), keeps_first ? param : element,
                              keeps_first ? element : param));
    value_replace_uses(old, param);
    remove_if_dead(old->inst);
    return true;
}

static bool only_reads(const Block *body) {
    unsigned size = 0;
    for (const Inst *inst = body->first; inst != body->last; inst = inst->next)
        if (inst_has_effect(inst) || ++size > MAX_INSTS)
            return false;
    return true;
}

static void carry_choices_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        uint32_t count =
            loop->blocks.count == 1 && only_reads(loop->header) ? loop->header->params.count : 0;
        for (uint32_t j = 0; j < count; j++) {
            Scev *scev = scev_new(ctx, func);
            Inst *inst = loop->header->first;
            while (inst && (inst->op != OP_LOAD ||
                            !carry_choice(scev, loop, loop->header->params.items[j], inst)))
                inst = inst->next;
        }
    }
}

const Pass carry_choices_pass = {"carry-choices", carry_choices_run, .needs = SIMPLE_LOOPS};
