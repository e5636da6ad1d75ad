// Each level of the stack protector guards at least the functions that GCC's does.
// DEFINE: %{guarded} = -O2 -S -o - %s | %S/Inputs/functions-with __stack_chk_fail | FileCheck %s
// RUN: mcc -fstack-protector-explicit %{guarded} --check-prefix=MARKED
// RUN: mcc -fstack-protector %{guarded} --check-prefix=BUFFERS
// RUN: mcc -fstack-protector-strong %{guarded} --check-prefix=STRONG
// RUN: mcc -fstack-protector-all %{guarded} --check-prefix=ALL
// RUN: mcc -fstack-protector-all -fno-stack-protector %{guarded} --check-prefix=NONE
// MARKED: [ marked ]
// BUFFERS: [ marked buffer ]
// STRONG: [ marked buffer scalar ]
// ALL: [ marked buffer scalar tail ]
// NONE: [ ]
int use(void *);

__attribute__((stack_protect)) void marked(void) {}

int buffer(void) {
    char text[8];
    return use(text);
}

int scalar(void) {
    int number;
    return use(&number);
}

int tail(void *pointer) {
    return use(pointer);
}

__attribute__((no_stack_protector)) int exempt(void) {
    char text[64];
    return use(text);
}
