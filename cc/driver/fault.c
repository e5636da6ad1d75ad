#include "cc/driver/fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cc/driver/files.h"
#include "cc/driver/output.h"
#include "cc/driver/process.h"

typedef struct {
    const char *function;
    const char *line; // FILE:LINE, or NULL
} Place;

// The function that holds an address, and then those that it was inlined into.
typedef VEC(Place) Places;

// Cuts the next line out of `*text`.
static char *take_line(char **text) {
    char *line = *text, *end = line + strcspn(line, "\n");
    *text = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

// Relative to the current folder, where that is shorter. NULL if there is no line.
static const char *tidy_line(Arena *arena, char *line) {
    char *remark = strstr(line, " (discriminator ");
    if (remark)
        *remark = '\0';
    const char *colon = strrchr(line, ':'), *folder = path_current_folder(arena);
    if (!colon || colon[1] < '1' || colon[1] > '9')
        return NULL;
    size_t length = strlen(folder);
    return strncmp(line, folder, length) == 0 && line[length] == '/' ? line + length + 1 : line;
}

static Places look_up(Driver *driver, const char *program, const char *image,
                      unsigned long address) {
    Arena *arena = driver->arena;
    const char *words[] = {program,
                           "-f",
                           "-i",
                           "-e",
                           path_as_argument(arena, image),
                           arena_printf(arena, "%#lx", address)};
    Process process = {.words = {words, COUNT_OF(words), COUNT_OF(words)},
                       .echo = driver->options.verbose,
                       .output_file = temporary_path(arena, driver->diag, "places.txt")};
    Places places = {0};
    Buffer answer = {0};
    if (process.output_file && process_run_tool(arena, driver->diag, &process) &&
        file_read(driver->diag, process.output_file, &answer)) {
        for (char *text = arena_text(arena, buffer_string(&answer), answer.size); *text;) {
            const char *function = take_line(&text), *line = tidy_line(arena, take_line(&text));
            if (strcmp(function, "??") != 0)
                vec_push(arena, &places, (Place){function, line});
        }
    }
    buffer_free(&answer);
    return places;
}

static void print_places(const char *lead, const Places *places) {
    for (uint32_t i = 0; i < places->count; i++) {
        const Place *place = &places->items[i];
        fprintf(stderr, "    %s %s%s%s\n", i == 0 ? lead : "inlined into", place->function,
                place->line ? " at " : "", place->line ? place->line : "");
    }
}

void fault_explain(Driver *driver, const char *image, const char *record) {
    Buffer text = {0};
    bool has_record = file_exists(record) && file_read(driver->diag, record, &text) &&
                      strncmp(buffer_string(&text), "fault ", strlen("fault ")) == 0;
    char *rest = has_record ? text.data + strlen("fault ") : NULL;
    unsigned long pc = rest ? strtoul(rest, &rest, 16) : 0, lr = rest ? strtoul(rest, NULL, 16) : 0;
    buffer_free(&text);
    const char *program =
        has_record ? toolchain_find_program(&driver->toolchain, "addr2line") : NULL;
    if (!program)
        return;
    // A null pointer leads to the vector table, which is no function.
    Places faulting = pc ? look_up(driver, program, image, pc) : (Places){0};
    print_places("in", &faulting);
    // A return address is odd, and follows the call.
    Places calling = lr % 2 == 1 && lr > 2 ? look_up(driver, program, image, lr - 2) : (Places){0};
    if (calling.count > 0 && (faulting.count == 0 || strcmp(vec_last(&faulting).function,
                                                            vec_last(&calling).function) != 0))
        print_places("lr is from a call in", &calling);
}
