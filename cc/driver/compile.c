// One translation unit's way through the compiler, from its source to the job's goal.
#include <stdio.h>
#include <string.h>

#include "backend/armv81m/select/vector_forms.h"
#include "cc/driver/depend.h"
#include "cc/driver/driver.h"
#include "cc/driver/files.h"
#include "cc/driver/output.h"
#include "cc/driver/pass_manager.h"
#include "cc/driver/run.h"
#include "cc/front/lower/lower.h"
#include "cc/front/parse/parse.h"
#include "cc/ir/close.h"
#include "cc/ir/debug.h"
#include "cc/ir/fits.h"
#include "cc/ir/interpret.h"
#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "cc/ir/verify.h"

typedef struct {
    Driver *driver;
    const Job *job;
    Arena arena, scratch;
    NameTable names;
    SourceManager sources;
    Diagnostics diag;
    LanguageOptions language;
    Context ctx;
    Stopwatch watch;
    Preprocessor *pp; // NULL for IR
    Unit *unit;       // NULL until there is IR
    Buffer output, stack_usage;
} Compilation;

static void start(Compilation *c, Driver *driver, const Job *job) {
    const Options *options = &driver->options;
    *c = (Compilation){
        .driver = driver,
        .job = job,
        .names = {.arena = &c->arena},
        .sources = {.arena = &c->arena},
        .diag = *driver->diag,
        .language = options->language,
        .ctx = {.options = options->code,
                .target = &driver->machine.target,
                .diag = &c->diag,
                .names = &c->names,
                .arena = &c->arena,
                .scratch = &c->scratch},
        .watch = {.arena = options->passes.time ? &c->arena : NULL},
    };
    c->diag.sources = &c->sources;
    c->diag.error_count = c->diag.warning_count = 0;
    c->diag.stopped = false;
    c->diag.no_warnings |= job->is_repeat;
    c->ctx.stack_usage = job->usage_file ? &c->stack_usage : NULL;
    c->language.assembler = job->input.kind == INPUT_ASSEMBLY_WITH_CPP;
    c->language.preprocessed = job->input.kind == INPUT_PREPROCESSED_C;
    stopwatch_restart(&c->watch);
}

static void finish(Compilation *c) {
    internal_error_blame(NULL, NULL);
    stopwatch_report(&c->watch);
    for (uint32_t i = 0; c->unit && i < c->unit->symbols.count; i++)
        if (c->unit->symbols.items[i]->body)
            func_free(c->unit->symbols.items[i]->body);
    buffer_free(&c->output);
    buffer_free(&c->stack_usage);
    arena_free(&c->scratch);
    arena_free(&c->arena);
}

static void end_stage(Compilation *c, const char *name) {
    stopwatch_lap(&c->watch, name, c->arena.reserved_bytes + c->scratch.reserved_bytes);
    arena_reset(&c->scratch);
}

// Preprocessed text is named by its first line marker, so that an object does not depend on the
// temporary name that distcc or ccache gave the file.
static const char *source_name(const Compilation *c) {
    const char *path = c->job->input.text;
    for (uint32_t i = 0; c->language.preprocessed && i < c->sources.inclusions.count; i++) {
        const Inclusion *reading = &c->sources.inclusions.items[i];
        if (reading->marks.count > 0 && strcmp(reading->file->path, path) == 0)
            return reading->marks.items[0].path;
    }
    return path;
}

static void read_c(Compilation *c) {
    internal_error_blame("parse", NULL);
    c->pp = pp_new(&c->ctx, &c->language, parse_has_feature);
    if (!pp_open(c->pp, c->job->input.text))
        return;
    if (c->job->goal == GOAL_PREPROCESS) {
        pp_print(c->pp, c->driver->options.print, &c->output);
        end_stage(c, "preprocess");
        return;
    }
    TranslationUnit *tree = parse_unit(&c->ctx, &c->language, c->pp);
    end_stage(c, "parse");
    if (c->diag.error_count || c->job->goal == GOAL_SYNTAX)
        return;
    internal_error_blame("lower", NULL);
    c->unit = lower_unit(&c->ctx, &c->language, tree);
    c->unit->source_name = source_name(c);
    if (c->unit->debug)
        c->unit->debug->macros = pp_macro_events(c->pp);
    end_stage(c, "lower");
}

// Passes work on the open form.
static void reopen_functions(Compilation *c) {
    for (uint32_t i = 0; i < c->unit->symbols.count; i++) {
        Func *func = c->unit->symbols.items[i]->body;
        if (func && func->is_closed)
            ir_prune_params(func, &c->scratch);
    }
}

static void read_ir(Compilation *c) {
    const char *path = c->job->input.text;
    Buffer text = {0};
    internal_error_blame("parse", NULL);
    if (file_read(&c->diag, path, &text)) {
        if (text.size == 0 || text.data[text.size - 1] != '\n')
            buffer_char(&text, '\n');
        SourceFile *file = NEW(&c->arena, SourceFile);
        file->path = strcmp(path, "-") == 0 ? "<stdin>" : path;
        file->text = arena_text(&c->arena, text.data, text.size);
        file->size = (uint32_t)text.size;
        c->unit = NEW(&c->arena, Unit);
        *c->unit = (Unit){.arena = &c->arena, .source_name = path};
        ir_parse(&c->ctx, c->unit, file->text, source_add_file(&c->sources, file, 0, false));
        reopen_functions(c);
        if (!c->diag.error_count && c->job->goal <= GOAL_MIR)
            ir_check_fits(&c->ctx, c->unit);
        if (!c->diag.error_count && c->job->goal <= GOAL_MIR)
            check_vector_forms(&c->ctx, c->unit);
    }
    buffer_free(&text);
    end_stage(c, "parse");
}

