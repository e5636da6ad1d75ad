// Describes functions, scopes and variables. Instructions are numbered in the order of lowering, so
// a scope need only note the numbers at which it starts and resumes. Each instruction gets its
// point when the function is done.
#include "cc/front/lower/describe.h"

#include "cc/support/diag.h"

typedef struct StaticLocal {
    DebugVariable *variable;
    const Decl *decl;
} StaticLocal;

// The instructions from `first` up to the next run's.
typedef struct {
    uint32_t first;
    DebugScope *scope;
} Run;

typedef struct {
    DebugScope *scope;
    const DeclaredNames *names;
} OpenedBlock;

typedef struct BodyDescriber {
    Lowering *l;
    DebugFunction *function;
    DebugScope *scope; // the innermost that is open
    VEC(Run) runs;
    VEC(OpenedBlock) blocks;
    DebugVariable **variables;  // by `Decl.id`
    VEC(DebugBinding) pointers; // to the variables that have no slot
} BodyDescriber;

static DebugVariable *new_variable(Describer *d, DebugVariableVec *list, const Decl *decl) {
    DebugVariable *variable = NEW(d->debug->arena, DebugVariable);
    *variable = (DebugVariable){.id = d->debug->variable_count++,
                                .name = decl->name ? decl->name->text : NULL,
                                .type = describe_type(d, decl->type),
                                .loc = decl->loc,
                                .size = ctype_size(decl->type),
                                .is_parameter = decl->is_parameter,
                                .is_static = decl->storage != STORAGE_AUTO,
                                .is_external = decl->linkage == C_LINKAGE_EXTERNAL};
    variable->index = list->count;
    vec_push(d->debug->arena, list, variable);
    return variable;
}

static DebugVariable *describe_local(Describer *d, DebugScope *scope, const Decl *decl) {
    BodyDescriber *body = d->body;
    if (body->variables[decl->id])
        return body->variables[decl->id];
    DebugVariable *variable = body->variables[decl->id] = new_variable(d, &scope->variables, decl);
    Value *address = body->l->locals[decl->id].address;
    if (!address)
        return variable;
    variable->is_indirect = decl->variable_size || address->kind != VALUE_SLOT;
    variable->size = variable->is_indirect ? WORD_BYTES : variable->size;
    Func *func = body->l->func;
    DebugPart *part = NEW(func->arena, DebugPart);
    *part = (DebugPart){scope, variable, 0, variable->size};
    if (address->kind == VALUE_SLOT)
        address->slot->part = part;
    else
        vec_push(body->l->ctx->scratch, &body->pointers,
                 (DebugBinding){part, watch_of(func, address)});
    return variable;
}

const DebugVariable *describe_length(Describer *d, const Decl *length) {
    const FunctionBody *body = d->body ? d->body->l->decl->body : NULL;
    if (!body || length->id >= body->locals.count || body->locals.items[length->id] != length)
        return NULL;
    return describe_local(d, d->body->function->body, length);
}

// A type that no variable has is still worth knowing if the program names it, as in a cast.
static void describe_named_type(Describer *d, const DeclaredName *name) {
    if (name->type && !source_in_system_header(d->debug->sources, name->decl->loc))
        describe_type(d, name->type);
}

static void describe_names(Describer *d, OpenedBlock block) {
    for (uint32_t i = 0; i < block.names->count; i++) {
        const Decl *decl = block.names->items[i].decl;
        describe_named_type(d, &block.names->items[i]);
        if (decl->kind != DECL_VARIABLE || decl->linkage != C_LINKAGE_NONE)
            continue;
        if (decl->storage == STORAGE_AUTO) {
            describe_local(d, block.scope, decl);
        } else {
            StaticLocal local = {new_variable(d, &block.scope->variables, decl), decl};
            vec_push(d->debug->arena, &d->static_locals, local);
        }
    }
}

static void start_run(BodyDescriber *body, DebugScope *scope) {
    body->scope = scope;
    vec_push(body->l->ctx->scratch, &body->runs, (Run){body->l->func->inst_count, scope});
}

void describe_begin_body(Lowering *l) {
    DebugUnit *debug = l->owner->describer->debug;
    const Decl *decl = l->decl;
    DebugFunction *function = l->func->debug = NEW(debug->arena, DebugFunction);
    *function = (DebugFunction){.id = debug->functions.count,
                                .name = decl->name->text,
                                .loc = decl->loc,
                                .end = decl->body->end,
                                .symbol = l->func->symbol,
                                .body = debug_scope_new(debug, NULL, NULL),
                                .is_external = decl->linkage == C_LINKAGE_EXTERNAL,
                                .is_inline = decl->is_inline,
                                .is_noreturn = (decl->attrs & ATTR_NORETURN) != 0,
                                .has_prototype = decl->type->has_prototype && !decl->is_old_style,
                                .is_variadic = decl->type->is_variadic};
    function->body->function = function;
    vec_push(debug->arena, &debug->functions, function);
    l->describer = NEW(l->ctx->scratch, BodyDescriber);
    *l->describer = (BodyDescriber){.l = l, .function = function};
    start_run(l->describer, function->body);
}

