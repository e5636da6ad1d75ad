#include "cc/driver/overwrite.h"

#include <string.h>

#include "cc/driver/files.h"

void overwrite_note_input(InputFiles *inputs, const char *path) {
    path = strcmp(path, "-") == 0 ? "/dev/stdin" : arena_text(inputs->arena, path, strlen(path));
    vec_push(inputs->arena, &inputs->unexamined, path);
}

void overwrite_note_report(InputFiles *inputs, const char *path) {
    if (path && strcmp(path, "-") != 0)
        vec_push(inputs->arena, &inputs->reports, path);
}

static uint64_t key_of(const uint64_t identity[2]) {
    return hash_mix(hash_mix(0, identity[0]), identity[1]);
}

static void examine_inputs(InputFiles *inputs) {
    while (inputs->unexamined.count > 0) {
        const char *path = vec_pop(&inputs->unexamined);
        uint64_t identity[2];
        if (file_identify(path, identity))
            map_slot(inputs->arena, &inputs->by_identity, key_of(identity))->pointer = (void *)path;
    }
}

static bool refuse(Diagnostics *diag, const char *output, const char *input) {
    diag_error(diag, 0, "the output '%s' would overwrite the input '%s'", output, input);
    return false;
}

bool overwrite_is_safe(InputFiles *inputs, Diagnostics *diag, const char *output) {
    uint64_t identity[2];
    if (!output || strcmp(output, "-") == 0 || !file_identify(output, identity))
        return true;
    examine_inputs(inputs);
    const char *input = map_pointer(&inputs->by_identity, key_of(identity));
    return !input || !file_is_same(output, input) || refuse(diag, output, input);
}

// This covers the headers that a build which failed did not get as far as reading.
static bool is_no_source(Arena *arena, Diagnostics *diag, const char *report) {
    static const char *const suffixes[] = {".c", ".h", ".i", ".s", ".S", ".ld", ".expected"};
    const char *target = path_resolve(arena, report);
    for (size_t i = 0; target && i < COUNT_OF(suffixes); i++)
        if (strcmp(path_suffix(target), suffixes[i]) == 0)
            return refuse(diag, report, path_name(target));
    return true;
}

// One spelling for a file that may not exist yet.
static const char *full_name(Arena *arena, const char *path) {
    const char *folder = path_resolve(arena, path_folder(arena, path));
    return folder ? arena_printf(arena, "%s/%s", folder, path_name(path)) : path;
}

// A device or a pipe takes one report after another, and loses neither.
static bool are_distinct(Arena *arena, Diagnostics *diag, const char *a, const char *b) {
    uint64_t identity[2];
    if (file_identify(a, identity) ? !file_is_same(a, b)
                                   : strcmp(full_name(arena, a), full_name(arena, b)) != 0)
        return true;
    diag_error(diag, 0, "two reports would both be written to '%s'", a);
    return false;
}

bool overwrite_reports_are_safe(InputFiles *inputs, Diagnostics *diag) {
    bool ok = true;
    for (uint32_t i = 0; i < inputs->reports.count; i++) {
        const char *report = inputs->reports.items[i];
        ok &= overwrite_is_safe(inputs, diag, report) && is_no_source(inputs->arena, diag, report);
        for (uint32_t k = 0; k < i; k++)
            ok &= are_distinct(inputs->arena, diag, inputs->reports.items[k], report);
    }
    return ok;
}
