// Compaction frees what was removed, and keeps the code, the order of uses and the watches.
#include <string.h>

#include "cc/ir/compact.h"
#include "cc/ir/debug_point.h"
#include "cc/ir/edit.h"
#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "cc/ir/verify.h"
#include "cc/support/diag.h"
#include "tests/unit/check.h"

enum { UNUSED_COUNT = 500 };

static const char source[] = "func @f(%x: i32, %c: i1) -> i32 {\n"
                             "    jump loop(%x, 1)\n"
                             "loop(%a: i32, %b: i32):\n"
                             "    %sum = add %a, %x\n"
                             "    %more = mul %sum, %sum\n"
                             "    %next = add %b, 1\n"
                             "    branch %c, loop(%more, %next), done(%x)\n"
                             "done(%result: i32):\n"
                             "    return %result\n"
                             "}\n";

// Gives the watch of the last one.
static Watch *add_and_remove_unused(Func *func) {
    Watch *watch = NULL;
    for (unsigned i = 0; i < UNUSED_COUNT; i++) {
        Inst *inst = inst_new(func, OP_ADD, 2, 1);
        inst_result(inst)->type = TYPE_I32;
        inst_set_arg(inst, 0, func->entry->params.items[0]);
        inst_set_arg(inst, 1, const_int(func, TYPE_I32, 1));
        inst_place(inst, func->entry, func->entry->last);
        watch = watch_of(func, inst_result(inst));
        inst_remove(inst);
    }
    return watch;
}

static Buffer describe(Func *func) {
    Buffer text = {0};
    ir_print_func(&text, func);
    FOR_USES(use, func->entry->params.items[0])
        buffer_printf(&text, " %lu", (unsigned long)use->user->id);
    FOR_USES(use, const_int(func, TYPE_I32, 1))
        buffer_printf(&text, " %lu", (unsigned long)use->user->id);
    return text;
}

int main(void) {
    Arena arena = {0};
    NameTable names = {.arena = &arena};
    Diagnostics diag;
    diag_init(&diag, NULL);
    Context ctx = {.diag = &diag, .names = &names, .arena = &arena, .scratch = &arena};
    Unit unit = {.arena = &arena};
    EXPECT(ir_parse(&ctx, &unit, source, 0));
    Func *func = unit.symbols.items[0]->body;
    const Watch *kept = watch_of(func, inst_result(func->entry->next->first));
    const Watch *lost = add_and_remove_unused(func);
    uint32_t lost_id = lost->value->id;
    size_t bytes = func->code_arena.reserved_bytes;
    Buffer before = describe(func);

    func_compact(func, UNUSED_COUNT + 1);
    EXPECT(func->code_arena.reserved_bytes == bytes);
    func_compact(func, UNUSED_COUNT);
    EXPECT(func->code_arena.reserved_bytes < bytes / 10);

    Buffer after = describe(func);
    EXPECT(strcmp(buffer_string(&before), buffer_string(&after)) == 0);
    EXPECT(!ir_find_fault(func, &arena).message);
    EXPECT(kept->value == inst_result(func->entry->next->first) && kept->value->watch == kept);
    EXPECT(lost->value->id == lost_id && !value_block(lost->value));
    buffer_free(&before);
    buffer_free(&after);
    func_free(func);
    arena_free(&arena);
    return 0;
}
