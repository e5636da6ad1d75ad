// Decides, once for each loop, whether it can be vectorised at all: the cheap tests come first,
// then the count and the body are read, and last come the rules that need them.
#include "cc/vector/kernel.h"

#include <stdlib.h>

enum { MAX_INSTS = 400, MAX_FIXED_LOADS = 2 };
enum { MAX_EXTENT = 1 << 29, MAX_STRIDE = 1 << 14 };

static bool refuse_call(const Kernel *kernel, const Inst *call) {
    const Symbol *callee = inst_callee(call);
    bool is_invariant = call->result_count > 0 && call->arg_count > 1;
    for (uint32_t i = 1; i < call->arg_count; i++)
        is_invariant = is_invariant && loop_is_invariant(kernel->loop, inst_arg(call, i));
    bool has_body = callee->flags & SYMBOL_DEFINED;
    if (is_invariant || has_body)
        remark_advise(kernel->remark, has_body ? "letting it be inlined" : "moving the call out");
    return remark_refuse(kernel->remark, "it calls '%s'%s", callee->name->text,
                         is_invariant || has_body ? "" : ", which has no vector form");
}

// The cheap tests, made before anything is analysed.
static bool check_shape(Kernel *kernel) {
    const Loop *loop = kernel->loop;
    Remark *remark = kernel->remark;
    unsigned size = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            if (inst->op == OP_CALL && inst_callee(inst))
                return refuse_call(kernel, inst);
            if (inst->op == OP_CALL || inst->op == OP_ASM)
                return remark_refuse(remark, inst->op == OP_CALL ? "it calls through a pointer"
                                                                 : "it holds assembly");
            if (op_has(inst->op, OP_HAS_ACCESS) &&
                (inst->access.is_volatile || inst->access.ordering != ORDER_NONE))
                return remark_refuse(remark, "%s is volatile or atomic",
                                     remark_name(remark, inst, "an access"));
            if (inst_has_vectors(inst))
                return remark_refuse(remark, "it already uses vectors");
            if (inst->op == OP_INTRINSIC)
                return remark_refuse(remark, "it uses an intrinsic");
            if (++size > MAX_INSTS)
                return remark_refuse(remark, "it is too long");
        }
    }
    return loop->exits.count <= 2 || remark_refuse(remark, "it has more than two ways out");
}

static bool find_count(Kernel *kernel) {
    const Loop *loop = kernel->loop;
    const TripCount *count = NULL;
    for (uint32_t i = 0; i < loop->exits.count; i++) {
        Edge *exit = loop->exits.items[i];
        const TripCount *own = count ? NULL : scev_exit_count(kernel->scev, loop, exit);
        *(own ? &kernel->counted_exit : &kernel->early_exit) = exit;
        count = own ? own : count;
    }
    if (!count || count->may_wrap ||
        (!kernel->early_exit && kernel->counted_exit->from != loop->latch))
        return remark_refuse(kernel->remark, "the number of rounds is not known when it starts");
    kernel->rounds = kernel->count = count->rounds;
    kernel->max_count = count->max_rounds;
    kernel->packing = 1;
    // If the count is tested first, the last round does not get as far as the search.
    if (kernel->early_exit &&
        dom_dominates(kernel->scev->dom, kernel->counted_exit->from, kernel->early_exit->from)) {
        kernel->count = poly_offset(&kernel->scev->table, count->rounds, -1);
        kernel->max_count--;
    }
    return true;
}

// Sees to it that the vector loop runs only if `poly` is at most `most`. False if it never is.
static bool require_at_most(Kernel *kernel, const Poly *poly, uint32_t most) {
    Scev *scev = kernel->scev;
    if (!poly)
        return false;
    Range range = scev_range(scev, poly, kernel->loop->preheader);
    if (range.umax > most)
        vec_push(kernel->graph->arena, &kernel->extent_tests,
                 (OverlapTest){poly_constant(&scev->table, 32, most), poly, NULL});
    return range.umin <= most;
}

static bool is_parameter(const Value *object) {
    return object->kind == VALUE_PARAM && object->block == object->block->func->entry;
}

