// An unknown word before a type is named once, and the declaration still counts.
// RUN: not mcc -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
typedef unsigned word;
__weak void handler(void) {}
// CHECK: :[[#@LINE-1]]:1: error: unknown type name '__weak'; if it is a macro, its definition is missing
struct port { __IO word data; __IO word status; };
// CHECK: :[[#@LINE-1]]:15: error: unknown type name '__IO'
statc int count;
// CHECK: :[[#@LINE-1]]:1: error: unknown type name 'statc'; did you mean 'static'?
int poll(IN struct port *port) {
    // CHECK: :[[#@LINE-1]]:10: error: unknown type name 'IN'
    FAST int status = port->status;
    // CHECK: :[[#@LINE-1]]:5: error: unknown type name 'FAST'
    handler();
    return status + count;
}
