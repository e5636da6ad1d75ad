#include "cc/driver/pass_manager.h"

#include <stdio.h>
#include <string.h>

#include "backend/armv81m/backend.h"
#include "cc/analysis/analyses.h"
#include "cc/driver/pass_check.h"
#include "cc/driver/pipeline.h"
#include "cc/ir/compact.h"
#include "cc/ir/print.h"
#include "cc/ir/verify.h"
#include "cc/opt/references.h"
#include "cc/vector/masked_loops.h"

// Steps that are not passes, but that can be dumped after.
static const Pass input_step = {.name = "input", .required = true};
static const Pass select_step = {.name = "select", .required = true};

typedef struct {
    Context *ctx;
    const PassOptions *options;
    Stopwatch *watch;
    Unit *unit;
    Goal goal;
    Buffer *out;
    uint32_t optional_runs;
    const Target *target; // of a function that asks for nothing else
} Manager;

static bool lists(const TextVec *names, const char *name) {
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

static const Pass *find_pass(const PassVec *passes, const char *name) {
    for (uint32_t i = 0; i < passes->count; i++)
        if (strcmp(passes->items[i]->name, name) == 0)
            return passes->items[i];
    return NULL;
}

static bool check_names(Arena *arena, Diagnostics *diag, const char *flag, const TextVec *names,
                        const PassVec *known) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (find_pass(known, names->items[i]))
            continue;
        const char *list = known->count ? known->items[0]->name : "";
        for (uint32_t k = 1; k < known->count; k++)
            list = arena_printf(arena, "%s, %s", list, known->items[k]->name);
        diag_error(diag, 0, "'%s' does not take '%s'", flag, names->items[i]);
        diag_note(diag, 0, "it takes: %s", list);
        return false;
    }
    return true;
}

bool passes_check_names(Arena *arena, Diagnostics *diag, const PassOptions *options) {
    static const Pass every_pass = {.name = "all"};
    PassVec known = pipeline_all_passes(arena), optional = {0};
    bool ok = check_names(arena, diag, "--passes", &options->only, &known);
    if (options->disabled.count + options->dump_after.count == 0)
        return ok;

    vec_push(arena, &known, &input_step);
    vec_push(arena, &known, &select_step);
    for (int level = LEVEL_O0; level <= LEVEL_OZ; level++)
        for (const Pass *const *pass = backend_passes((OptLevel)level); *pass; pass++)
            if (!find_pass(&known, (*pass)->name))
                vec_push(arena, &known, *pass);
    for (uint32_t i = 0; i < known.count; i++)
        if (!known.items[i]->required)
            vec_push(arena, &optional, known.items[i]);
    ok &= check_names(arena, diag, "--disable-pass", &options->disabled, &optional);

    vec_push(arena, &known, &every_pass);
    return check_names(arena, diag, "--dump-after", &options->dump_after, &known) && ok;
}

static const char *name_of_func(const Func *func) {
    return func ? func->symbol->name->text : NULL;
}

// Says whether the pass is to run on `func`, which is NULL for the whole unit.
static bool begin_pass(Manager *manager, const Pass *pass, const Func *func) {
    const PassOptions *options = manager->options;
    if (!pass->required && lists(&options->disabled, pass->name))
        return false;
    if (!pass->required && options->has_limit) {
        if (manager->optional_runs == options->limit)
            return false;
        if (++manager->optional_runs == options->limit)
            fprintf(stderr, "mcc: note: optional run %lu, the last, is '%s' on %s\n",
                    (unsigned long)options->limit, pass->name,
                    func ? name_of_func(func) : "the unit");
    }
    bool is_general = func && (func->symbol->flags & SYMBOL_GENERAL_REGS_ONLY);
    manager->ctx->target = is_general ? manager->target->general_regs_only : manager->target;
    internal_error_blame(pass->name, name_of_func(func));
    stopwatch_restart(manager->watch);
    return true;
}

static void end_pass(Manager *manager, const Pass *pass, const Func *func) {
    size_t own = func ? func->arena->reserved_bytes + func->code_arena.reserved_bytes
                      : manager->ctx->arena->reserved_bytes;
    stopwatch_lap(manager->watch, pass->name, own + manager->ctx->scratch->reserved_bytes);
    arena_reset(manager->ctx->scratch);
}

// Prints `code` if there is any, else `func` if there is one, else the unit.
static void dump_if_asked(const Manager *manager, const Pass *pass, const Func *func,
                          const MFunc *code) {
    const PassOptions *options = manager->options;
    if (!lists(&options->dump_after, pass->name) && !lists(&options->dump_after, "all"))
        return;
    if (options->dump_function) {
        const Name *name = name_of(manager->ctx->names, options->dump_function);
        const Symbol *chosen = unit_find_symbol(manager->unit, name);
        if (!chosen || !chosen->body || (func && func != chosen->body))
            return;
        func = chosen->body;
    }
    Buffer text = {0};
    buffer_printf(&text, "; after %s\n", pass->name);
    if (code)
        backend_print(code, &text);
    else if (func)
        ir_print_func(&text, func);
    else
        ir_print_unit(&text, manager->unit);
    fputs(buffer_string(&text), stderr);
    buffer_free(&text);
}

