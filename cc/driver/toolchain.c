#include "cc/driver/posix.h"

#include "cc/driver/toolchain.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cc/driver/files.h"
#include "cc/driver/process.h"

#define TARGET_PREFIX "arm-none-eabi-"

static const struct {
    const char *name, *what, *package;
} tools[] = {
    [TOOL_ASSEMBLER] = {TARGET_PREFIX "as", "GNU binutils for Arm", "binutils-arm-none-eabi"},
    [TOOL_LINKER] = {TARGET_PREFIX "ld", "GNU binutils for Arm", "binutils-arm-none-eabi"},
    [TOOL_QEMU] = {"qemu-system-arm", "QEMU", "qemu-system-arm"},
};

static const char *own_executable(Arena *arena, const char *argv0) {
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length > 0 && (size_t)length < sizeof path)
        return arena_text(arena, path, (size_t)length);
    const char *found = strchr(argv0, '/') ? argv0 : process_find(arena, argv0);
    found = found ? path_resolve(arena, found) : NULL;
    return found ? found : argv0;
}

// PREFIX, for a program at PREFIX/bin/NAME.
static const char *prefix_of(Arena *arena, const char *program) {
    return path_folder(arena, path_folder(arena, program));
}

static const char *newlib_near(Arena *arena, const char *linker) {
    // Debian's layout, Arm's, and that of a linker which lives inside the target's own folder.
    static const char *const layouts[] = {"/lib/arm-none-eabi", "/arm-none-eabi", ""};
    const char *prefix = prefix_of(arena, linker);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const char *root = arena_printf(arena, "%s%s", prefix, layouts[i]);
        if (file_exists(arena_printf(arena, "%s/include/newlib.h", root)))
            return root;
    }
    return NULL;
}

static const char *find_newlib(Arena *arena) {
    const char *given = getenv("MCC_SYSROOT");
    if (given && *given)
        return given;
    const char *linker = process_find(arena, tools[TOOL_LINKER].name);
    if (!linker)
        return newlib_near(arena, "/usr/bin/ld"); // compiling needs only the headers
    const char *root = newlib_near(arena, linker);
    if (!root && (linker = path_resolve(arena, linker)))
        root = newlib_near(arena, linker);
    return root;
}

// A copy of the tree that followed its links has a second executable, in lib/mcc/compat.
static const char *find_home(Arena *arena, const char *executable) {
    const char *prefix = prefix_of(arena, executable);
    bool is_inside = strcmp(path_name(path_folder(arena, executable)), "compat") == 0;
    return is_inside ? prefix : arena_printf(arena, "%s/lib/mcc", prefix);
}

Toolchain toolchain_find(Arena *arena, const char *argv0, const char *sysroot,
                         const TextVec *prefixes) {
    Toolchain toolchain = {
        .arena = arena,
        .home = find_home(arena, own_executable(arena, argv0)),
        .sysroot = sysroot ? sysroot : find_newlib(arena),
    };
    for (uint32_t i = 0; i < prefixes->count; i++) {
        const char *prefix = prefixes->items[i];
        bool lacks_slash = *path_name(prefix) && file_is_folder(prefix);
        vec_push(arena, &toolchain.prefixes,
                 lacks_slash ? arena_printf(arena, "%s/", prefix) : prefix);
    }
    return toolchain;
}

bool toolchain_has_headers(const Toolchain *toolchain) {
    return toolchain->sysroot &&
           file_exists(arena_printf(toolchain->arena, "%s/include/stdio.h", toolchain->sysroot));
}

const char *toolchain_find_program(const Toolchain *toolchain, const char *name) {
    const char *names[] = {arena_printf(toolchain->arena, TARGET_PREFIX "%s", name), name};
    for (uint32_t i = 0; i < toolchain->prefixes.count; i++) {
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            const char *path =
                arena_printf(toolchain->arena, "%s%s", toolchain->prefixes.items[i], names[k]);
            if (process_can_run(path))
                return path;
        }
    }
    return process_find(toolchain->arena, names[0]);
}

const char *toolchain_program(const Toolchain *toolchain, Diagnostics *diag, Tool tool) {
    const char *name = tools[tool].name;
    const char *path = tool == TOOL_QEMU
                           ? process_find(toolchain->arena, name)
                           : toolchain_find_program(toolchain, name + strlen(TARGET_PREFIX));
    if (!path)
        diag_error(diag, 0, "%s is not on PATH; install %s (on Debian: apt-get install %s)", name,
                   tools[tool].what, tools[tool].package);
    return path;
}

void toolchain_report_no_newlib(Diagnostics *diag) {
    diag_error(diag, 0,
               "the C library, newlib, was not found; install it (on Debian: apt-get install "
               "libnewlib-arm-none-eabi), or name its folder with --sysroot");
}
