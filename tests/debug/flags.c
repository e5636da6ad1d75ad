// Each level adds to the one before, the version can be chosen, and paths can be mapped.
// RUN: mcc -g3 -g0 -c %s -o %t.o && llvm-readelf -S %t.o | not grep debug
// RUN: mcc -g1 -c %s -o %t.o && llvm-dwarfdump -a %t.o > %t.txt
// RUN: FileCheck %s --check-prefix=LINES --implicit-check-not=DW_TAG_variable < %t.txt
// LINES: DW_AT_name ("twice")
// LINES: [[#@LINE+31]] 19 1 0 0 0 is_stmt prologue_end
// RUN: mcc -ggdb -c %s -o %t.o && llvm-dwarfdump -a %t.o > %t.txt
// RUN: FileCheck %s --check-prefix=USUAL --implicit-check-not=DW_MACRO < %t.txt
// USUAL: version = 0x0005
// USUAL: DW_AT_name ("per_thread")
// USUAL: DW_AT_type ({{.*}}tomic
// USUAL: DW_OP_form_tls_address
// RUN: mcc -ggdb3 -g -gdwarf-2 -DGIVEN=7 -c %s -o %t.o && llvm-dwarfdump -a %t.o > %t.txt
// RUN: FileCheck %s --check-prefix=MACROS --implicit-check-not=DW_TAG_atomic < %t.txt
// MACROS: version = 0x0004
// MACROS: lineno: 0 macro: GIVEN 7
// MACROS: start_file - lineno: [[#@LINE+14]]
// MACROS: macro: true 1
// MACROS: end_file
// MACROS-NEXT: lineno: [[#@LINE+13]] macro: FACTOR(x) (2 * (x))
// RUN: cd %S && mcc -g -fdebug-prefix-map=%S=/src -ffile-prefix-map=./fl=fl -c ./flags.c -o %t.o
// RUN: llvm-dwarfdump -a %t.o | FileCheck %s --check-prefix=MAPPED --implicit-check-not=tests/debug/flags
// MAPPED: DW_AT_name ("flags.c")
// MAPPED: DW_AT_comp_dir ("/src")
// RUN: not mcc -ggdb4 -gdwarf-6 --gdb -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: '-ggdb4' is no level
// BAD: '-gdwarf-'{{.*}}'6'
// BAD: '--gdb' is for 'mcc run'
// RUN: not mcc run --gdb=0.0.0.0:1234 %s 2>&1 | FileCheck %s --check-prefix=PORT
// PORT: '--gdb' takes a port from 1 to 65535
#include <stdbool.h>

#define FACTOR(x) (2 * (x))

_Thread_local _Atomic int per_thread;
int twice(int n) {
    return FACTOR(n);
}
