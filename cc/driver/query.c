// Answers the questions that build tools ask of a compiler, in the forms that GCC uses.
#include <stdio.h>
#include <string.h>

#include "cc/driver/driver.h"
#include "cc/driver/files.h"
#include "cc/driver/output.h"

// The version of GCC whose dialect mcc speaks, and which build tools ask for.
#define GCC_VERSION "12.3.1"

// Meson looks for the Foundation's name, and CMake for "GCC".
static const char version_text[] =
    "mcc " MCC_VERSION "\nA C compiler for Armv8.1-M. It takes the options of the Free Software "
    "Foundation's GCC.";

static const char multilib_list[] =
    "thumb/v8-m.main/nofp;@mthumb@march=armv8.1-m.main@mfloat-abi=soft\n"
    "thumb/v8-m.main+fp/softfp;@mthumb@march=armv8.1-m.main+fp@mfloat-abi=softfp\n"
    "thumb/v8-m.main+fp/hard;@mthumb@march=armv8.1-m.main+fp@mfloat-abi=hard\n"
    "thumb/v8-m.main+dp/softfp;@mthumb@march=armv8.1-m.main+fp.dp@mfloat-abi=softfp\n"
    "thumb/v8-m.main+dp/hard;@mthumb@march=armv8.1-m.main+fp.dp@mfloat-abi=hard\n"
    "thumb/v8.1-m.main+mve/hard;@mthumb@march=armv8.1-m.main+mve@mfloat-abi=hard";

static void print_paths(const TextVec *paths) {
    for (uint32_t i = 0; i < paths->count; i++)
        fprintf(stderr, " %s\n", paths->items[i]);
}

// Build tools read the search list, so its fixed lines are GCC's.
void query_print_set_up(const Driver *driver) {
    const LanguageOptions *language = &driver->options.language;
    fprintf(stderr, "mcc version " MCC_VERSION "\nTarget: arm-none-eabi\nHardware: %s\n",
            driver->machine.arch);
    fputs("#include \"...\" search starts here:\n", stderr);
    print_paths(&language->quote_paths);
    fputs("#include <...> search starts here:\n", stderr);
    print_paths(&language->include_paths);
    print_paths(&language->system_paths);
    fputs("End of search list.\n", stderr);
}

// As in GCC, a file or program that is not found is its own answer.
static const char *find_file(const Driver *driver, const char *name) {
    TextVec folders = link_library_folders(driver);
    vec_push(driver->arena, &folders, driver->toolchain.home);
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *path = arena_printf(driver->arena, "%s/%s", folders.items[i], name);
        if (file_exists(path))
            return path;
    }
    return name;
}

static const char *find_program(const Driver *driver, const char *name) {
    const char *path = toolchain_find_program(&driver->toolchain, name);
    return path ? path : name;
}

static const char *search_folders(const Driver *driver) {
    Arena *arena = driver->arena;
    TextVec folders = link_library_folders(driver);
    const char *libraries = "";
    for (uint32_t i = 0; i < folders.count; i++)
        libraries = arena_printf(arena, "%s%s%s/", libraries, i ? ":" : "", folders.items[i]);
    return arena_printf(arena, "install: %s/\nprograms: =%s/\nlibraries: =%s",
                        driver->toolchain.home, path_folder(arena, find_program(driver, "ld")),
                        libraries);
}

static const char *short_answer(const Driver *driver) {
    switch (driver->options.query) {
    case QUERY_VERSION: return version_text;
    case QUERY_GCC_VERSION: return GCC_VERSION;
    case QUERY_MACHINE: return "arm-none-eabi";
    case QUERY_SYSROOT: return driver->toolchain.sysroot ? driver->toolchain.sysroot : "";
    case QUERY_MULTILIB: return driver->machine.multilib;
    case QUERY_MULTILIB_LIST: return multilib_list;
    case QUERY_MULTIARCH: return "";
    case QUERY_SEARCH_FOLDERS: return search_folders(driver);
    case QUERY_FILE: return find_file(driver, driver->options.queried_file);
    case QUERY_PROGRAM: return find_program(driver, driver->options.queried_file);
    default: UNREACHABLE();
    }
}

bool query_answer(const Driver *driver) {
    Buffer answer = {0};
    if (driver->options.query == QUERY_HELP)
        options_print_help(&answer);
    else
        buffer_printf(&answer, "%s\n", short_answer(driver));
    bool ok = file_write(driver->arena, driver->diag, "-", &answer);
    buffer_free(&answer);
    return ok;
}
