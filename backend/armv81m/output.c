#include "backend/armv81m/output.h"

#include "backend/armv81m/asm/assemble.h"
#include "backend/armv81m/asm/template.h"
#include "backend/armv81m/emit/code.h"

typedef struct {
    Context *ctx;
    DataPlan *data;
    Code *code;
    Label *labels;       // by block id
    const MInst **insts; // by id, which is the tag given to the layout
    bool *flags_dead;    // by instruction id
    StepVec *steps;      // NULL without -g
    Assembler *assembler;
    Label end; // of a naked function, whose returns just run off it
} Output;

static McOperand convert_operand(const Output *out, const MInst *inst, const MOperand *operand) {
    switch ((MOperandKind)operand->kind) {
    case MO_REG: return mc_reg(operand->reg);
    case MO_IMM: return mc_imm(operand->imm);
    case MO_LIST: return mc_list(operand->units);
    case MO_LITERAL: return mc_literal(operand->bytes, operand->literal_size);
    case MO_SYMBOL:
        return mc_symbol(data_symbol_id(out->data, operand->symbol), operand->offset,
                         (AddressPart)operand->part);
    case MO_BLOCK: {
        McOperand label = mc_label(out->labels[operand->block->id]);
        label.value = !minst_is_terminator(inst); // an address that is kept has the Thumb bit
        return label;
    }
    default: UNREACHABLE();
    }
}

// Emits `inst` as the row `kind`, whose operands start at `first`.
static void output_as(const Output *out, const MInst *inst, InstKind kind, const MOperand *first) {
    McInst real = {kind,
                   inst->cond,
                   inst->vpt,
                   inst->size,
                   inst->is_unsigned,
                   inst->sets_flags,
                   out->flags_dead[inst->id],
                   {{0}}};
    for (uint32_t i = 0; i < inst_info(kind)->operand_count; i++)
        real.operands[i] = convert_operand(out, inst, &first[i]);
    code_inst(out->code, &real, inst->id);
}

static void output_call(const Output *out, const MInst *inst, InstKind direct, InstKind indirect) {
    const MOperand *callee = inst->operands;
    while (operand_is_def(callee))
        callee++;
    output_as(out, inst, callee->kind == MO_REG ? indirect : direct, callee);
}

static void output_return(const Output *out, const MInst *inst) {
    const MOperand *address = &inst->operands[inst->operand_count - 1];
    output_as(out, inst, address->reg == REG_LR ? INST_BX_LR : INST_BX, address);
}

static void output_jump_table(const Output *out, const MInst *inst) {
    uint32_t count = inst->operand_count - 1;
    Label *targets = NEW_ARRAY(out->ctx->scratch, Label, count);
    for (uint32_t i = 0; i < count; i++)
        targets[i] = out->labels[inst->operands[i + 1].block->id];
    code_jump_table(out->code, minst_reg(inst, 0), targets, count);
}

// Control must not run on into whatever follows, nor a label be left without an instruction.
static void output_unreachable(const Output *out, const MInst *inst) {
    const MInst *before = inst->prev;
    if (!before || !(before->kind == PSEUDO_CALL || before->kind == INST_UDF)) {
        MOperand code = {.kind = MO_IMM, .imm = 254};
        output_as(out, inst, INST_UDF, &code);
    }
}

static void output_assembly(const Output *out, const MInst *inst) {
    Assembler *a = out->assembler;
    const char *text = template_expand(out->ctx, out->data, inst, object_new_label(a->object));
    if (text && *text)
        assemble_text(a, text, inst->loc, inst->id);
}

static void output_naked_return(const Output *out, const MInst *inst) {
    if (inst->next || inst->block->next)
        code_inst(out->code, &(McInst){INST_B, inst->cond, .operands = {mc_label(out->end)}},
                  inst->id);
}

static void output_inst(const Output *out, const MInst *inst) {
    out->insts[inst->id] = inst;
    switch (inst->kind) {
    case PSEUDO_ENTRY:
    case PSEUDO_UNDEF:
    case PSEUDO_BUNDLE: break;
    case PSEUDO_ASM: output_assembly(out, inst); break;
    case PSEUDO_CALL: output_call(out, inst, INST_BL, INST_BLX); break;
    case PSEUDO_TAIL_CALL: output_call(out, inst, INST_B, INST_BX); break;
    case PSEUDO_RETURN: (out->end ? output_naked_return : output_return)(out, inst); break;
    case PSEUDO_POP_RETURN: output_as(out, inst, INST_POP, inst->operands); break;
    case PSEUDO_JUMP_INDIRECT: output_as(out, inst, INST_BX, inst->operands); break;
    case PSEUDO_JUMP_TABLE: output_jump_table(out, inst); break;
    case PSEUDO_UNREACHABLE: output_unreachable(out, inst); break;
    default:
        if (mkind_is_pseudo(inst->kind))
            internal_error("'%s' was not expanded", pseudo_text(inst->kind));
        output_as(out, inst, (InstKind)inst->kind, inst->operands);
    }
}

