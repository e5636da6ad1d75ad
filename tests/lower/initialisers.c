// Many constants are copied from a template, and a scope's end frees its aggregates.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s
void use(int *);

// CHECK: memcpy [[TABLE:\$[0-9]+]], [[TEMPLATE:@init\.[0-9]+]], 32
// CHECK: memset %{{[0-9]+}}, 0, 368
// CHECK: call @use([[TABLE]])
// CHECK-NEXT: slot_end [[TABLE]]
// CHECK: data [[TEMPLATE]] private read_only size 32
void f(int x) {
    if (x) {
        int table[100] = {1, 2, 3, 4, x, 6, 7, 8};
        use(table);
    }
}
