// The checker behind --check-passes names a pass that changes a result, and blames no other.
#include <string.h>

#include "cc/driver/pass_check.h"
#include "cc/ir/edit.h"
#include "cc/ir/parse.h"
#include "cc/support/diag.h"
#include "tests/unit/check.h"

// What the pass under suspicion does to each `add`.
typedef void Edit(Inst *add);

static void swap_operands(Inst *add) {
    Value *first = inst_arg(add, 0);
    inst_set_arg(add, 0, inst_arg(add, 1));
    inst_set_arg(add, 1, first);
}

static void subtract(Inst *add) {
    add->op = OP_SUB;
}

static void promise_no_wrap(Inst *add) {
    add->flags |= FLAG_NSW;
}

static void add_nothing(Inst *add) {
    inst_set_arg(add, 1, const_int(add->block->func, TYPE_I32, 0));
}

static void saturate(Inst *add) {
    add->op = OP_SADD_SAT;
    add->flags = 0;
}

static void run_pass(const Unit *unit, Edit *edit) {
    for (uint32_t i = 0; i < unit->symbols.count; i++)
        if (unit->symbols.items[i]->body)
            FOR_BLOCKS(block, unit->symbols.items[i]->body)
                FOR_INSTS(inst, block)
                    if (inst->op == OP_ADD)
                        edit(inst);
}

// A harmless pass changes the IR twice, then `edit` does. The report must hold both phrases.
static void expect_report(const char *ir, Edit *edit, const char *verdict, const char *detail) {
    Arena arena = {0}, scratch = {0};
    NameTable names = {.arena = &arena};
    Unit unit = {.arena = &arena};
    Buffer report = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    diag.capture = &report;
    Context ctx = {.diag = &diag, .names = &names, .arena = &arena, .scratch = &scratch};
    EXPECT(ir_parse(&ctx, &unit, ir, 0));

    PassCheck *check = pass_check_start(&ctx, &unit);
    for (int i = 0; i < 2; i++) {
        run_pass(&unit, swap_operands);
        pass_check_after(check, "harmless");
    }
    EXPECT(diag.error_count == 0);
    run_pass(&unit, edit);
    pass_check_after(check, "suspect");
    if (diag.error_count == 0)
        pass_check_finish(check);
    fputs(buffer_string(&report), stdout);
    EXPECT(strstr(buffer_string(&report), verdict) && strstr(buffer_string(&report), detail));

    for (uint32_t i = 0; i < unit.symbols.count; i++)
        if (unit.symbols.items[i]->body)
            func_free(unit.symbols.items[i]->body);
    buffer_free(&report);
    arena_free(&scratch);
    arena_free(&arena);
}

static void test_programs(void) {
    const char *blame = "error: pass 'suspect' changed the result of 'main'";
    expect_report("func @main() -> i32 {\n %x: i32 = add 5, 2\n return %x\n}\n", subtract, blame,
                  "after the pass it exits with status 3");
    expect_report("func @main() -> i32 {\n %x: i32 = add 65, 1\n %y: i32 = call @putchar(%x)\n"
                  " return 0\n}\n",
                  subtract, blame, "before the pass it prints \"B\"");
    expect_report("func @main() -> i32 {\n jump loop(0)\nloop(%i: i32):\n %next = add %i, 1\n"
                  " %again = icmp ne %next, 9\n branch %again, loop(%next), done\n"
                  "done:\n return 0\n}\n",
                  add_nothing, blame, "too many steps");
    expect_report("func @main() -> i32 {\n %x: i32 = add 5, 2\n %y: i32 = call @getchar()\n"
                  " return %x\n}\n",
                  subtract, "nothing could be interpreted", "no function 'getchar'");
}

static void test_functions(void) {
    const char *blame = "error: pass 'suspect' changed the result of 'f'";
    const char *wrapping = "func @f(%a: i32) -> i32 {\n %x = add %a, 2147483640\n return %x\n}\n";
    expect_report(wrapping, saturate, blame, "after the pass it returns 0x7fffffff");
    expect_report(wrapping, promise_no_wrap, blame, "poison is returned");
    expect_report("func @f(%p: ptr) {\n %a: i32 = load %p\n %x = add %a, 1\n store %p, %x\n"
                  " return\n}\n",
                  subtract, blame, "leaves the buffer of argument 1");
    expect_report("data @g = i32 0\nfunc @f(%a: i32) {\n %x = add %a, 1\n store @g, %x\n"
                  " return\n}\n",
                  subtract, blame, "leaves 'g'");
}

static void test_what_any_pass_may_change(void) {
    expect_report("func @f(%a: i32) -> i32 {\n %x = add nsw %a, 2147483640\n return %x\n}\n",
                  saturate, "no fault in 3 IR passes", "of 1 function");
    expect_report("func @f() -> i32 {\n $s = slot size 4 align 4\n %a: i32 = load $s\n"
                  " %x = add %a, 1\n return %x\n}\n",
                  subtract, "nothing could be interpreted", "uninitialised memory");
    expect_report("data @g = i32 0\nfunc @f() -> i32 {\n %a: i32 = ptrtoint @g\n"
                  " %x = add %a, 1\n return %x\n}\n",
                  subtract, "nothing could be interpreted", "depends on an address");
}

int main(void) {
    test_programs();
    test_functions();
    test_what_any_pass_may_change();
    return 0;
}
