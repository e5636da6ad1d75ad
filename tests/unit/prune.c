// Pruning sees through nested cycles of parameters, and keeps those that merge different values.
#include <string.h>

#include "cc/ir/close.h"
#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "cc/support/diag.h"
#include "tests/unit/check.h"

static const char before[] = "func @f(%x: i32, %c: i1) -> i32 {\n"
                             "    jump outer(%x, 0, 1)\n"
                             "outer(%same: i32, %merged: i32, %dead: i32):\n"
                             "    branch %c, left(%same, %merged), right(%same, %merged)\n"
                             "left(%a: i32, %b: i32):\n"
                             "    %sum = add %a, %b\n"
                             "    branch %c, right(%a, %b), outer(%a, %sum, %dead)\n"
                             "right(%d: i32, %e: i32):\n"
                             "    branch %c, left(%d, %e), done\n"
                             "done:\n"
                             "    return %e\n"
                             "}\n";

static const char after[] = "func @f(%0: i32, %1: i1) -> i32 {\n"
                            "b0:\n"
                            "    jump b1(0)\n"
                            "b1(%2: i32):\n"
                            "    branch %1, b2, b3\n"
                            "b2:\n"
                            "    %3: i32 = add %0, %2\n"
                            "    branch %1, b3, b1(%3)\n"
                            "b3:\n"
                            "    branch %1, b2, b4\n"
                            "b4:\n"
                            "    return %2\n"
                            "}\n";

int main(void) {
    Arena arena = {0};
    NameTable names = {.arena = &arena};
    Diagnostics diag;
    diag_init(&diag, NULL);
    Context ctx = {.diag = &diag, .names = &names, .arena = &arena, .scratch = &arena};
    Unit unit = {.arena = &arena};
    EXPECT(ir_parse(&ctx, &unit, before, 0));
    Func *func = unit.symbols.items[0]->body;
    EXPECT(ir_prune_params(func, &arena));
    EXPECT(!ir_prune_params(func, &arena));
    Buffer text = {0};
    ir_print_func(&text, func);
    EXPECT(strcmp(text.data, after) == 0);
    buffer_free(&text);
    func_free(func);
    arena_free(&arena);
    return 0;
}
