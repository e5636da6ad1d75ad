// The allocation checker accepts the allocator's work, and notices any one operand or move of it
// being spoilt.
#include "backend/armv81m/backend.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/regalloc/check.h"
#include "cc/ir/parse.h"
#include "cc/support/diag.h"
#include "tests/unit/check.h"

// Three values change places round a loop, across a call that leaves them two registers.
static const char program[] = "func @f(%a: i32, %b: i32, %c: i32) -> i32 {\n"
                              "entry:\n"
                              "    jump loop(%a, %b, %c)\n"
                              "loop(%x: i32, %y: i32, %z: i32):\n"
                              "    %r: i32 = call @g(%y, %x)\n"
                              "    %more: i1 = icmp ult %r, %z\n"
                              "    branch %more, loop(%y, %z, %x), done\n"
                              "done:\n"
                              "    %d: i32 = sub %x, %y\n"
                              "    return %d\n"
                              "}\n";

static const U32Vec nothing_remade;

static unsigned spoil_inputs(const Original *original, const MFunc *code, MInst *inst) {
    unsigned count = 0;
    FOR_OPERANDS(operand, inst) {
        if (!operand_is_use(operand))
            continue;
        Reg right = operand->reg;
        operand->reg = REG_R11;
        EXPECT(check_allocation(original, code, &nothing_remade) != NULL);
        operand->reg = right;
        count++;
    }
    return count;
}

static bool spoil_move(const Original *original, const MFunc *code, MInst *inst) {
    if (inst->kind != PSEUDO_COPY && inst->kind != PSEUDO_RELOAD && inst->kind != PSEUDO_SPILL)
        return false;
    MInst *next = inst->next;
    minst_remove(inst);
    EXPECT(check_allocation(original, code, &nothing_remade) != NULL);
    minst_place(inst, next->block, next);
    return true;
}

int main(void) {
    Arena arena = {0}, scratch = {0};
    NameTable names = {.arena = &arena};
    Machine machine;
    Diagnostics diag = {0};
    EXPECT(machine_init(&machine, &arena, &(MachineFlags){0}) == NULL);
    Context ctx = {.target = &machine.target,
                   .diag = &diag,
                   .names = &names,
                   .arena = &arena,
                   .scratch = &scratch};
    Unit unit = {.arena = &arena};
    EXPECT(ir_parse(&ctx, &unit, program, 0));
    Func *func = unit_find_symbol(&unit, name_of(&names, "f"))->body;
    Backend *backend = backend_new(&ctx, &unit, false);
    MFunc *code = backend_select(backend, func);
    for (Reg reg = REG_R6; reg <= REG_R11; reg++)
        code->reserved_units |= reg_units(reg);

    const Original *original = check_record(&arena, code);
    allocate_pass.run_on_machine(&ctx, code);
    EXPECT(check_allocation(original, code, &nothing_remade) == NULL);
    unsigned inputs = 0, moves = 0, spills = 0;
    FOR_MBLOCKS(block, code) {
        FOR_EVERY_MINST(inst, block) {
            inputs += spoil_inputs(original, code, inst);
            moves += spoil_move(original, code, inst);
            spills += inst->kind == PSEUDO_SPILL;
        }
    }
    EXPECT(inputs >= 7 && moves >= 3 && spills >= 1);

    Buffer object = {0};
    backend_finish(backend, &object);
    buffer_free(&object);
    func_free(func);
    arena_free(&scratch);
    arena_free(&arena);
    return 0;
}
