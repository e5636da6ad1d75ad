// Links with GNU ld. With a linker script, or under GCC's name, the start files and libraries are
// those that arm-none-eabi-gcc would choose, in its order. Otherwise they are the bundled board's.
#include <string.h>

#include "cc/driver/files.h"
#include "cc/driver/process.h"
#include "cc/driver/tool_outputs.h"

typedef struct {
    Driver *driver;
    const LinkOptions *options;
    TextVec folders;
    bool board_script, board_code;
    bool semihosting;
    Process ld;
    ToolOutputs outputs;
    const char *rule; // the file in which `ld` names what it has read, or NULL
} Link;

static const char *own_folder(const Driver *driver) {
    return arena_printf(driver->arena, "%s/%s", driver->toolchain.home, driver->machine.multilib);
}

static const char *newlib_folder(const Driver *driver) {
    const char *sysroot = driver->toolchain.sysroot;
    return sysroot ? arena_printf(driver->arena, "%s/lib/%s", sysroot, driver->machine.multilib)
                   : NULL;
}

TextVec link_library_folders(const Driver *driver) {
    Arena *arena = driver->arena;
    const TextVec *prefixes = &driver->toolchain.prefixes;
    TextVec folders = {0};
    for (uint32_t i = 0; i < prefixes->count; i++)
        if (!*path_name(prefixes->items[i]))
            vec_push(arena, &folders, path_folder(arena, prefixes->items[i]));
    vec_push(arena, &folders, own_folder(driver));
    if (driver->toolchain.sysroot)
        vec_push(arena, &folders, newlib_folder(driver));
    return folders;
}

static void add(Link *link, const char *word) {
    vec_push(link->driver->arena, &link->ld.words, word);
}