// The dump comes first, so that it shows what the verifier is about to reject.
static void inspect(Manager *manager, const Pass *pass, const Func *func, MFunc *code) {
    Context *ctx = manager->ctx;
    dump_if_asked(manager, pass, func, code);
    if (!ctx->options.verify || ctx->diag->error_count)
        return;
    if (code)
        backend_verify(ctx, code);
    else if (func)
        ir_verify_func(func, ctx->scratch);
    else
        ir_verify_unit(manager->unit, ctx->scratch);
    arena_reset(ctx->scratch);
}

static void run_unit_pass(Manager *manager, const Pass *pass) {
    if (!begin_pass(manager, pass, NULL))
        return;
    pass->run_on_unit(manager->ctx, manager->unit);
    end_pass(manager, pass, NULL);
    inspect(manager, pass, NULL, NULL);
}

static void run_function_pass(Manager *manager, const Pass *pass, Func *func) {
    if (!begin_pass(manager, pass, func))
        return;
    func_compact(func, FEWEST_RECLAIMED_IN_PASSING);
    analyses_prepare(manager->ctx, func, pass->needs);
    pass->run(manager->ctx, func);
    analyses_discard(func);
    end_pass(manager, pass, func);
    inspect(manager, pass, func, NULL);
}

// False if the back end asks for another try.
static bool try_back_end(Manager *manager, Backend *backend, Func *func) {
    static const Pass emit_step = {.name = "emit", .required = true};
    Context *ctx = manager->ctx;
    uint32_t errors_before = ctx->diag->error_count;
    begin_pass(manager, &select_step, func);
    MFunc *code = backend_select(backend, func);
    end_pass(manager, &select_step, func);
    if (ctx->diag->error_count != errors_before)
        return true;
    inspect(manager, &select_step, func, code);

    for (const Pass *const *next = backend_passes(ctx->options.level); *next; next++) {
        const Pass *pass = *next;
        if (manager->goal == GOAL_MIR && strcmp(pass->name, "allocate") == 0)
            break;
        if (!begin_pass(manager, pass, func))
            continue;
        pass->run_on_machine(ctx, code);
        end_pass(manager, pass, func);
        if (ctx->diag->error_count != errors_before)
            return true;
        inspect(manager, pass, func, code);
    }
    if (manager->goal == GOAL_MIR) {
        backend_print(code, manager->out);
        return true;
    }
    begin_pass(manager, &emit_step, func);
    bool emitted = backend_emit(backend, code);
    end_pass(manager, &emit_step, func);
    if (emitted && manager->ctx->options.explain != EXPLAIN_NOTHING)
        masked_loops_explain(manager->ctx, func);
    return emitted;
}

static bool run_function_passes(Manager *manager, const Pass *const *passes, uint32_t count,
                                Func *func) {
    const Diagnostics *diag = manager->ctx->diag;
    uint32_t errors_before = diag->error_count;
    for (uint32_t i = 0; i < count && diag->error_count == errors_before; i++)
        run_function_pass(manager, passes[i], func);
    return diag->error_count == errors_before;
}

static void run_stage(Manager *manager, const Pass *const *passes, uint32_t count) {
    const Unit *unit = manager->unit;
    for (uint32_t s = 0; s < unit->symbols.count && !manager->ctx->diag->stopped; s++)
        if (unit->symbols.items[s]->body)
            run_function_passes(manager, passes, count, unit->symbols.items[s]->body);
}

// Each pass goes through the whole unit before the next starts, so that the unit can be run.
static void run_checked(Manager *manager, PassVec passes) {
    const Diagnostics *diag = manager->ctx->diag;
    PassCheck *check = pass_check_start(manager->ctx, manager->unit);
    for (uint32_t i = 0; i < passes.count && !diag->error_count; i++) {
        if (passes.items[i]->run_on_unit)
            run_unit_pass(manager, passes.items[i]);
        else
            run_stage(manager, &passes.items[i], 1);
        if (!diag->error_count)
            pass_check_after(check, passes.items[i]->name);
    }
    if (!diag->error_count)
        pass_check_finish(check);
}

// The last passes on functions, and the back end that follows them. Each function goes through them
// all and is freed.
typedef struct {
    const Pass *const *passes;
    uint32_t count;
    Backend *backend;
    Map started; // by symbol id
} LastStage;

enum { DEEPEST_CALLEE = 32 };

static void emit_symbol(Manager *manager, LastStage *stage, Symbol *symbol, unsigned depth);

