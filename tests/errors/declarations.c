// Declarations that break a constraint are refused.
// RUN: not mcc -fsyntax-only -fmax-errors=0 %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// clang-format off
int twice = 1;
int twice = 2;
// CHECK: :[[#@LINE-1]]:5: error: redefinition of 'twice'
long twice;
// CHECK: :[[#@LINE-1]]:6: error: conflicting types for 'twice': 'long', but earlier 'int'
int hidden(void);
static int hidden(void);
// CHECK: :[[#@LINE-1]]:12: error: static declaration of 'hidden' follows a non-static one
typedef int name;
int name;
// CHECK: :[[#@LINE-1]]:5: error: redefinition of 'name' as a different kind of symbol
struct later incomplete[2];
// CHECK: :[[#@LINE-1]]:24: error: array has the incomplete element type 'struct later'
struct node { struct node self; int key, key; };
// CHECK: :[[#@LINE-1]]:27: error: member 'self' has the incomplete type 'struct node'
// CHECK: :[[#@LINE-2]]:42: error: duplicate member 'key'
struct fields { int wide : 33; float real : 1; int none : 0; };
// CHECK: :[[#@LINE-1]]:28: error: a bit-field of type 'int' can have at most 32 bits
// CHECK: :[[#@LINE-2]]:38: error: a bit-field cannot have type 'float'
// CHECK: :[[#@LINE-3]]:59: error: a bit-field with a name cannot have width 0
struct flexible { int items[]; int after; };
// CHECK: :[[#@LINE-1]]:23: error: a flexible array must be the last member of a struct, and not the only one
union node *wrong_tag;
// CHECK: :[[#@LINE-1]]:7: error: the tag already names 'struct node'
int negative[-1];
// CHECK: :[[#@LINE-1]]:14: error: array size is negative
int varying[twice];
// CHECK: :[[#@LINE-1]]:5: error: 'varying' has an array size that is not constant, at file scope
int from_call = hidden();
// CHECK: :[[#@LINE-1]]:17: error: the initialiser of a static object must be constant
unsigned float mixed;
// CHECK: :[[#@LINE-1]]:1: error: these type specifiers do not go together
int (*returns_array(void))(void)[2];
// CHECK: :[[#@LINE-1]]:27: error: a function cannot return 'int[2]'
enum { LAST = 0x7fffffff, BEYOND };
// CHECK: :[[#@LINE-1]]:27: error: the value of 'BEYOND' overflows 'int'
int bounds[2] = {[2] = 1};
// CHECK: :[[#@LINE-1]]:19: error: index 2 is outside the bounds of 'int[2]'
_Alignas(3) int odd;
// CHECK: :[[#@LINE-1]]:10: error: alignment must be a power of two, at most 268435456
_Static_assert(sizeof(long) == 8, "long is wide");
// CHECK: :[[#@LINE-1]]:29: error: static assertion failed: long is wide
int cell(int rows[][*]) { return rows[1][0]; }
// CHECK: :[[#@LINE-1]]:20: error: '[*]' is not allowed in a function's definition
void visit(int (*each)(int row[*])) { each(0); }
void fill(int row[static]);
// CHECK: :[[#@LINE-1]]:18: error: 'static' within '[]' needs a length after it
void aliased(void) __attribute__((alias("missing")));
// CHECK: :[[#@LINE-1]]:6: error: 'aliased' is an alias of 'missing', which this file does not define
