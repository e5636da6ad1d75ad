// A function that returns at once does so before it saves any register.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK-LABEL: notify:
// CHECK-NOT: push
// CHECK: {{cbn?z|b(eq|ne)}}
// CHECK: push
void send(int *);
void notify(int *listener) {
    if (!listener)
        return;
    send(listener);
    send(listener);
    *listener = 0;
}