// How many bytes can surely be read from the start of an object. A weak one may be replaced by a
// smaller one, or be missing.
static uint32_t readable_bytes(const Value *object) {
    if (object->kind == VALUE_SLOT)
        return object->slot->size;
    if (object->kind == VALUE_SYMBOL && object->symbol->linkage != LINKAGE_WEAK)
        return object->symbol->flags & SYMBOL_DEFINED ? object->symbol->size
                                                      : object->symbol->extent;
    if (!is_parameter(object))
        return 0;
    const AbiValue *param = &object->block->func->signature->params[object->position];
    return MAX(param->extent, param->copy_size);
}

// Whether every element up to the count can be shown, now or before the loop, to lie within an
// object whose size is known.
static bool is_all_there(Kernel *kernel, const Access *access, Value *object) {
    uint32_t size = readable_bytes(object);
    if (size < access_size(access) || access->index || !poly_is_constant(access->step))
        return false;
    Scev *scev = kernel->scev;
    Value *base = object->kind == VALUE_SYMBOL ? const_symbol(scev->func, object->symbol, 0)
                  : object->kind == VALUE_SLOT ? object->slot->address
                                               : object;
    const Poly *first = poly_sub(&scev->table, access->start, poly_value(&scev->table, base));
    uint32_t room = size - (uint32_t)access_size(access);
    int64_t step = poly_signed(access->step);
    if (!require_at_most(kernel, first, room))
        return false;
    if (step == 0)
        return true;
    if (poly_is_constant(first))
        room = step > 0 ? room - (uint32_t)first->constant : (uint32_t)first->constant;
    uint32_t most = (uint32_t)(room / llabs(step)) + 1;
    if (kernel->max_count > most && !require_at_most(kernel, kernel->count, most))
        return false;
    kernel->max_count = MIN(kernel->max_count, most);
    const Poly *last_round = poly_offset(&scev->table, kernel->count, -1);
    return poly_is_constant(first) ||
           require_at_most(
               kernel, scev_in_round(scev, (Recurrence){first, access->step}, last_round), room);
}

static bool refuse_unsized(const Kernel *kernel, const Access *access, const Value *object) {
    Remark *remark = kernel->remark;
    const char *name = remark_name(remark, access->inst, "the array");
    if (is_parameter(object) && readable_bytes(object) == 0 && !access->index &&
        poly_is_constant(access->step))
        remark_advise(remark, "'[static N]' on the parameter, for a constant N,");
    return remark_refuse(remark, "it can end early, and the size of %s is not known", name);
}

// A vector search reads beyond the element that stops it.
static bool check_search(Kernel *kernel) {
    Remark *remark = kernel->remark;
    if (kernel->inner || kernel->reductions.count > 0 || !kernel->stop || kernel->stop->is_carried)
        return remark_refuse(remark, "it can end early, and keeps a running result");
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *access = kernel->accesses.items[i];
        if (access->is_store)
            return remark_refuse(remark, "it can end early, and stores to %s",
                                 remark_name(remark, access->inst, "memory"));
        Value *object = kernel->footprints.items[i].ref.object;
        if (!access->is_hoisted && !is_all_there(kernel, access, object))
            return refuse_unsized(kernel, access, object);
    }
    return kernel_can_leave(kernel, kernel->early_exit);
}

// Whether the count is known only if the hoisted loads keep their values.
static bool count_follows_hoisted_loads(const Kernel *kernel) {
    const TripCount *count = scev_exit_count(scev_new(kernel->ctx, kernel->scev->func),
                                             kernel->loop, kernel->counted_exit);
    return !count || count->may_wrap;
}

static bool may_change_hoisted_load(const Kernel *kernel, const Footprint *store) {
    for (uint32_t i = 0; i < kernel->accesses.count; i++)
        if (kernel->accesses.items[i]->is_hoisted &&
            !alias_never(kernel->aliases, &kernel->footprints.items[i].ref, &store->ref))
            return true;
    return false;
}

// Sees to it that the vector loop runs only if `a` is not less than `b`.
static bool require_at_least(Kernel *kernel, const Poly *a, const Poly *b, bool is_signed) {
    Scev *scev = kernel->scev;
    int64_t bias = is_signed ? INT32_MIN : 0;
    OverlapTest test = {poly_offset(&scev->table, a, bias), poly_offset(&scev->table, b, bias),
                        NULL};
    if (!scev_proves(scev, is_signed ? COND_SGE : COND_UGE, a, b, kernel->loop->preheader))
        vec_push(kernel->graph->arena, &kernel->extent_tests, test);
    return test.value && test.limit;
}