static void close_functions(Compilation *c) {
    for (uint32_t i = 0; i < c->unit->symbols.count; i++) {
        Func *func = c->unit->symbols.items[i]->body;
        if (!func)
            continue;
        internal_error_blame("close", func->symbol->name->text);
        ir_close_func(func, &c->scratch);
        if (c->ctx.options.verify)
            ir_verify_func(func, &c->scratch);
        arena_reset(&c->scratch);
    }
}

static void interpret(Compilation *c) {
    internal_error_blame("interpret", NULL);
    Interpreter *interpreter = interpreter_new(c->unit, &c->output, 0);
    RunOutcome outcome = interpreter_run_main(interpreter, 1, &c->job->input.text);
    file_write(&c->arena, &c->diag, "-", &c->output);
    if (outcome.status == RUN_EXITED) {
        c->driver->program_status = outcome.exit_status;
    } else if (outcome.status == RUN_ABORTED) {
        c->driver->program_status = ABORT_STATUS;
    } else {
        diag_error(&c->diag, outcome.inst ? outcome.inst->loc : 0, "%s", outcome.message);
        if (outcome.inst) {
            Buffer text = {0};
            ir_print_inst(&text, outcome.inst);
            diag_note(&c->diag, 0, "in '%s', at: %s", outcome.inst->block->func->symbol->name->text,
                      buffer_string(&text));
            buffer_free(&text);
        }
    }
    interpreter_free(interpreter);
}

static void translate(Compilation *c) {
    Goal goal = c->job->goal;
    passes_run(&c->ctx, &c->driver->options.passes, &c->watch, c->unit, goal, &c->output);
    if (c->diag.error_count)
        return;
    if (goal == GOAL_CLOSED_IR)
        close_functions(c);
    if (goal == GOAL_IR || goal == GOAL_CLOSED_IR)
        ir_print_unit(&c->output, c->unit);
    if (goal == GOAL_INTERPRET)
        interpret(c);
}

static void note_headers(Compilation *c) {
    uint32_t count;
    const Dependency *files = pp_dependencies(c->pp, &count);
    for (uint32_t i = 0; i < count; i++)
        overwrite_note_input(&c->driver->inputs, files[i].path);
}

// -H: each header as it was read, after a dot for each level of nesting.
static void list_headers(const SourceManager *sources) {
    for (uint32_t i = 0; i < sources->inclusions.count; i++) {
        const Inclusion *header = &sources->inclusions.items[i];
        if (!header->included_at)
            continue;
        for (SourceLoc at = header->included_at; at;
             at = source_inclusion(sources, source_call_site(sources, at))->included_at)
            fputc('.', stderr);
        fprintf(stderr, " %s\n", header->file->path);
    }
}

static bool write_dependencies(Compilation *c) {
    const Job *job = c->job;
    if (!job->depend_file || !c->pp)
        return true;
    Buffer rule = {0};
    depend_print(&c->arena, &c->driver->options.depend, c->pp, job->input.text, job->depend_target,
                 &rule);
    bool ok = file_write(&c->arena, &c->diag, job->depend_file, &rule);
    buffer_free(&rule);
    return ok;
}

// The output is text if the unit has assembly that only GNU as can take.
static bool write_result(Compilation *c) {
    const Job *job = c->job;
    if (job->goal != GOAL_OBJECT || !c->unit->foreign_assembly.text)
        return file_write(&c->arena, &c->diag, job->output, &c->output);
    Driver *driver = c->driver;
    const char *name = path_with_suffix(driver->arena, path_name(job->input.text), ".s");
    const char *text = temporary_path(driver->arena, &c->diag, name);
    if (!text || !file_write(&c->arena, &c->diag, text, &c->output))
        return false;
    if (run_assembler(driver, text, job->output))
        return true;
    AssemblyText first = c->unit->foreign_assembly;
    diag_error(&c->diag, first.loc, "GNU as rejected this file, which it was given because %s",
               first.text);
    return false;
}

static bool write_outputs(Compilation *c) {
    const Job *job = c->job;
    const char *paths[] = {job->output, job->depend_file, job->usage_file};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (!overwrite_is_safe(&c->driver->inputs, &c->diag, paths[i]))
            return false;
    return write_dependencies(c) &&
           (!job->usage_file ||
            file_write(&c->arena, &c->diag, job->usage_file, &c->stack_usage)) &&
           (!job->output || write_result(c));
}

bool compile_job(Driver *driver, const Job *job) {
    Compilation c;
    start(&c, driver, job);
    if (job->input.kind == INPUT_IR)
        read_ir(&c);
    else
        read_c(&c);
    if (c.pp)
        note_headers(&c);
    if (driver->options.list_headers && !job->is_repeat)
        list_headers(&c.sources);
    if (c.diag.stopped && !driver->options.no_standard_includes &&
        !toolchain_has_headers(&driver->toolchain))
        toolchain_report_no_newlib(driver->diag);
    if (!c.diag.error_count && job->goal < GOAL_SYNTAX)
        translate(&c);
    bool ok = !c.diag.error_count && write_outputs(&c);
    finish(&c);
    return ok;
}
