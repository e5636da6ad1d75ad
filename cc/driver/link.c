// Links with GNU ld. With a linker script, or under GCC's name, the start files and libraries are
// those that arm-none-eabi-gcc would choose, in its order. Otherwise they are the bundled board's.
#include <string.h>

#include "cc/driver/driver.h"
#include "cc/driver/files.h"
#include "cc/driver/process.h"

typedef struct {
    Driver *driver;
    const LinkOptions *options;
    TextVec folders;
    bool board_script, board_code;
    bool semihosting;
    Process ld;
} Link;

TextVec link_library_folders(const Driver *driver) {
    Arena *arena = driver->arena;
    const Toolchain *toolchain = &driver->toolchain;
    const char *multilib = driver->machine.multilib;
    TextVec folders = {0};
    vec_push(arena, &folders, arena_printf(arena, "%s/%s", toolchain->home, multilib));
    if (toolchain->sysroot)
        vec_push(arena, &folders, arena_printf(arena, "%s/lib/%s", toolchain->sysroot, multilib));
    return folders;
}

static void add(Link *link, const char *word) {
    vec_push(link->driver->arena, &link->ld.words, word);
}

static void add_each(Link *link, const char *flag, const TextVec *values) {
    for (uint32_t i = 0; i < values->count; i++) {
        add(link, flag);
        add(link, values->items[i]);
    }
}

static const char *in_folder(Link *link, const char *folder, const char *name) {
    return arena_printf(link->driver->arena, "%s/%s", folder, name);
}

static bool check_libraries(Link *link) {
    Driver *driver = link->driver;
    if (link->options->no_default_libraries && link->options->no_start_files)
        return true;
    if (!driver->toolchain.sysroot) {
        toolchain_report_no_newlib(driver->diag);
        return false;
    }
    const char *libc = in_folder(link, link->folders.items[1], "libc.a");
    const char *libgcc = in_folder(link, link->folders.items[0], "libgcc.a");
    if (!file_exists(libc)) {
        diag_error(driver->diag, 0, "'%s' is missing", libc);
        toolchain_report_no_newlib(driver->diag);
        return false;
    }
    if (!file_exists(libgcc)) {
        diag_error(driver->diag, 0, "mcc's run-time library '%s' is missing; 'make' builds it",
                   libgcc);
        return false;
    }
    return true;
}

static void add_own_file(Link *link, const char *name) {
    add(link, in_folder(link, link->folders.items[0], name));
}

static void add_start_files(Link *link) {
    if (link->board_code) {
        add(link, "--undefined=__Vectors");
        // The board starts the program, so main must be found even in a library.
        add(link, "--undefined=main");
    } else if (!link->options->no_start_files) {
        add_own_file(link, "crti.o");
        add_own_file(link, "crtbegin.o");
        add(link, in_folder(link, link->folders.items[1],
                            link->semihosting ? "rdimon-crt0.o" : "crt0.o"));
    }
}

static void add_end_files(Link *link) {
    if (!link->board_code && !link->options->no_start_files) {
        add_own_file(link, "crtend.o");
        add_own_file(link, "crtn.o");
    }
}

// The nano specs also redirect a library that the user names.
static const char *library_name(const Link *link, const char *name) {
    static const char *const nano_variants[] = {"c", "g", "rdimon"};
    for (size_t i = 0; link->options->nano && i < COUNT_OF(nano_variants); i++)
        if (strcmp(name, nano_variants[i]) == 0)
            return arena_printf(link->driver->arena, "%s_nano", name);
    return name;
}

static void add_library(Link *link, const char *name) {
    add(link, arena_printf(link->driver->arena, "-l%s", library_name(link, name)));
}

static void add_inputs(Link *link, const TextVec *words) {
    for (uint32_t i = 0; i < words->count; i++) {
        if (strcmp(words->items[i], "-l") == 0 && i + 1 < words->count)
            add_library(link, words->items[++i]);
        else
            add(link, words->items[i]);
    }
}

static void add_libraries(Link *link) {
    bool defaults = !link->options->no_default_libraries;
    if (!defaults && !link->board_code)
        return;
    add(link, "--start-group");
    if (link->board_code)
        add_library(link, "mccboard");
    if (defaults) {
        if (link->board_script || link->driver->options.command != COMMAND_BUILD)
            add_library(link, "m");
        add_library(link, "gcc");
        if (!link->options->no_libc)
            add_library(link, "c");
        if (link->semihosting)
            add_library(link, "rdimon");
        if (link->options->nosys)
            add_library(link, "nosys");
    }
    add(link, "--end-group");
}

static Link plan_link(Driver *driver) {
    const LinkOptions *options = &driver->options.link;
    Link link = {.driver = driver, .options = options, .folders = link_library_folders(driver)};
    link.board_script = !options->has_script && !options->relocatable && !driver->options.as_gcc;
    link.board_code = link.board_script && !options->no_start_files;
    link.semihosting = options->rdimon || link.board_code ||
                       (!options->nosys && driver->options.command != COMMAND_BUILD);
    link.ld.echo = driver->options.verbose;
    return link;
}

// ld answers these without linking, and writes no file.
static bool only_asks(const TextVec *words) {
    for (uint32_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], "--version") == 0 || strcmp(words->items[i], "--help") == 0)
            return true;
    return false;
}

bool link_image(Driver *driver, const TextVec *words, const char *image) {
    Arena *arena = driver->arena;
    Link link = plan_link(driver);
    const char *program = toolchain_program(arena, driver->diag, TOOL_LINKER);
    Output output;
    if (!program || !check_libraries(&link) || !output_begin(&output, arena, driver->diag, image))
        return false;

    add(&link, program);
    add(&link, link.options->relocatable ? "-r" : "-X");
    add(&link, "-o");
    add(&link, path_as_argument(arena, output.draft));
    add_each(&link, "-L", &link.options->folders);
    add_each(&link, "-L", &link.folders);
    add_start_files(&link);
    add_inputs(&link, words);
    add_libraries(&link);
    add_end_files(&link);
    add_each(&link, "-T", &link.options->scripts);
    if (link.board_script) {
        add(&link, "-T");
        add(&link, in_folder(&link, driver->toolchain.home, "mps3-an547.ld"));
    }
    bool ok = process_run_tool(arena, driver->diag, &link.ld);
    if (ok && only_asks(words)) {
        output_end(&output, driver->diag, false);
        return true;
    }
    return output_end(&output, driver->diag, ok);
}