// Sees to it that the vector loop runs only if the exit is really taken when the count says.
static bool require_true_count(Kernel *kernel) {
    PolyTable *table = &kernel->scev->table;
    const TripCount *count = scev_exit_count(kernel->scev, kernel->loop, kernel->counted_exit);
    if (!count || !count->is_presumed)
        return count != NULL;
    LoopTest last = scev_last_test(kernel->scev, kernel->loop, count);
    const Poly *gap = poly_sub(table, last.sides[0], last.sides[1]);
    if (!gap || last.cond == COND_NE)
        return require_at_most(kernel, gap, 0);
    unsigned low = last.cond & WHEN_LESS ? 0 : 1;
    return require_at_least(kernel, last.sides[low], last.sides[1 - low],
                            cond_is_signed(last.cond)) &&
           (!(last.cond & WHEN_EQUAL) ||
            require_at_most(kernel, poly_offset(table, gap, -1), UINT32_MAX - 1));
}

// A store may overwrite the limit or the stride that was loaded, and so end a loop that would
// otherwise have left memory, or never have ended. The overlap tests will find that store only if
// the count is true and the extents don't wrap.
static bool limit_unsure_stores(Kernel *kernel) {
    PolyTable *table = &kernel->scev->table;
    bool is_limit_loaded = kernel->hoisted.count > 0 && count_follows_hoisted_loads(kernel),
         can_hold = true;
    uint32_t most = UINT32_MAX;
    for (uint32_t i = 0; i < kernel->footprints.count; i++) {
        const Footprint *store = &kernel->footprints.items[i];
        if (!store->is_store || !may_change_hoisted_load(kernel, store))
            continue;
        if (!poly_is_constant(store->step)) {
            const Poly *raised = poly_offset(table, store->step, MAX_STRIDE);
            can_hold = can_hold && require_at_most(kernel, raised, 2 * MAX_STRIDE);
            most = MIN(most, MAX_EXTENT / MAX_STRIDE);
        } else if (is_limit_loaded) {
            most = MIN(most, (uint32_t)(MAX_EXTENT / MAX(llabs(poly_signed(store->step)), 1)));
        }
    }
    if (most == UINT32_MAX)
        return true;
    const Poly *last_round = poly_offset(table, kernel->count, -1);
    return (can_hold && require_at_most(kernel, last_round, most) &&
            (!is_limit_loaded || require_true_count(kernel))) ||
           remark_refuse(kernel->remark, "its stores may change its count or its stride");
}

// These can't be made before the loop, so each would be a gather, for the sake of one number.
static bool check_fixed_loads(Kernel *kernel) {
    unsigned count = 0;
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *access = kernel->accesses.items[i];
        count += !access->is_hoisted && !access->index && !access->inner_step &&
                 poly_equals(access->step, 0);
        if (count > MAX_FIXED_LOADS) {
            remark_advise(kernel->remark, "loading it before the loop");
            return remark_refuse(kernel->remark, "%s is loaded only in some rounds",
                                 remark_name(kernel->remark, access->inst, "an invariant"));
        }
    }
    return true;
}

bool kernel_read(Kernel *kernel) {
    const Loop *loop = kernel->loop;
    if (!check_shape(kernel))
        return false;
    if (loop->children.count > 0) {
        kernel->inner = NEW(kernel->graph->arena, InnerLoop);
        kernel->inner->loop = loop->children.items[0];
    }
    kernel_hoist_loads(kernel);
    if (!find_count(kernel) || !kernel_read_body(kernel))
        return false;
    if (kernel->has_float_arithmetic && kernel->ctx->options.ieee_subnormals)
        return remark_refuse(
            kernel->remark,
            "vectors flush subnormal floats, which -fdenormal-fp-math=ieee forbids");
    return kernel_find_reductions(kernel) && check_fixed_loads(kernel) &&
           (loop->header->hints.independent || limit_unsure_stores(kernel)) &&
           (!kernel->early_exit || check_search(kernel));
}