static void output_step(const Output *out, const MInst *inst) {
    uint32_t from = out->steps ? code_position(out->code) : 0;
    output_inst(out, inst);
    if (out->steps && code_position(out->code) > from)
        vec_push(out->ctx->scratch, out->steps, (Step){inst, from, code_position(out->code)});
}

static void find_dead_flags(const Output *out, const MBlock *block) {
    bool live = (mblock_live_out(block) & UNITS_FLAGS) != 0;
    for (const MInst *inst = block->last; inst; inst = inst->prev) {
        if (inst->kind == PSEUDO_BUNDLE)
            continue;
        out->flags_dead[inst->id] = !live;
        live = minst_reads_flags(inst) || (live && !minst_writes_flags(inst));
    }
}

// Whether the block is a whole loop that ends in LE or LETP.
static bool is_hardware_loop(const MBlock *block) {
    for (const MInst *inst = mblock_first_terminator(block); inst; inst = inst->next)
        if ((inst->kind == INST_LE || inst->kind == INST_LETP) && inst->operands[2].block == block)
            return true;
    return false;
}

static void output_block(const Output *out, const MBlock *block, bool aligns_loops) {
    bool is_span = is_hardware_loop(block);
    find_dead_flags(out, block);
    if (aligns_loops && block->is_loop_header)
        code_align_loop(out->code);
    if (block->prev)
        code_label(out->code, out->labels[block->id]);
    if (is_span)
        code_begin_span(out->code);
    FOR_EVERY_MINST(inst, block)
        if (inst->kind != INST_B || inst->next || inst->operands[0].block != block->next)
            output_step(out, inst);
    if (is_span)
        code_end_span(out->code);
}

// A second name at the same address tells the linker to make a gateway.
static SymbolId secure_entry_symbol(Context *ctx, Object *object, const Symbol *function) {
    SymbolId symbol =
        object_symbol(object, arena_printf(ctx->scratch, "__acle_se_%s", function->name->text));
    object_announce(object, symbol, function->linkage == LINKAGE_WEAK);
    return symbol;
}

const MInst *output_function(Context *ctx, MFunc *func, Object *object, DataPlan *data,
                             Dwarf *dwarf) {
    StepVec steps = {0};
    const Symbol *symbol = func->source->symbol;
    bool for_speed = ctx->options.level != LEVEL_O0 && !optimising_for_size(ctx);
    Output out = {ctx,
                  data,
                  code_begin(object, ctx->scratch, data_code_section(data, symbol),
                             data_symbol_id(data, symbol), MAX(symbol->align, for_speed ? 4U : 2U)),
                  NEW_ARRAY(ctx->scratch, Label, func->block_count),
                  NEW_ARRAY(ctx->scratch, const MInst *, func->inst_count),
                  NEW_ARRAY(ctx->scratch, bool, func->inst_count),
                  dwarf ? &steps : NULL,
                  .end = symbol->flags & SYMBOL_NAKED ? object_new_label(object) : 0};
    out.assembler = &(Assembler){ctx, func->source->unit, object, .code = out.code};
    SymbolId entry =
        symbol->flags & SYMBOL_SECURE_ENTRY ? secure_entry_symbol(ctx, object, symbol) : 0;
    if (entry)
        code_symbol(out.code, entry, true);
    FOR_MBLOCKS(block, func)
        out.labels[block->id] = mblock_has_address(block) ? data_block_label(data, block->source)
                                                          : object_new_label(object);
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func)
        output_block(&out, block, for_speed);
    if (out.end)
        code_label(out.code, out.end);
    if (entry)
        code_symbol_end(out.code, entry);
    uint32_t failed = 0;
    FunctionRecord *record = dwarf ? dwarf_study(dwarf, func, out.code, &steps) : NULL;
    if (!code_finish(out.code, &failed))
        return out.insts[failed];
    dwarf_keep(dwarf, record);
    return NULL;
}
