// #embed gives a file's bytes, as its parameters select.
// RUN: printf 'AB\r\n\377' > %t.bin
// RUN: mcc -E -P -DDATA='"%t.bin"' %s | FileCheck --match-full-lines %s
#embed DATA
// CHECK: 65,66,13,10,255
#embed DATA limit(1 + 1) gnu::offset(1) prefix(0, ) __suffix__(, 1)
// CHECK-NEXT: 0,66,13, 1
#embed DATA limit(0) prefix(no) if_empty(empty)
// CHECK-NEXT: empty
#if __has_embed(DATA) == 1 && __has_embed(DATA limit(0)) == 2 && !__has_embed(DATA other::thing(1))
queried
#endif
// CHECK-NEXT: queried