// Local callees go before their caller, so that the back end knows which registers they use.
static void emit_references(Manager *manager, LastStage *stage, const Symbol *from,
                            unsigned depth) {
    Arena list_arena = {0};
    SymbolVec references = {0};
    symbol_list_references(from, &references, &list_arena);
    for (uint32_t i = 0; i < references.count; i++)
        if (symbol_is_local(references.items[i]))
            emit_symbol(manager, stage, references.items[i], depth + 1);
    arena_free(&list_arena);
}

static void emit_symbol(Manager *manager, LastStage *stage, Symbol *symbol, unsigned depth) {
    if (map_find(&stage->started, symbol->id) || manager->ctx->diag->stopped)
        return;
    map_slot(manager->ctx->arena, &stage->started, symbol->id);
    Func *func = symbol->linkage == LINKAGE_INLINE ? NULL : symbol->body;
    bool done = !func || !run_function_passes(manager, stage->passes, stage->count, func);
    const CodeOptions *options = &manager->ctx->options;
    if (options->source_order && symbol->kind == SYMBOL_DATA && !symbol->alias_of)
        backend_emit_variable(stage->backend, symbol);
    if (options->level != LEVEL_O0 && !options->source_order && depth < DEEPEST_CALLEE)
        emit_references(manager, stage, symbol, depth);
    while (!done)
        done = try_back_end(manager, stage->backend, func);
    if (func)
        func_free(func);
}

// When optimising, what is local waits for its first user.
static void emit_all(Manager *manager, LastStage *stage) {
    const SymbolVec *symbols = &manager->unit->symbols;
    bool keeps_order = manager->ctx->options.level == LEVEL_O0 || manager->options->has_only ||
                       manager->ctx->options.source_order;
    for (uint32_t i = 0; i < symbols->count && !keeps_order; i++) {
        Symbol *symbol = symbols->items[i];
        if (symbol_is_root(symbol) ||
            (symbol->kind == SYMBOL_DATA && !(symbol->flags & SYMBOL_READ_ONLY)))
            emit_symbol(manager, stage, symbol, 0);
    }
    for (uint32_t i = 0; i < symbols->count; i++)
        emit_symbol(manager, stage, symbols->items[i], 0);
}

// After the passes that --passes names, code generation still needs the required ones.
static PassVec choose_passes(const Manager *manager, bool generates_code) {
    Arena *arena = manager->ctx->arena;
    const PassOptions *options = manager->options;
    PassVec usual = pipeline_for_level(arena, manager->ctx->options.level);
    if (!options->has_only)
        return usual;
    PassVec known = pipeline_all_passes(arena), chosen = {0};
    for (uint32_t i = 0; i < options->only.count; i++)
        vec_push(arena, &chosen, find_pass(&known, options->only.items[i]));
    for (uint32_t i = 0; generates_code && i < usual.count; i++)
        if (usual.items[i]->required)
            vec_push(arena, &chosen, usual.items[i]);
    return chosen;
}

static void generate_code(Manager *manager, const Pass *const *passes, uint32_t count) {
    Context *ctx = manager->ctx;
    ctx->target = manager->target;
    Backend *backend = backend_new(ctx, manager->unit, manager->goal == GOAL_ASSEMBLY);
    emit_all(manager, &(LastStage){.passes = passes, .count = count, .backend = backend});
    if (manager->goal == GOAL_MIR || ctx->diag->error_count) {
        backend_abandon(backend);
        return;
    }
    internal_error_blame("finish", NULL);
    stopwatch_restart(manager->watch);
    backend_finish(backend, manager->out);
    stopwatch_lap(manager->watch, "finish", ctx->arena->reserved_bytes);
}

void passes_run(Context *ctx, const PassOptions *options, Stopwatch *watch, Unit *unit, Goal goal,
                Buffer *out) {
    Manager manager = {ctx, options, watch, unit, goal, out, 0, ctx->target};
    bool generates_code = goal == GOAL_OBJECT || goal == GOAL_ASSEMBLY || goal == GOAL_MIR;
    internal_error_blame(input_step.name, NULL);
    inspect(&manager, &input_step, NULL, NULL);

    PassVec passes = choose_passes(&manager, generates_code);
    vec_reserve(ctx->arena, &passes, 1); // so that `items` is never null
    if (options->check) {
        run_checked(&manager, passes);
        if (generates_code && !ctx->diag->error_count)
            generate_code(&manager, passes.items, 0);
        return;
    }
    uint32_t first = 0;
    for (uint32_t i = 0; i < passes.count; i++) {
        if (!passes.items[i]->run_on_unit)
            continue;
        run_stage(&manager, passes.items + first, i - first);
        if (!ctx->diag->error_count)
            run_unit_pass(&manager, passes.items[i]);
        if (ctx->diag->error_count)
            return;
        first = i + 1;
    }
    if (generates_code)
        generate_code(&manager, passes.items + first, passes.count - first);
    else
        run_stage(&manager, passes.items + first, passes.count - first);
}
