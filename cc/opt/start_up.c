// Keeps code that may run before the FPU is on out of the FP and vector registers, which would
// fault there. Start-up code is written for compilers that leave integer code in core registers, so
// it has no attribute to go by, and is recognised by what it does.
//
// `find-start-up` runs before inlining, which then keeps such code apart from the rest.
// `confine-start-up` runs after, when `always_inline` has brought in all that it will.
#include "cc/ir/ir.h"
#include "cc/opt/passes.h"

#include <string.h>

// The register that turns the FPU and the vector unit on.
#define CPACR_ADDRESS 0xe000ed88U

typedef struct {
    SymbolVec callers;
    bool enables_fpu; // itself, or through a callee
    bool is_queued;
} Node;

typedef struct {
    Arena *arena;
    Node *nodes;       // by symbol id
    SymbolVec pending; // called with the FPU off, and not yet looked into
} Search;

static bool is_named(const Symbol *symbol, const char *name) {
    return strcmp(symbol->name->text, name) == 0;
}

// Start-up code in other files, newlib's too, calls a program's own `memcpy` and `memset`.
static bool has_start_up_name(const Symbol *symbol) {
    return is_named(symbol, "Reset_Handler") || is_named(symbol, "memcpy") ||
           is_named(symbol, "memset");
}

static bool is_cpacr(const Value *address) {
    const Inst *sum = value_match(address, OP_PTR_ADD);
    if (!sum)
        return value_is_number(address) && address->bits == CPACR_ADDRESS;
    const Value *base = inst_arg(sum, 0), *offset = inst_arg(sum, 1);
    return value_is_number(base) && value_is_number(offset) &&
           (uint32_t)(base->bits + offset->bits) == CPACR_ADDRESS;
}

// A store, or a call or assembly that is given the address or spells it.
static bool writes_cpacr(const Inst *inst) {
    if (inst->op != OP_STORE && inst->op != OP_CALL && inst->op != OP_ASM)
        return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (is_cpacr(inst_arg(inst, i)))
            return true;
    return inst->op == OP_ASM &&
           (strstr(inst->assembly->text, "e000ed88") || strstr(inst->assembly->text, "E000ED88"));
}

static Symbol *callee_of(const Inst *inst) {
    return inst->op == OP_CALL ? inst_callee(inst) : NULL;
}

// Linker scripts' symbols are declared as data, and by custom have reserved names.
static const Symbol *linker_symbol(const Value *value) {
    const Inst *inst = value_inst(value);
    if (inst && inst->arg_count == 1 && !inst_may_read(inst))
        value = inst_arg(inst, 0); // a cast
    if (value->kind != VALUE_SYMBOL)
        return NULL;
    const Symbol *symbol = value->symbol;
    const char *name = symbol->name->text;
    bool is_foreign_data = symbol->kind == SYMBOL_DATA && !(symbol->flags & SYMBOL_DEFINED);
    bool is_reserved = name[0] == '_' || strstr(name, "$$") || strstr(name, "bss");
    return is_foreign_data && is_reserved ? symbol : NULL;
}

// Whether `value` is such a symbol, and not the first that was seen.
static bool is_second_bound(const Value *value, const Symbol **first) {
    const Symbol *symbol = linker_symbol(value);
    if (!*first)
        *first = symbol;
    return symbol && symbol != *first;
}

// Whether it computes with the addresses of two linker symbols, as with a section's start and end.
static bool spans_section(const Func *func) {
    const Symbol *first = NULL;
    FOR_BLOCKS(block, func) {
        FOR_INSTS(inst, block) {
            bool is_access = inst->op == OP_LOAD || inst->op == OP_STORE;
            for (uint32_t i = 0; i < inst->arg_count; i++)
                if ((!is_access || i != 0) && is_second_bound(inst_arg(inst, i), &first))
                    return true;
        }
        for (uint32_t e = 0; e < block->succs.count; e++)
            for (uint32_t i = 0; i < block->succs.items[e]->args.count; i++)
                if (is_second_bound(edge_arg(block->succs.items[e], i), &first))
                    return true;
    }
    return false;
}

static void queue(Search *search, Symbol *symbol) {
    if (!symbol->body || search->nodes[symbol->id].is_queued)
        return;
    search->nodes[symbol->id].is_queued = true;
    symbol->flags |= SYMBOL_START_UP;
    vec_push(search->arena, &search->pending, symbol);
}

static void note_section_user(Search *search, Func *func) {
    func->symbol->flags |= SYMBOL_START_UP;
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            for (uint32_t i = 1; callee_of(inst) && i < inst->arg_count; i++)
                if (linker_symbol(inst_arg(inst, i)))
                    queue(search, callee_of(inst));
}

