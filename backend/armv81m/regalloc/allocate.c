// The register allocation pass: its stages in order, and with --verify the check of the result.
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/regalloc/allocator.h"
#include "backend/armv81m/regalloc/check.h"

static void allocate(Context *ctx, MFunc *func) {
    Arena *arena = ctx->scratch;
    const Original *original = ctx->options.verify ? check_record(arena, func) : NULL;
    Allocator a = {.ctx = ctx, .arena = arena, .func = func};
    a.block_count = func->block_count;
    a.blocks = NEW_ARRAY(arena, BlockInfo, a.block_count);
    a.value_count = func->vregs.count;
    a.values = NEW_ARRAY(arena, ValueInfo, a.value_count);
    find_lives(&a);
    merge_pieces(&a);
    assign_registers(&a);
    if (ctx->options.level != LEVEL_O0)
        improve_assignment(&a);
    rewrite_function(&a);
    func->is_allocated = true;
    const char *problem = original ? check_allocation(original, func, &a.remade) : NULL;
    if (problem)
        internal_error("wrong allocation: %s", problem);
}

const Pass allocate_pass = {"allocate", .run_on_machine = allocate, .required = true};
