#include "cc/driver/posix.h"

#include "tests/fuzz/compilation.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cc/driver/pass_manager.h"
#include "cc/front/lower/lower.h"
#include "cc/front/parse/parse.h"
#include "cc/ir/debug.h"
#include "cc/ir/parse.h"
#include "cc/ir/verify.h"

#define INPUT_PATH "input.c"
#define HEADER_FOLDER "lib/include/"

static FuzzInput open_input;

// The linker sends every call of fopen here, so that no input can name a device or a huge file.
FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    if (!open_input.bytes)
        return __real_fopen(path, mode); // for libFuzzer itself
    if (strcmp(path, INPUT_PATH) == 0)
        return fmemopen((void *)open_input.bytes, open_input.size, mode);
    if (strncmp(path, HEADER_FOLDER, strlen(HEADER_FOLDER)) == 0 && !strstr(path, ".."))
        return __real_fopen(path, mode);
    errno = ENOENT;
    return NULL;
}

static void read_command_line(CommandLine *line) {
    Arena *arena = &line->arena;
    VEC(char *) words = {0};
    char *text = arena_printf(arena, "mcc --verify -isystem " HEADER_FOLDER " %s", line->flags);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        vec_push(arena, &words, word);
    diag_init(&line->diag, NULL);
    CHECK(options_read(&line->options, arena, &line->diag, (int)words.count, words.items));
    CHECK(!machine_init(&line->machine, arena, &line->options.machine));
    line->options.language.files = (FileSystem){0};
}

void compilation_start(Compilation *c, CommandLine *line) {
    if (line->arena.reserved_bytes == 0)
        read_command_line(line);
    if (fuzz_shows())
        fprintf(stderr, "flags: %s\n", line->flags);
    *c = (Compilation){
        .options = &line->options,
        .names = {.arena = &c->arena},
        .sources = {.arena = &c->arena},
        .diag = line->diag,
        .language = line->options.language,
        .ctx = {.options = line->options.code,
                .target = &line->machine.target,
                .diag = &c->diag,
                .names = &c->names,
                .arena = &c->arena,
                .scratch = &c->scratch},
    };
    c->diag.sources = &c->sources;
    fuzz_capture(&c->diag, &c->messages);
}

void compilation_finish(Compilation *c) {
    internal_error_blame(NULL, NULL);
    for (uint32_t i = 0; c->unit && i < c->unit->symbols.count; i++)
        if (c->unit->symbols.items[i]->body)
            func_free(c->unit->symbols.items[i]->body);
    buffer_free(&c->messages);
    buffer_free(&c->output);
    arena_free(&c->scratch);
    arena_free(&c->arena);
}

static void lower(Compilation *c, const Preprocessor *pp, const TranslationUnit *tree) {
    internal_error_blame("lower", NULL);
    arena_reset(&c->scratch);
    c->unit = lower_unit(&c->ctx, &c->language, tree);
    c->unit->source_name = INPUT_PATH;
    if (c->unit->debug)
        c->unit->debug->macros = pp_macro_events(pp);
    if (!c->diag.error_count)
        ir_verify_unit(c->unit, &c->scratch);
}

void compilation_read_c(Compilation *c, FuzzInput text) {
    if (fuzz_shows())
        fwrite(text.bytes, 1, text.size, stdout);
    fflush(stdout);
    internal_error_blame("parse", NULL);
    open_input = text;
    Preprocessor *pp = pp_new(&c->ctx, &c->language, parse_has_feature);
    pp_open_text(pp, INPUT_PATH, text.bytes, text.size);
    const TranslationUnit *tree = NULL;
    if (c->options->goal == GOAL_PREPROCESS)
        pp_print(pp, c->options->print, &c->output);
    else
        tree = parse_unit(&c->ctx, &c->language, pp);
    open_input = (FuzzInput){0};
    if (tree && !c->diag.error_count)
        lower(c, pp, tree);
}

void compilation_read_ir(Compilation *c, const char *text) {
    if (fuzz_shows())
        fputs(text, stdout);
    fflush(stdout);
    internal_error_blame("parse", NULL);
    SourceFile *file = NEW(&c->arena, SourceFile);
    *file = (SourceFile){.path = "input.ir", .size = (uint32_t)strlen(text)};
    file->text = arena_text(&c->arena, text, file->size);
    c->unit = NEW(&c->arena, Unit);
    *c->unit = (Unit){.arena = &c->arena, .source_name = file->path};
    bool is_valid =
        ir_parse(&c->ctx, c->unit, file->text, source_add_file(&c->sources, file, 0, false));
    CHECK(is_valid == !c->diag.error_count);
}

void compilation_translate(Compilation *c) {
    if (c->diag.error_count || c->options->goal >= GOAL_IR)
        return;
    arena_reset(&c->scratch);
    passes_run(&c->ctx, &c->options->passes, &(Stopwatch){0}, c->unit, c->options->goal,
               &c->output);
}
