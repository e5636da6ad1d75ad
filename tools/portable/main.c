// mcc with nothing but ISO C under it, so that it can run on the board that it compiles for. This
// file takes the place of the driver's POSIX parts. It only compiles, and finds no headers itself.
//
// Usage: portable FLAGS_FILE... Each file holds the words of one command line.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cc/driver/driver.h"
#include "cc/driver/files.h"
#include "cc/driver/output.h"
#include "cc/driver/process.h"

static bool report(Diagnostics *diag, const char *verb, const char *path) {
    diag_error(diag, 0, "cannot %s '%s': %s", verb, path, strerror(errno));
    return false;
}

bool file_read(Diagnostics *diag, const char *path, Buffer *contents) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return report(diag, "read", path);
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(contents, block, size);
    bool ok = !ferror(file);
    return (fclose(file) == 0 && ok) || report(diag, "read", path);
}

bool file_write(Arena *arena, Diagnostics *diag, const char *path, const Buffer *contents) {
    (void)arena;
    FILE *file = fopen(path, "wb");
    if (!file)
        return report(diag, "write", path);
    bool ok = fwrite(buffer_string(contents), 1, contents->size, file) == contents->size;
    return (fclose(file) == 0 && ok) || report(diag, "write", path);
}

double process_cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// ISO C can't tell which file or folder a name stands for.

bool file_identify(const char *path, uint64_t identity[2]) {
    (void)path;
    identity[0] = identity[1] = 0;
    return false;
}

bool file_is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

void file_list_folder(Arena *arena, const char *path, TextVec *names) {
    (void)arena, (void)path, (void)names;
}

const char *path_resolve(Arena *arena, const char *path) {
    (void)arena;
    return path;
}

const char *path_current_folder(Arena *arena) {
    (void)arena;
    return ".";
}

// Nor can it run another program.

const char *temporary_path(Arena *arena, Diagnostics *diag, const char *name) {
    (void)arena;
    diag_error(diag, 0, "'%s' needs GNU as, which this build of mcc can't run", name);
    return NULL;
}

bool run_assembler(Driver *driver, const char *source, const char *object) {
    (void)object;
    return temporary_path(driver->arena, driver->diag, source) != NULL;
}

bool toolchain_has_headers(const Toolchain *toolchain) {
    (void)toolchain;
    return true;
}

void toolchain_report_no_newlib(Diagnostics *diag) {
    (void)diag;
}

static bool compile(Driver *driver, const char *flags_file) {
    Options *options = &driver->options;
    char *words[] = {"mcc", arena_printf(driver->arena, "@%s", flags_file)};
    if (!options_read(options, driver->arena, driver->diag, COUNT_OF(words), words))
        return false;
    const char *error = machine_init(&driver->machine, driver->arena, &options->machine);
    if (options->inputs.count != 1 || !options->output || options->goal == GOAL_IMAGE)
        error = "give one file, where to stop, and '-o'";
    if (error) {
        diag_error(driver->diag, 0, "%s", error);
        return false;
    }
    return compile_job(driver,
                       &(Job){options->inputs.items[0], options->goal, .output = options->output});
}

int main(int argc, char **argv) {
    bool ok = true;
    for (int i = 1; i < argc; i++) {
        Arena arena = {0};
        Diagnostics diag;
        diag_init(&diag, NULL);
        ok &= compile(&(Driver){&arena, &diag, .inputs = {.arena = &arena}}, argv[i]);
        arena_free(&arena);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