// The second word of a vector table is the reset handler.
static void note_vector_table(Search *search, const Symbol *table) {
    if (!table->section || (!strstr(table->section, "vec") && !strstr(table->section, "VEC")))
        return;
    for (uint32_t i = 0; i < table->addresses.count && i < 2; i++)
        if (table->addresses.items[i].offset == sizeof(uint32_t))
            queue(search, table->addresses.items[i].symbol);
}

// Also tells its callees who calls them.
static bool enables_fpu_itself(Search *search, Symbol *symbol) {
    bool enables = is_named(symbol, "SystemInit");
    if (!symbol->body)
        return enables;
    FOR_BLOCKS(block, symbol->body) {
        FOR_INSTS(inst, block) {
            enables |= writes_cpacr(inst);
            if (callee_of(inst))
                vec_push(search->arena, &search->nodes[callee_of(inst)->id].callers, symbol);
        }
    }
    return enables;
}

// A function that turns the FPU on starts with it off, and so do its callers.
static void queue_enablers(Search *search, SymbolVec enablers) {
    while (enablers.count > 0) {
        Symbol *symbol = vec_pop(&enablers);
        Node *node = &search->nodes[symbol->id];
        if (node->enables_fpu)
            continue;
        node->enables_fpu = true;
        queue(search, symbol);
        for (uint32_t i = 0; i < node->callers.count; i++)
            vec_push(search->arena, &enablers, node->callers.items[i]);
    }
}

// Queues the block's callees until the FPU is on, and says whether it is still off at the end.
static bool queue_callees_in(Search *search, const Block *block) {
    FOR_INSTS(inst, block) {
        Symbol *callee = callee_of(inst);
        if (callee && !is_named(callee, "main"))
            queue(search, callee);
        if (writes_cpacr(inst) || (callee && search->nodes[callee->id].enables_fpu))
            return false;
    }
    return true;
}

static void queue_early_callees(Search *search, const Func *func) {
    bool *seen = NEW_ARRAY(search->arena, bool, func->block_count);
    BlockVec blocks = {0};
    vec_push(search->arena, &blocks, func->entry);
    while (blocks.count > 0) {
        const Block *block = vec_pop(&blocks);
        if (seen[block->id])
            continue;
        seen[block->id] = true;
        if (queue_callees_in(search, block))
            for (uint32_t i = 0; i < block->succs.count; i++)
                vec_push(search->arena, &blocks, block_succ(block, i));
    }
}

static void find_run(Context *ctx, Unit *unit) {
    if (ctx->target == ctx->target->general_regs_only ||
        (ctx->target->float_bits == 0 && ctx->target->vector_bits == 0))
        return;
    Search search = {ctx->scratch, NEW_ARRAY(ctx->scratch, Node, unit->symbol_id_count), {0}};
    SymbolVec enablers = {0};
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        Symbol *symbol = unit->symbols.items[i];
        note_vector_table(&search, symbol);
        if (has_start_up_name(symbol))
            queue(&search, symbol);
        if (symbol->body && spans_section(symbol->body))
            note_section_user(&search, symbol->body);
        if (enables_fpu_itself(&search, symbol))
            vec_push(ctx->scratch, &enablers, symbol);
    }
    queue_enablers(&search, enablers);
    while (search.pending.count > 0)
        queue_early_callees(&search, vec_pop(&search.pending)->body);
}

static bool passes_fp_registers(const Signature *signature) {
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (signature->params[i].in_fp_registers)
            return true;
    return signature->result_count > 0 && signature->results[0].in_fp_registers;
}

static bool names_fp_registers(const Assembly *assembly) {
    for (uint32_t i = 0; i < assembly->operand_count; i++)
        if (assembly->operands[i].letter == ASM_FLOAT ||
            assembly->operands[i].letter == ASM_LOW_FLOAT)
            return true;
    for (uint32_t i = 0; i < assembly->clobber_count; i++) {
        const char *name = assembly->clobbers[i];
        if (*name && strchr("sdqSDQ", *name) && name[1] >= '0' && name[1] <= '9')
            return true;
    }
    return false;
}

static bool needs_fp_registers(const Inst *inst) {
    if (inst->op == OP_CALL && passes_fp_registers(inst->signature))
        return true;
    if (inst->op == OP_ASM && names_fp_registers(inst->assembly))
        return true;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (type_is_float(inst_arg(inst, i)->type))
            return true;
    return inst->op == OP_INTRINSIC || inst_has_vectors(inst);
}

// A function whose source asks for those registers keeps them, though its loops stay scalar.
static void confine_run(Context *ctx, Func *func) {
    (void)ctx;
    if (!(func->symbol->flags & SYMBOL_START_UP) || passes_fp_registers(func->signature))
        return;
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (needs_fp_registers(inst))
                return;
    func->symbol->flags |= SYMBOL_GENERAL_REGS_ONLY;
}

const Pass find_start_up_pass = {"find-start-up", .run_on_unit = find_run};
const Pass confine_start_up_pass = {"confine-start-up", .run = confine_run};
