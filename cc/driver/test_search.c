#include "cc/driver/posix.h"

#include "cc/driver/test_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cc/driver/files.h"
#include "cc/driver/image.h"

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool is_with_file(const Driver *driver, const char *path) {
    const TextVec *with = &driver->options.test.with_files;
    for (uint32_t i = 0; i < with->count; i++)
        if (file_is_same(path, with->items[i]))
            return true;
    return false;
}

static bool has_test_suffix(const char *path) {
    return strcmp(path_suffix(path), ".c") == 0 || strcmp(path_suffix(path), ".elf") == 0;
}

// Hidden names are passed over, and links to folders are not followed.
static void search_folder(Driver *driver, const char *folder, TextVec *tests) {
    TextVec names = {0};
    file_list_folder(driver->arena, folder, &names);
    if (names.count == 0) {
        file_report(driver->diag, "read", folder);
        return;
    }
    qsort(names.items, names.count, sizeof *names.items, by_text);
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(driver->arena, "%s%s%s", folder, separator, names.items[i]);
        struct stat status;
        if (names.items[i][0] == '.' || lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            search_folder(driver, path, tests);
        else if (has_test_suffix(path) && !is_with_file(driver, path))
            vec_push(driver->arena, tests, path);
    }
}

TextVec test_search(Driver *driver) {
    TextVec tests = {0};
    for (uint32_t i = 0; i < driver->options.inputs.count; i++) {
        const Input *input = &driver->options.inputs.items[i];
        struct stat status;
        if (input->kind == INPUT_LINKER_FLAG || is_with_file(driver, input->text))
            continue;
        if (stat(input->text, &status) != 0)
            file_report(driver->diag, "read", input->text);
        else if (S_ISDIR(status.st_mode))
            search_folder(driver, input->text, &tests);
        else if (has_test_suffix(input->text) || image_is_executable(input->text))
            vec_push(driver->arena, &tests, input->text);
        else
            diag_error(driver->diag, 0,
                       "'%s' is no C file or image; to link it into each test, use '--with'",
                       input->text);
    }
    if (tests.count == 0 && driver->diag->error_count == 0)
        diag_error(driver->diag, 0, "found no tests, which are .c files and .elf images");
    return tests;
}
