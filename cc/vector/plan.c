#include "cc/vector/plan.h"

#include "cc/vector/profit.h"

const char *footprint_name(const Kernel *kernel, unsigned index) {
    return remark_name(kernel->remark, kernel->footprint_insts.items[index], "another array");
}

static bool check_dependences(Plan *plan) {
    const Kernel *kernel = plan->kernel;
    uint32_t count = kernel->footprints.count;
    Footprint *footprints = NEW_ARRAY(kernel->graph->arena, Footprint, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        footprints[i] = kernel->footprints.items[i];
        footprints[i].position = plan->order[footprints[i].position];
    }
    bool drifts = plan->lanes % kernel->packing != 0;
    DependenceQuery query = {footprints, count, kernel->rounds,
                             plan_rounds_at_once(plan) + (drifts ? 2 : 0), .members_drift = drifts};
    Dependences found = plan->dependences =
        dependences_find(kernel->scev, kernel->aliases, kernel->loop, &query);
    for (uint32_t i = 0; i < kernel->extent_tests.count; i++)
        vec_push(kernel->graph->arena, &plan->dependences.tests, kernel->extent_tests.items[i]);
    if (found.kind == DEPENDENCE_NONE)
        return true;
    bool is_one_object = footprints[found.first].ref.object == footprints[found.second].ref.object;
    unsigned store = footprints[found.second].is_store ? found.second : found.first;
    const char *name = footprint_name(kernel, store),
               *other = footprint_name(kernel, found.first + found.second - store);
    if (!is_one_object)
        remark_advise(kernel->remark, "'restrict' on %s", name);
    plan->obstacle =
        found.kind == DEPENDENCE_CERTAIN
            ? arena_printf(kernel->graph->arena, "nearby rounds depend on each other through %s",
                           name)
        : is_one_object
            ? arena_printf(kernel->graph->arena, "rounds may depend on each other through %s", name)
            : arena_printf(kernel->graph->arena, "%s may overlap %s", name, other);
    return false;
}

static bool is_acceptable(Plan *plan) {
    const Kernel *kernel = plan->kernel;
    if (!plan_widen(plan) || !check_dependences(plan))
        return false;
    if (optimising_for_size(kernel->ctx) && plan_grows_code(plan))
        plan->obstacle = "the code would grow";
    else if (plan_cycles(plan) >= kernel_scalar_cycles(kernel))
        plan->obstacle = "scalar code is faster";
    else
        return true;
    return false;
}

static unsigned widest_access(const Kernel *kernel) {
    unsigned widest = 8;
    for (uint32_t i = 0; i < kernel->accesses.count; i++)
        if (!kernel->accesses.items[i]->is_hoisted &&
            !poly_equals(kernel->accesses.items[i]->step, 0))
            widest = MAX(widest, type_bits(kernel->accesses.items[i]->type));
    return widest;
}

// Gives why the widest lanes fail, if they do.
static const char *try_lanes(Plan *best, const Kernel *kernel) {
    const char *obstacle = NULL;
    for (unsigned width = widest_access(kernel); width <= 32; width *= 2) {
        Plan plan = {.kernel = kernel, .lanes = kernel->ctx->target->vector_bits / width};
        if (is_acceptable(&plan) &&
            (best->blocks.count == 0 || plan_cycles(&plan) < plan_cycles(best))) {
            plan_discard(best);
            *best = plan;
        } else {
            plan_discard(&plan);
        }
        obstacle = plan.obstacle;
        // Half the lanes would take twice the accesses, which alone would cost more.
        if (best->kernel == kernel && best->step_cycles <= 4 * kernel->accesses.count + 1)
            break;
    }
    return obstacle;
}

// Gives why the kernel fails as it is, if it does.
static const char *try_versions(Plan *best, const Kernel *kernel) {
    const Kernel *versions[] = {kernel_pack(kernel), kernel_fuse_fields(kernel, 0)};
    const char *obstacle = try_lanes(best, kernel);
    for (unsigned i = 0; i < COUNT_OF(versions); i++)
        if (versions[i])
            try_lanes(best, versions[i]);
    return obstacle;
}