static bool has_own_scope(const Lowering *l, const Stmt *block) {
    return block->names && block != l->decl->body->body;
}

void describe_enter_block(Lowering *l, const Stmt *block) {
    BodyDescriber *body = l->describer;
    if (has_own_scope(l, block))
        start_run(body, debug_scope_new(l->owner->describer->debug, body->scope, NULL));
    if (block->names)
        vec_push(l->ctx->scratch, &body->blocks, (OpenedBlock){body->scope, block->names});
}

void describe_leave_block(Lowering *l, const Stmt *block) {
    if (has_own_scope(l, block))
        start_run(l->describer, l->describer->scope->parent);
}

static void describe_variables(Describer *d, BodyDescriber *body) {
    const Decl *decl = body->l->decl;
    d->body = body;
    body->variables = NEW_ARRAY(body->l->ctx->scratch, DebugVariable *, decl->body->locals.count);
    body->function->result = describe_type(d, decl->type->base);
    for (uint32_t i = 0; i < decl->body->params.count; i++) {
        // The variable that an old-style parameter is copied to comes just before it.
        const Decl *param = decl->body->params.items[i];
        if (!param->name && decl->is_old_style)
            param = decl->body->locals.items[param->id - 1];
        describe_local(d, body->function->body, param)->is_parameter = true;
    }
    for (uint32_t i = 0; i < body->blocks.count; i++)
        describe_names(d, body->blocks.items[i]);
    describe_members(d);
    d->body = NULL;
}

// NULL for the code that receives the parameters.
static const Run *run_of(const BodyDescriber *body, const Inst *inst) {
    uint32_t low = 0, high = body->runs.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (body->runs.items[middle].first <= inst->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &body->runs.items[low - 1] : NULL;
}

void describe_end_body(Lowering *l) {
    Describer *d = l->owner->describer;
    BodyDescriber *body = l->describer;
    if (d->has_variables)
        describe_variables(d, body);
    const DebugState *state =
        debug_state_new(l->func, NULL, body->pointers.items, body->pointers.count);
    const Run *last_run = NULL;
    SourceLoc last_loc = 0, alias = 0;
    FOR_BLOCKS(block, l->func) {
        if (block->hints.loc) {
            const Run *run = run_of(body, block->first);
            DebugPoint point = {run ? run->scope : body->function->body, state, false, false};
            block->hints.loc = debug_point_new(d->debug, block->hints.loc, point);
        }
        FOR_INSTS(inst, block) {
            const Run *run = run_of(body, inst);
            if (!inst->loc)
                continue;
            if (inst->loc != last_loc || run != last_run) {
                DebugPoint point = {run ? run->scope : body->function->body, state, !run, false};
                alias = debug_point_new(d->debug, inst->loc, point);
            }
            last_run = run;
            last_loc = inst->loc;
            inst->loc = alias;
        }
    }
}

void describe_begin_unit(UnitLowering *u) {
    static const uint16_t years[] = {[STD_C90] = 1990, [STD_C94] = 1994, [STD_C99] = 1999,
                                     [STD_C11] = 2011, [STD_C17] = 2017, [STD_C23] = 2023};
    Context *ctx = u->ctx;
    DebugUnit *debug = u->unit->debug = NEW(ctx->arena, DebugUnit);
    *debug = (DebugUnit){.arena = ctx->arena,
                         .sources = ctx->diag->sources,
                         .standard = years[u->language->standard]};
    u->describer = NEW(ctx->arena, Describer);
    *u->describer = (Describer){
        .owner = u, .debug = debug, .has_variables = ctx->options.debug.level >= DEBUG_VARIABLES};
}

static void describe_global(Describer *d, const Decl *decl) {
    Symbol *symbol = d->owner->globals[decl->id].symbol;
    if (decl->kind != DECL_VARIABLE || decl->linkage == C_LINKAGE_NONE ||
        !(symbol || (decl->is_defined && decl->is_referenced)))
        return;
    DebugVariable *variable = new_variable(d, &d->debug->globals, decl);
    variable->symbol = symbol;
    variable->is_declaration = !decl->is_defined;
}

void describe_end_unit(UnitLowering *u) {
    Describer *d = u->describer;
    if (!d->has_variables)
        return;
    for (uint32_t i = 0; i < d->static_locals.count; i++) {
        StaticLocal local = d->static_locals.items[i];
        local.variable->symbol = u->globals[local.decl->id].symbol;
    }
    for (uint32_t i = 0; i < u->tree->globals.count; i++)
        describe_global(d, u->tree->globals.items[i]);
    for (uint32_t i = 0; u->tree->names && i < u->tree->names->count; i++)
        describe_named_type(d, &u->tree->names->items[i]);
    describe_members(d);
}
