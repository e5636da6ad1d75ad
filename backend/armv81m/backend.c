#include "backend/armv81m/backend.h"

#include "backend/armv81m/asm/assemble.h"
#include "backend/armv81m/mir/loops.h"
#include "backend/armv81m/mir/print.h"
#include "backend/armv81m/mir/verify.h"
#include "backend/armv81m/output.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/select/select.h"
#include "cc/support/diag.h"

struct Backend {
    Context *ctx;
    Unit *unit;
    bool as_text;
    Object *object;
    DataPlan *data;
    Dwarf *dwarf;         // NULL without -g
    Arena code_arena;     // holds one MFunc at a time
    const Func *retrying; // the function that `retreats` belongs to
    uint8_t *retreats;
    uint32_t retry_count;
    Map known_clobbers;
};

static ObjectGoal goal_of(const Context *ctx) {
    switch (ctx->options.level) {
    case LEVEL_O0: return GOAL_DEBUG;
    case LEVEL_OG:
    case LEVEL_O1: return GOAL_SOME_SPEED;
    default: return optimising_for_size(ctx) ? GOAL_SIZE : GOAL_SPEED;
    }
}

Backend *backend_new(Context *ctx, Unit *unit, bool as_text) {
    ObjectOptions options = {.machine = ctx->target->machine,
                             .source_name = unit->source_name,
                             .as_text = as_text || unit_has_assembly(unit),
                             .int_enums = !ctx->target->layout.short_enums,
                             .no_unaligned_access = !ctx->target->unaligned_access,
                             .finite_math = ctx->options.finite_math,
                             .unsafe_math = ctx->options.associative_math,
                             .goal = goal_of(ctx)};
    Backend *backend = NEW(ctx->arena, Backend);
    backend->ctx = ctx;
    backend->object = object_new(ctx->arena, &options);
    backend->data = data_plan(ctx, unit, backend->object);
    backend->dwarf = dwarf_new(ctx, unit, backend->object, backend->data, options.as_text);
    backend->unit = unit;
    backend->as_text = as_text;
    check_global_registers(ctx, unit);
    assemble_file_scope(ctx, unit, backend->object);
    return backend;
}

MFunc *backend_select(Backend *backend, Func *func) {
    if (backend->retrying != func) {
        backend->retrying = func;
        backend->retry_count = 0;
        backend->retreats = NEW_ARRAY(func->arena, uint8_t, func->block_count);
    }
    arena_reset(&backend->code_arena);
    MFunc *code = NEW(&backend->code_arena, MFunc);
    code->arena = &backend->code_arena;
    code->machine = backend->ctx->target->machine;
    code->source = func;
    code->known_clobbers = &backend->known_clobbers;
    code->loop_retreats = backend->retreats;
    if (check_conventions(backend->ctx, func))
        select_function(backend->ctx, code, backend->data);
    return code;
}

const Pass *const *backend_passes(OptLevel level) {
    // clang-format off
    static const Pass *const plain[] = {
        &settle_loops_pass,
        &allocate_pass,
        &expand_pass, &expand_loops_pass, &frame_pass, &tidy_branches_pass,
        &finish_branches_pass, &it_blocks_pass, &vpt_blocks_pass,
        NULL,
    };
    static const Pass *const optimising[] = {
        &share_constants_pass, &vector_setup_pass, &reuse_flags_pass, &machine_dce_pass,
        &write_back_pass, &settle_loops_pass, &share_masks_pass,
        &schedule_early_pass, &spill_distant_pass, &allocate_pass,
        &expand_pass, &copies_pass, &expand_loops_pass, &frame_pass, &pair_accesses_pass,
        &tidy_branches_pass, &merge_tails_pass, &predicate_pass, &copy_tests_pass,
        &finish_branches_pass, &it_blocks_pass, &schedule_pass, &vpt_blocks_pass,
        NULL,
    };
    // clang-format on
    return level == LEVEL_O0 ? plain : optimising;
}

void backend_print(const MFunc *code, Buffer *out) {
    mir_print(code, out);
}

