// The machine verifier finds what QEMU would let through: each case spoils a sound tail loop.
#include <string.h>

#include "backend/armv81m/mir/bundle.h"
#include "backend/armv81m/mir/hazards.h"
#include "tests/unit/check.h"

typedef struct {
    MFunc func;
    MInst *start, *load, *end;
} TailLoop;

static void build_loop(TailLoop *loop, Arena *arena) {
    *loop = (TailLoop){.func = {.arena = arena, .is_allocated = true, .has_all_blocks = true}};
    MBlock *before = mblock_new(&loop->func, NULL), *body = mblock_new(&loop->func, NULL);
    MBlock *after = mblock_new(&loop->func, NULL);
    body->is_tail_predicated = true;
    mir_add_edge(before, body);
    mir_add_edge(body, body);
    mir_add_edge(body, after);
    MBuilder b = {&loop->func, before, NULL, 0};
    loop->start = MIR(&b, INST_DLSTP, mo_def(REG_LR), mo_use(REG_R1));
    MIR(&b, INST_B, mo_block(body));
    b.block = body;
    loop->load = MIR(&b, INST_VLDR_IMM, mo_def(REG_Q0), mo_use(REG_R0), mo_imm(0));
    loop->load->access.align = 4;
    loop->end = MIR(&b, INST_LETP, mo_def(REG_LR), mo_use(REG_LR), mo_block(body));
    MIR(&b, INST_B, mo_block(after));
    loop->start->size = loop->load->size = loop->end->size = 2;
}

static void change_nothing(TailLoop *loop) {
    (void)loop;
}

static void mask_in_block(TailLoop *loop) {
    MBuilder b = mbuilder_before(loop->load);
    loop->load->vpt = VPT_THEN;
    mir_bundle(MIR(&b, INST_VPST, mo_imm(block_mask(1, 0))), loop->load);
}

static void mask_without_block(TailLoop *loop) {
    loop->load->vpt = VPT_THEN;
}

static void misalign(TailLoop *loop) {
    loop->load->access.align = 2;
}

static void widen_from_high_base(TailLoop *loop) {
    MIR_REWRITE(loop->load, INST_VLDRB_IMM, mo_def(REG_Q0), mo_use(REG_R8), mo_imm(0));
}

static void repeat_a_result(TailLoop *loop) {
    MIR_REWRITE(loop->load, INST_UMULL, mo_def(REG_R2), mo_def(REG_R2), mo_use(REG_R0),
                mo_use(REG_R0));
}

static void borrow_lr(TailLoop *loop) {
    MIR_REWRITE(loop->load, INST_MOV_REG, mo_def(REG_LR), mo_use(REG_R0));
}

static void set_up_after_start(TailLoop *loop) {
    MBuilder b = mbuilder_after(loop->start);
    MIR(&b, INST_VDUP, mo_def(REG_Q0), mo_use(REG_R2));
}

static void assemble_after_start(TailLoop *loop) {
    MBuilder b = mbuilder_after(loop->start);
    MIR(&b, PSEUDO_ASM, mo_imm(0));
}

static void assemble_in_body(TailLoop *loop) {
    MIR_REWRITE(loop->load, PSEUDO_ASM, mo_imm(0));
}

static void start_plainly(TailLoop *loop) {
    loop->start->kind = INST_DLS;
}

static void leave_early(TailLoop *loop) {
    MBuilder b = mbuilder_before(loop->end);
    MIR(&b, INST_CBZ, mo_use(REG_R2), mo_block(loop->func.last_block));
}

static const char *first_hazard(const MFunc *func) {
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            if (minst_hazard(inst))
                return minst_hazard(inst);
    return "none";
}

int main(void) {
    static const struct {
        void (*change)(TailLoop *loop);
        const char *hazard;
    } cases[] = {
        {change_nothing, "none"},
        {mask_in_block, "none"},
        {mask_without_block, "in no block"},
        {misalign, "misaligned"},
        {widen_from_high_base, "not allowed there"},
        {repeat_a_result, "share a register"},
        {borrow_lr, "lr is written"},
        {set_up_after_start, "not properly started"},
        {assemble_after_start, "not properly started"},
        {assemble_in_body, "assembly is in"},
        {start_plainly, "not properly started"},
        {leave_early, "without LETP"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TailLoop loop;
        build_loop(&loop, &arena);
        cases[i].change(&loop);
        EXPECT(strstr(first_hazard(&loop.func), cases[i].hazard) != NULL);
    }
    arena_free(&arena);
    return 0;
}
