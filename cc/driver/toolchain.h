// Where things are: mcc's own files, relative to its executable, and newlib, relative to binutils.
#pragma once

#include "cc/support/diag.h"

typedef struct {
    Arena *arena;
    TextVec prefixes;    // from -B; that of a folder ends in a slash
    const char *home;    // lib/mcc, with include/, the multilibs and the board's script
    const char *sysroot; // newlib's folder, with include/ and lib/; NULL if none was found
} Toolchain;

// `sysroot` is what --sysroot gave, or NULL. Whatever is missing is reported only when needed.
Toolchain toolchain_find(Arena *arena, const char *argv0, const char *sysroot,
                         const TextVec *prefixes);

typedef enum { TOOL_ASSEMBLER, TOOL_LINKER, TOOL_QEMU } Tool;

// The path of the binutils program `name`, such as "ld", or NULL.
const char *toolchain_find_program(const Toolchain *toolchain, const char *name);
// The program's path. If it is missing, says what to install and returns NULL.
const char *toolchain_program(const Toolchain *toolchain, Diagnostics *diag, Tool tool);
// Says that newlib is missing and what to install.
void toolchain_report_no_newlib(Diagnostics *diag);
// Whether the sysroot, found or given, holds a C library's headers.
bool toolchain_has_headers(const Toolchain *toolchain);
