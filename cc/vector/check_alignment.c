// -mcheck-alignment. A vector access faults on hardware if its address is not a multiple of its
// elements' size, but QEMU lets it through. Each address is therefore or-ed into a flag, and the
// program traps if that has a low bit set. A loop that is one block stays so: it carries the flag, and
// tests it on the way out.
#include "cc/vector/vectorise.h"

#include "cc/ir/build.h"

static bool has_offsets(Op op) {
    return op == OP_GATHER || op == OP_SCATTER;
}

// The address bits that must be clear; none unless this is a vector access.
static unsigned low_address_bits(const Inst *inst) {
    if (!op_has(inst->op, OP_HAS_ACCESS) || (inst->result_count == 0 && inst->arg_count < 2))
        return 0;
    Type type = inst->result_count > 0 ? inst_result(inst)->type : inst_arg(inst, 1)->type;
    return type_is_vector(type) ? MIN(MIN(type_bits(type) / 8, 4U), inst->access.align) - 1 : 0;
}

static Value *misaligned_bits(Inst *inst, unsigned bits) {
    Builder b = builder_before(inst);
    Value *address = build_convert(&b, OP_PTRTOINT, TYPE_I32, inst_arg(inst, 0));
    if (!has_offsets(inst->op))
        return build_with_int(&b, OP_AND, address, bits);
    Value *offsets = inst_arg(inst, inst->arg_count - 2);
    Value *base = build_convert(&b, OP_SPLAT, offsets->type, build_resize(&b, type_element(offsets->type), address, false));
    Value *lanes = build_with_int(&b, OP_AND, build_binary(&b, OP_ADD, offsets, base), bits);
    return inst_result(BUILD(&b, OP_REDUCE_UADD, TYPE_I32, const_int(b.func, TYPE_I32, 0), lanes, inst_arg(inst, inst->arg_count - 1)));
}

static void trap_unless_clear(Inst *before, Value *flag) {
    Block *block = before->block, *rest = block_split_before(before), *fault = block_new(block->func, NULL);
    Builder b = {block->func, block, NULL, before->loc};
    build_branch(&b, build_compare(&b, COND_NE, flag, const_int(b.func, TYPE_I32, 0)), fault, rest);
    block->succs.items[0]->hint = HINT_UNLIKELY;
    b.block = fault;
    build_op(&b, OP_TRAP, TYPE_VOID, NULL, 0);
    build_op(&b, OP_UNREACHABLE, TYPE_VOID, NULL, 0);
}

// The block's edge to itself, if it has one, and one other.
static Edge *own_back_edge(const Block *block) {
    if (block->succs.count != 2 || (block_succ(block, 0) == block) == (block_succ(block, 1) == block))
        return NULL;
    return block->succs.items[block_succ(block, 1) == block];
}

static void check_block(Block *block) {
    Edge *back = own_back_edge(block);
    Value *flag = NULL;
    FOR_INSTS(inst, block) {
        unsigned bits = low_address_bits(inst);
        if (bits == 0)
            continue;
        Builder b = builder_before(inst);
        Value *own = misaligned_bits(inst, bits);
        if (!flag && back)
            flag = block_add_param(block, TYPE_I32);
        flag = flag ? build_binary(&b, OP_OR, flag, own) : own;
    }
    if (!flag)
        return;
    for (uint32_t i = 0; back && i < block->preds.count; i++)
        edge_add_arg(block->preds.items[i], block->preds.items[i] == back ? flag : const_int(block->func, TYPE_I32, 0));
    trap_unless_clear(back ? edge_split(block->succs.items[block->succs.items[0] == back])->last : block->last, flag);
}

static void check_alignment_run(Context *ctx, Func *func) {
    uint32_t count = ctx->options.check_alignment ? func->block_count : 0;
    for (Block *block = func->entry; count > 0 && block; block = block->next)
        if (block->id < count)
            check_block(block);
}

const Pass check_alignment_pass = {"check-alignment", .run = check_alignment_run, .required = true};