// A second loop can go on from where sums and bitwise reductions have got to.
static bool can_be_continued(const Kernel *kernel) {
    for (uint32_t i = 0; i < kernel->reductions.count; i++) {
        const Reduction *reduction = &kernel->reductions.items[i];
        if (reduction->kind == REDUCTION_MIN || reduction->kind == REDUCTION_MAX ||
            reduction->kind > REDUCTION_XOR || reduction->is_ordered)
            return false;
    }
    return !kernel->inner && !kernel->early_exit;
}

// Whether the masked plan uses gathers, or part of a register for some access.
static bool wastes_accesses(const Kernel *kernel, const Plan *masked) {
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *access = kernel->accesses.items[i];
        if (!poly_equals(access->step, 0) && poly_is_constant(access->step) &&
            (!access_is_contiguous(access) ||
             type_bits(access->type) * masked->lanes < kernel->ctx->target->vector_bits))
            return true;
    }
    return false;
}

static void try_whole(Plan *best, const Plan *masked, const Kernel *kernel, unsigned width) {
    if (!kernel || width < widest_access(kernel))
        return;
    Plan plan = {kernel, kernel->ctx->target->vector_bits / width, .is_whole = true};
    if (plan_widen(&plan) && plan_whole_vectors_pay(&plan, masked) && check_dependences(&plan) &&
        (best->blocks.count == 0 ||
         plan_cycles_after(&plan, masked) < plan_cycles_after(best, masked))) {
        plan_discard(best);
        *best = plan;
    } else {
        plan_discard(&plan);
    }
}

static Plan plan_whole_vectors(const Kernel *kernel, const Plan *masked) {
    Plan best = {0};
    const Kernel *paired = kernel_pair_rounds(kernel);
    for (unsigned width = 8; width <= 32; width *= 2) {
        try_whole(&best, masked, kernel, width);
        if (width > 8)
            try_whole(&best, masked, kernel_fuse_fields(kernel, width / 8), width);
        if (width > 8 && paired)
            try_whole(&best, masked, kernel_fuse_fields(paired, width / 8), width);
    }
    return best;
}

// One test serves for two whose limits differ by a constant.
static void add_test(const Kernel *kernel, Dependences *all, OverlapTest test) {
    for (uint32_t i = 0; i < all->tests.count; i++) {
        OverlapTest *other = &all->tests.items[i];
        const Poly *excess = poly_sub(&kernel->scev->table, test.limit, other->limit);
        if (test.value == other->value && test.unless_zero == other->unless_zero &&
            poly_is_constant(excess)) {
            other->limit = poly_signed(excess) > 0 ? test.limit : other->limit;
            return;
        }
    }
    vec_push(kernel->graph->arena, &all->tests, test);
}

// Writes the masked plan again, to follow whole vectors, if those save enough.
static void put_whole_vectors_first(Plan *masked, const Kernel *kernel) {
    Arena *arena = kernel->graph->arena;
    Plan *whole = NEW(arena, Plan);
    *whole = plan_whole_vectors(kernel, masked);
    if (whole->blocks.count == 0)
        return;
    Plan rest = {masked->kernel, masked->lanes, .ahead = whole};
    bool is_done = plan_widen(&rest) && check_dependences(&rest);
    CHECK(is_done);
    plan_discard(masked);
    for (uint32_t i = 0; i < rest.blocks.count; i++)
        vec_push(arena, &whole->blocks, rest.blocks.items[i]);
    rest.blocks = whole->blocks;
    for (uint32_t i = 0; i < whole->dependences.tests.count; i++)
        add_test(kernel, &rest.dependences, whole->dependences.tests.items[i]);
    *masked = rest;
}

Plan plan_kernel(const Kernel *kernel) {
    Plan best = {0};
    const char *obstacle = try_versions(&best, kernel);
    const Kernel *forwards = best.kernel, *reversed = kernel_reverse(kernel);
    if (reversed)
        try_versions(&best, reversed);
    const Kernel *chosen = best.kernel == forwards ? kernel : reversed;
    if (best.blocks.count == 0)
        remark_refuse(kernel->remark, "%s",
                      obstacle ? obstacle : "its arithmetic has no vector form");
    else if (best.is_loop && !optimising_for_size(kernel->ctx) && can_be_continued(chosen) &&
             wastes_accesses(chosen, &best))
        put_whole_vectors_first(&best, chosen);
    return best;
}