static void add_each(Link *link, const char *flag, const TextVec *values) {
    for (uint32_t i = 0; i < values->count; i++) {
        add(link, flag);
        add(link, path_as_argument(link->driver->arena, values->items[i]));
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
    const char *libc = in_folder(link, newlib_folder(driver), "libc.a");
    const char *libgcc = in_folder(link, own_folder(driver), "libgcc.a");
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

// One that is in no folder is left for the linker to report.
static void add_start_file(Link *link, const char *name) {
    for (uint32_t i = 0; i < link->folders.count; i++) {
        const char *path = in_folder(link, link->folders.items[i], name);
        if (file_exists(path)) {
            add(link, path_as_argument(link->driver->arena, path));
            return;
        }
    }
    add(link, name);
}

static void add_start_files(Link *link) {
    if (link->board_code) {
        add(link, "--undefined=__Vectors");
        // The board starts the program, so main must be found even in a library.
        add(link, "--undefined=main");
    } else if (!link->options->no_start_files) {
        add_start_file(link, "crti.o");
        add_start_file(link, "crtbegin.o");
        add_start_file(link, link->semihosting ? "rdimon-crt0.o" : "crt0.o");
    }
}

static void add_end_files(Link *link) {
    if (!link->board_code && !link->options->no_start_files) {
        add_start_file(link, "crtend.o");
        add_start_file(link, "crtn.o");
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

// After one dash, whatever follows an `o` is a file's name.
static const char *output_flag_value(const TextVec *words, uint32_t *index) {
    const char *word = words->items[*index];
    if (strncmp(word, "-o", 2) == 0 && word[2])
        return word + 2;
    const char *value = tool_flag_value(words, index, "o");
    return value ? value : tool_flag_value(words, index, "output");
}

// The linker's own -o wins over the compiler's.
static const char *image_path(const TextVec *words, const char *image) {
    for (uint32_t i = 0; i < words->count; i++) {
        const char *value = output_flag_value(words, &i);
        image = value ? value : image;
    }
    return image;
}

// To `ld`, a folder or a `%` stands for a name that is made from the image's.
static const char *map_path(const Link *link, const char *value) {
    Arena *arena = link->driver->arena;
    const char *image = link->outputs.main.path, *mark = strchr(value, '%');
    if (mark)
        return arena_printf(arena, "%.*s%s%s", (int)(mark - value), value, image,
                            mark[1] ? mark + 1 : ".map");
    return file_is_folder(value) ? arena_printf(arena, "%s/%s.map", value, path_name(image))
                                 : value;
}

static bool add_byproduct(Link *link, const char *flag, Byproduct byproduct) {
    add(link, flag);
    add(link, tool_outputs_divert(&link->outputs, byproduct));
    return vec_last(&link->ld.words) != NULL;
}

static bool add_inputs(Link *link, const TextVec *words) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < words->count; i++) {
        const char *value;
        if (strcmp(words->items[i], "-l") == 0 && i + 1 < words->count) {
            add_library(link, words->items[++i]);
        } else if (output_flag_value(words, &i)) {
            continue;
        } else if ((value = tool_flag_value(words, &i, "Map"))) {
            // The map of a link that has failed shows what overflowed.
            ok = !*value || add_byproduct(link, "-Map",
                                          (Byproduct){map_path(link, value), .is_text = true,
                                                      .whole_mark = "\nOUTPUT("});
        } else if ((value = tool_flag_value(words, &i, "out-implib"))) {
            ok = add_byproduct(link, "--out-implib", (Byproduct){.path = value});
        } else if ((value = tool_flag_value(words, &i, "dependency-file"))) {
            ok = add_byproduct(link, "--dependency-file", (Byproduct){value, .is_text = true});
            link->rule = vec_last(&link->ld.words);
        } else {
            add(link, words->items[i]);
        }
    }
    return ok;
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

static bool read_help(Driver *driver, const char *program, Buffer *text) {
    const char *words[] = {program, "--help"};
    Process help = {.words = {words, COUNT_OF(words), COUNT_OF(words)},
                    .output_file =
                        temporary_path_for_tool(driver->arena, driver->diag, "help.txt")};
    return help.output_file &&
           process_run(driver->arena, driver->diag, &help).ending != PROCESS_NOT_STARTED &&
           temporary_read_whole(driver->diag, help.output_file, text);
}

// Binutils has had the flag since version 2.35.
static bool ask_for_inputs(Link *link, const char *program) {
    Driver *driver = link->driver;
    if (link->rule || !tool_outputs_replace_a_file(&link->outputs))
        return true;
    link->rule = temporary_path_for_tool(driver->arena, driver->diag, "inputs.d");
    Buffer help = {0};
    bool ok = link->rule && read_help(driver, program, &help);
    if (ok && strstr(buffer_string(&help), "--dependency-file")) {
        add(link, "--dependency-file");
        add(link, link->rule);
    }
    buffer_free(&help);
    return ok;
}

// Libraries and scripts are wherever the linker found them. It gives each a line, and a colon.
static bool note_inputs(Link *link) {
    Driver *driver = link->driver;
    if (!link->rule || !file_exists(link->rule))
        return true;
    Buffer rule = {0};
    bool ok = temporary_read_whole(driver->diag, link->rule, &rule);
    for (const char *line = buffer_string(&rule), *end; (end = strchr(line, '\n')); line = end + 1)
        if (end > line && end[-1] == ':')
            overwrite_note_input(&driver->inputs,
                                 arena_text(driver->arena, line, (size_t)(end - 1 - line)));
    buffer_free(&rule);
    return ok;
}

bool link_image(Driver *driver, const TextVec *words, const char *image) {
    Link link = plan_link(driver);
    const char *program = toolchain_program(&driver->toolchain, driver->diag, TOOL_LINKER);
    if (!program || !check_libraries(&link) ||
        !tool_outputs_begin(&link.outputs, driver, image_path(words, image)))
        return false;

    add(&link, program);
    add(&link, link.options->relocatable ? "-r" : "-X");
    add(&link, "-o");
    add(&link, link.outputs.argument);
    add_each(&link, "-L", &link.options->folders);
    add_each(&link, "-L", &link.folders);
    add_start_files(&link);
    bool ok = add_inputs(&link, words);
    add_libraries(&link);
    add_end_files(&link);
    add_each(&link, "-T", &link.options->scripts);
    if (link.board_script) {
        add(&link, "-T");
        add(&link, in_folder(&link, driver->toolchain.home, "mps3-an547.ld"));
    }
    ok = ok && ask_for_inputs(&link, program) &&
         process_run_tool(driver->arena, driver->diag, &link.ld);
    ok &= note_inputs(&link);
    return tool_outputs_end(&link.outputs, ok);
}
