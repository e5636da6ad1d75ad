// Asks addr2line for many addresses at once, and reads the source files that it names.
#include "cc/driver/posix.h"

#include "cc/driver/lines.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/driver/files.h"
#include "cc/driver/output.h"
#include "cc/driver/process.h"

static TextVec read_lines(Driver *driver, const char *path) {
    TextVec lines = {0};
    Buffer contents = {0};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0)
        return lines;
    file_read(driver->diag, path, &contents);
    for (char *line = arena_text(driver->arena, buffer_string(&contents), contents.size); *line;) {
        char *end = line + strcspn(line, "\r\n");
        vec_push(driver->arena, &lines, line);
        line = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
    }
    buffer_free(&contents);
    return lines;
}

// One file may go by several paths, so each of those has an entry that leads to the first.
static const ListedFile *file_at(LineFinder *finder, Map *by_path, const char *path) {
    Arena *arena = finder->driver->arena;
    uint64_t key = 0;
    for (const char *c = path; *c; c++)
        key = hash_mix(key, (unsigned char)*c);
    MapValue *slot = map_slot(arena, by_path, key);
    if (slot->pointer)
        return slot->pointer;
    const char *resolved = path_resolve(arena, path), *here = path_resolve(arena, ".");
    path = resolved ? resolved : path;
    for (uint32_t i = 0; i < finder->files.count; i++)
        if (strcmp(finder->files.items[i]->path, path) == 0)
            return slot->pointer = finder->files.items[i];
    size_t length = here ? strlen(here) : 0;
    bool is_inside = here && strncmp(path, here, length) == 0 && path[length] == '/';
    ListedFile *file = NEW(arena, ListedFile);
    *file =
        (ListedFile){path, is_inside ? path + length + 1 : path, read_lines(finder->driver, path)};
    vec_push(arena, &finder->files, file);
    return slot->pointer = file;
}

// An answer is FILE:LINE, perhaps with a remark in brackets. What is unknown is ?? or 0.
static ListedLine parse_answer(LineFinder *finder, Map *by_path, const char *answer) {
    const char *colon = strrchr(answer, ':');
    uint32_t number = colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
    if (number == 0 || strncmp(answer, "??", 2) == 0)
        return (ListedLine){0};
    const char *path = arena_text(finder->driver->arena, answer, (size_t)(colon - answer));
    return (ListedLine){file_at(finder, by_path, path), number};
}

static TextVec ask(LineFinder *finder, const char *addr2line, const U32Vec *addresses) {
    Driver *driver = finder->driver;
    const char *questions = temporary_path(driver->arena, driver->diag, "addresses.txt");
    const char *answers = temporary_path(driver->arena, driver->diag, "lines.txt");
    if (!questions || !answers)
        return (TextVec){0};
    Buffer text = {0};
    for (uint32_t i = 0; i < addresses->count; i++)
        buffer_printf(&text, "%lx\n", (unsigned long)addresses->items[i]);
    const char *words[] = {addr2line, "-e", path_as_argument(driver->arena, finder->image),
                           arena_printf(driver->arena, "@%s", questions)};
    Process process = {.words = {words, COUNT_OF(words), COUNT_OF(words)},
                       .echo = driver->options.verbose,
                       .output_file = answers};
    bool ok = file_write(driver->arena, driver->diag, questions, &text) &&
              process_run_tool(driver->arena, driver->diag, &process);
    buffer_free(&text);
    return ok ? read_lines(driver, answers) : (TextVec){0};
}

const ListedLine *lines_find(LineFinder *finder, const U32Vec *addresses) {
    Driver *driver = finder->driver;
    ListedLine *lines = NEW_ARRAY(driver->arena, ListedLine, addresses->count + 1);
    const char *addr2line = toolchain_find_program(&driver->toolchain, "addr2line");
    if (!addr2line)
        diag_warning(driver->diag, WARN_GENERAL, 0,
                     "source lines need arm-none-eabi-addr2line, from Arm's binutils");
    if (!addr2line || addresses->count == 0)
        return lines;
    TextVec answers = ask(finder, addr2line, addresses);
    Map by_path = {0};
    for (uint32_t i = 0; answers.count == addresses->count && i < answers.count; i++)
        lines[i] = parse_answer(finder, &by_path, answers.items[i]);
    return lines;
}
