// Studies a function's final code for its lines and scopes, and runs the other studies.
#include "backend/armv81m/dwarf/writer.h"

Label study_boundary(const Study *study, uint32_t step) {
    return step == 0 ? code_mark_before(study->code, study->steps[0].from)
                     : code_mark_after(study->code, study->steps[step - 1].to - 1);
}

static bool starts_block(const Study *study, uint32_t step) {
    return study->block_starts[study->steps[step].inst->block->id] == step;
}

// A breakpoint on the first step of a block must be where branches arrive.
static Label line_label(const Study *study, uint32_t step) {
    return starts_block(study, step) ? code_mark_before(study->code, study->steps[step].from)
                                     : study_boundary(study, step);
}

static void find_blocks(Study *study) {
    study->block_starts = NEW_ARRAY(study->scratch, uint32_t, study->func->block_count);
    study->block_ends = NEW_ARRAY(study->scratch, uint32_t, study->func->block_count);
    uint32_t step = 0;
    FOR_MBLOCKS(block, study->func) {
        study->block_starts[block->id] = step;
        while (step < study->count && study->steps[step].inst->block == block)
            step++;
        study->block_ends[block->id] = step;
    }
}

static DebugPoint point_of(const Study *study, uint32_t step) {
    return debug_point_at(study->debug, study->locs[step]);
}

// The frame is built and the parameters are put away. Since a breakpoint on the function goes to
// the step after, that must be one that every call reaches.
static uint32_t prologue_length(const Study *study) {
    uint32_t end = study->block_ends[study->func->entry->id], length = 0;
    for (; length < end && length + 1 < study->count; length++) {
        const MInst *inst = study->steps[length].inst;
        DebugPoint point = debug_point_at(study->debug, inst->loc);
        bool builds_frame = study->stacks[length] != study->stacks[length + 1];
        bool receives = !point.scope || point.is_prologue;
        if (minst_has(inst, ROW_BRANCH | ROW_LOADS) && builds_frame)
            break;
        if (minst_has(inst, ROW_BRANCH) || !(builds_frame || receives))
            break;
    }
    return length;
}

// An instruction without a point of its own takes a neighbour's, from the same block.
static void find_points(Study *study, uint32_t prologue) {
    study->locs = NEW_ARRAY(study->scratch, SourceLoc, study->count);
    for (uint32_t i = prologue; i < study->count; i++) {
        SourceLoc loc = study->steps[i].inst->loc;
        study->locs[i] = source_is_alias(loc)     ? loc
                         : starts_block(study, i) ? 0
                                                  : study->locs[i - 1];
    }
    for (uint32_t i = study->count - 1; i > 0; i--)
        if (!study->locs[i - 1] && !starts_block(study, i))
            study->locs[i - 1] = study->locs[i];
}

static const DebugScope *body_around(const DebugScope *scope) {
    while (scope && !scope->function)
        scope = scope->parent;
    return scope;
}

typedef struct {
    const char *path;
    uint32_t line;
    const DebugScope *body;
} LineKey;

static bool same_line(LineKey a, LineKey b) {
    return a.path == b.path && a.line == b.line && a.body == b.body;
}

static bool is_only_fallen_into(const MBlock *block) {
    return block->preds.count == 1 && block->preds.items[0] == block->prev;
}

// A statement starts where the line changes, and where control may come from another line.
static void find_lines(Study *study, uint32_t prologue) {
    FunctionRecord *record = study->record;
    SourceLoc last = record->function->loc;
    if (prologue > 0)
        vec_push(study->arena, &record->lines, (LineRow){record->range.from, last, true, false});
    LineKey statement = {0};
    for (uint32_t i = prologue; i < study->count; i++) {
        if (starts_block(study, i) && !is_only_fallen_into(study->steps[i].inst->block))
            statement = (LineKey){0};
        SourceLoc loc = study->locs[i] ? study->locs[i] : study->steps[i].inst->loc;
        if (!loc && i > prologue)
            continue;
        loc = loc ? loc : last;
        DebugPoint point = point_of(study, i);
        SourcePosition at = source_position(study->debug->sources, loc);
        LineKey key = {at.path, at.line, body_around(point.scope)};
        bool is_statement = i == prologue || (!point.is_displaced && !same_line(key, statement));
        loc = source_call_site(study->debug->sources, loc);
        if (is_statement || loc != last)
            vec_push(study->arena, &record->lines,
                     (LineRow){line_label(study, i), loc, is_statement, i == prologue});
        statement = is_statement ? key : statement;
        last = loc;
    }
}

static ScopeRecord *add_scope(Study *study, const DebugScope *scope, ScopeRecord *parent) {
    ScopeRecord *record = NEW(study->arena, ScopeRecord);
    record->scope = scope;
    record->parent = parent;
    record->variables = NEW_ARRAY(study->arena, VariableRecord, scope->origin->variables.count);
    map_slot(study->scratch, &study->scope_records, scope->id)->pointer = record;
    vec_push(study->arena, &study->record->scopes, record);
    if (parent)
        vec_push(study->arena, &parent->children, record);
    return record;
}

// Starts a range for `scope`, and for those around it as far as `outer`.
static ScopeRecord *open_scopes(Study *study, const DebugScope *scope, ScopeRecord *outer,
                                Label at) {
    if (scope == outer->scope)
        return outer;
    ScopeRecord *parent = open_scopes(study, scope->parent, outer, at);
    ScopeRecord *record = map_pointer(&study->scope_records, scope->id);
    record = record ? record : add_scope(study, scope, parent);
    vec_push(study->arena, &record->ranges, (CodeRange){at, study->record->range.to});
    return record;
}

static void find_scopes(Study *study, uint32_t prologue) {
    ScopeRecord *open = add_scope(study, study->record->function->body, NULL);
    const DebugScope *body = open->scope;
    vec_push(study->arena, &open->ranges, study->record->range);
    for (uint32_t i = prologue; i < study->count; i++) {
        const DebugScope *scope = point_of(study, i).scope;
        if (!scope || scope == open->scope || !debug_scope_holds(body, scope))
            continue;
        Label at = line_label(study, i);
        for (; !debug_scope_holds(open->scope, scope); open = open->parent)
            vec_last(&open->ranges).to = at;
        open = open_scopes(study, scope, open, at);
    }
}

FunctionRecord *dwarf_study(Dwarf *dwarf, const MFunc *func, Code *code, const StepVec *steps) {
    if (steps->count == 0)
        return NULL;
    Context *ctx = dwarf->ctx;
    FunctionRecord *record = NEW(ctx->arena, FunctionRecord);
    Study study = {.arena = ctx->arena,
                   .scratch = ctx->scratch,
                   .debug = dwarf->debug,
                   .func = func,
                   .code = code,
                   .steps = steps->items,
                   .count = steps->count,
                   .record = record};
    record->function = func->source->debug;
    record->range = (CodeRange){study_boundary(&study, 0), code_mark_end(code)};
    find_blocks(&study);
    study_stack(&study);
    if (!record->function)
        return record;
    uint32_t prologue = prologue_length(&study);
    find_points(&study, prologue);
    find_lines(&study, prologue);
    find_scopes(&study, prologue);
    if (ctx->options.debug.level >= DEBUG_VARIABLES)
        study_variables(&study);
    return record;
}

void dwarf_keep(Dwarf *dwarf, FunctionRecord *record) {
    if (record)
        vec_push(dwarf->ctx->arena, &dwarf->functions, record);
}