void backend_verify(Context *ctx, MFunc *code) {
    mir_verify(ctx, code);
}

// Gives up what it takes for the loop of `unreached` to do without that instruction. Each try
// costs the whole function, so after a few, every loop gives up as much.
static bool retreat(Backend *backend, const MInst *unreached) {
    enum { PATIENCE = 6 };
    LoopRetreat needed;
    switch (unreached->kind) {
    case INST_WLS:
    case INST_WLSTP: needed = LOOPS_WITHOUT_WHILE; break;
    case INST_LETP: needed = LOOPS_WITHOUT_TAILS; break;
    case INST_LE: needed = LOOPS_PLAIN; break;
    default: return false;
    }
    backend->retreats[minst_loop_number(unreached)] = (uint8_t)needed;
    if (++backend->retry_count > PATIENCE)
        for (uint32_t i = 0; i < backend->retrying->block_count; i++)
            backend->retreats[i] = (uint8_t)MAX(backend->retreats[i], needed);
    return true;
}

// Callers may keep values in the registers that a local function leaves alone. A veneer on the way
// to it may use r12.
static void record_clobbers(Backend *backend, const MFunc *code) {
    const Symbol *symbol = code->source->symbol;
    if (!symbol_is_local(symbol) || backend->ctx->options.level < LEVEL_O1 ||
        code->frame.returns_twice)
        return;
    uint64_t units = reg_units(REG_R12) | reg_units(REG_LR) | ~low_bits(UNIT_P0);
    FOR_MBLOCKS(block, code) {
        FOR_EVERY_MINST(inst, block) {
            if (inst->kind == PSEUDO_ASM)
                return;
            const MOperand *callee = inst->kind == PSEUDO_TAIL_CALL ? inst->operands : NULL;
            if (callee)
                units |= call_clobbers(code, callee->kind == MO_SYMBOL ? callee->symbol : NULL);
            units |= inst->kind == PSEUDO_ENTRY ? 0 : minst_effects(inst).defs;
        }
    }
    map_slot(backend->ctx->arena, &backend->known_clobbers, symbol->id)->number =
        units & UNITS_CALLER_SAVED;
}

static void report_stack_usage(Context *ctx, const MFunc *code) {
    const Symbol *symbol = code->source->symbol;
    SourcePosition at = source_position(ctx->diag->sources, symbol->loc);
    buffer_printf(ctx->stack_usage, "%s:%lu:%lu:%s\t%lu\t%s\n", at.path ? at.path : "",
                  (unsigned long)at.line, (unsigned long)at.column, symbol->name->text,
                  (unsigned long)code->frame.most_bytes, code->frame.grows ? "dynamic" : "static");
}

bool backend_emit(Backend *backend, MFunc *code) {
    const MInst *unreached =
        output_function(backend->ctx, code, backend->object, backend->data, backend->dwarf);
    if (!unreached) {
        record_clobbers(backend, code);
        if (backend->ctx->stack_usage)
            report_stack_usage(backend->ctx, code);
        return true;
    }
    if (retreat(backend, unreached))
        return false;
    if (unreached->kind == PSEUDO_ASM) {
        diag_error(backend->ctx->diag, unreached->loc,
                   "an instruction in this 'asm' cannot reach its label");
        return true;
    }
    diag_error(backend->ctx->diag, code->source->symbol->loc,
               "function '%s' is too large: a branch can't go further than 16 MB",
               code->source->symbol->name->text);
    return true;
}

void backend_emit_variable(Backend *backend, Symbol *variable) {
    data_emit_symbol(backend->data, variable);
}

void backend_finish(Backend *backend, Buffer *out) {
    data_emit(backend->data);
    if (backend->dwarf)
        dwarf_finish(backend->dwarf);
    if (!backend->as_text && !backend->unit->foreign_assembly.text)
        object_drop_text(backend->object);
    object_finish(backend->object, out);
    arena_free(&backend->code_arena);
}

void backend_abandon(Backend *backend) {
    if (backend->dwarf)
        dwarf_abandon(backend->dwarf);
    object_free(backend->object);
    arena_free(&backend->code_arena);
}
