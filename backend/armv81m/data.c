#include "backend/armv81m/data.h"

#include <stdlib.h>

#include "backend/armv81m/sections.h"
#include "cc/support/limits.h"

enum { LARGEST_ANCHORED = 512, ANCHOR_REACH = 4096 };

typedef struct {
    SymbolId id;
    Anchor anchor;
    bool is_emitted;
} SymbolState;

struct DataPlan {
    Context *ctx;
    Unit *unit;
    Object *object;
    Sections sections;
    VEC(SymbolState) states;        // by symbol id
    SymbolVec anchored[HOME_COUNT]; // in order of address, each group behind its anchor
    Map block_labels;               // by function and block
    Map address_labels;             // by variable and offset
};

static uint64_t pair_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static SymbolState *state_of(DataPlan *plan, const Symbol *symbol) {
    vec_extend(plan->ctx->arena, &plan->states, symbol->id + 1);
    return &plan->states.items[symbol->id];
}

static bool is_variable(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DATA && (symbol->flags & SYMBOL_DEFINED) && !symbol->alias_of;
}

static uint32_t alignment_of(const Symbol *symbol) {
    return MAX(symbol->align, 1);
}

// The small ones come first, where the short offsets reach them.
static int compare_sizes(const void *left, const void *right) {
    const Symbol *a = *(Symbol *const *)left, *b = *(Symbol *const *)right;
    uint64_t a_key = pair_key(a->size, a->id), b_key = pair_key(b->size, b->id);
    return (a_key > b_key) - (a_key < b_key);
}

static void anchor_variables(DataPlan *plan, Home home, SymbolVec members) {
    qsort(members.items, members.count, sizeof *members.items, compare_sizes);
    Symbol *anchor = NULL;
    uint32_t end = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        Symbol *member = members.items[i];
        if (!anchor || end + member->size > ANCHOR_REACH) {
            anchor = unit_fresh_symbol(plan->unit, plan->ctx->names, "anchor", SYMBOL_DATA,
                                       LINKAGE_PRIVATE);
            state_of(plan, anchor)->anchor = (Anchor){anchor, 0};
            vec_push(plan->ctx->arena, &plan->anchored[home], anchor);
            end = 0;
        }
        uint32_t offset = align_up(end, alignment_of(member));
        anchor->align = MAX(anchor->align, alignment_of(member));
        state_of(plan, member)->anchor = (Anchor){anchor, (int32_t)offset};
        vec_push(plan->ctx->arena, &plan->anchored[home], member);
        end = offset + member->size;
    }
}

static void plan_anchors(DataPlan *plan) {
    SymbolVec members[HOME_COUNT] = {{0}};
    for (uint32_t i = 0; i < plan->unit->symbols.count; i++) {
        Symbol *symbol = plan->unit->symbols.items[i];
        if (is_variable(symbol) && symbol_is_final(symbol) && !symbol->section &&
            !(symbol->flags & (SYMBOL_READ_ONLY | SYMBOL_THREAD_LOCAL | SYMBOL_RETAIN)) &&
            symbol->size <= LARGEST_ANCHORED && symbol->align <= 8)
            vec_push(plan->ctx->scratch, &members[home_of(symbol)], symbol);
    }
    for (Home home = 0; home < HOME_COUNT; home++)
        if (members[home].count > 1)
            anchor_variables(plan, home, members[home]);
}

Label data_block_label(DataPlan *plan, const Block *block) {
    MapValue *entry = map_slot(plan->ctx->arena, &plan->block_labels,
                               pair_key(block->func->symbol->id, block->id));
    if (!entry->number)
        entry->number = object_new_label(plan->object);
    return (Label)entry->number;
}

// The blocks will be gone by the time the data is written.
static void label_block_addresses(DataPlan *plan, const Symbol *symbol) {
    for (uint32_t i = 0; i < symbol->addresses.count; i++) {
        const DataAddress *address = &symbol->addresses.items[i];
        if (address->block) {
            Label label = data_block_label(plan, address->block);
            map_slot(plan->ctx->arena, &plan->address_labels, pair_key(symbol->id, address->offset))
                ->number = label;
        }
    }
}

// Any symbol may need all its alignment as padding, in the file if not in its section.
static void check_sizes(Context *ctx, const Unit *unit) {
    uint64_t variables = 0, stored = 0;
    for (uint32_t i = 0; i < unit->symbols.count && !ctx->diag->stopped; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        if (is_variable(symbol))
            variables += (0 - variables) % alignment_of(symbol) + symbol->size;
        if (symbol->body || (is_variable(symbol) && variable_is_stored(symbol)))
            stored += (uint64_t)symbol->size + alignment_of(symbol) - 1;
        limit_allows(ctx->diag, symbol->loc, LIMIT_STATIC_BYTES, variables);
        limit_allows(ctx->diag, symbol->loc, LIMIT_STORED_BYTES, stored);
    }
}

DataPlan *data_plan(Context *ctx, Unit *unit, Object *object) {
    DataPlan *plan = NEW(ctx->arena, DataPlan);
    *plan = (DataPlan){.ctx = ctx, .unit = unit, .object = object};
    plan->sections = sections_new(ctx, unit, object);
    check_sizes(ctx, unit);
    for (uint32_t i = 0; i < unit->symbols.count; i++)
        label_block_addresses(plan, unit->symbols.items[i]);
    if (ctx->options.level != LEVEL_O0 && !ctx->options.data_sections && !ctx->options.source_order)
        plan_anchors(plan);
    return plan;
}

Anchor data_anchor(const DataPlan *plan, Symbol *symbol) {
    bool is_anchored =
        symbol->id < plan->states.count && plan->states.items[symbol->id].anchor.symbol;
    return is_anchored ? plan->states.items[symbol->id].anchor : (Anchor){symbol, 0};
}

SymbolId data_symbol_id(DataPlan *plan, const Symbol *symbol) {
    SymbolState *state = state_of(plan, symbol);
    if (state->id)
        return state->id;
    // A function needs a real symbol, which is what marks it as Thumb code.
    bool is_hidden = symbol->linkage == LINKAGE_PRIVATE && symbol->kind == SYMBOL_DATA;
    const char *name = symbol->name->text;
    state->id = object_symbol(plan->object,
                              is_hidden ? arena_printf(plan->ctx->scratch, ".L%s", name) : name);
    SymbolBinding binding = symbol->linkage == LINKAGE_WEAK ? BIND_WEAK : BIND_GLOBAL;
    if (symbol_is_local(symbol) && (symbol->flags & SYMBOL_DEFINED))
        binding = BIND_LOCAL;
    object_bind(plan->object, state->id, binding, (SymbolScope)symbol->visibility);
    return state->id;
}

const char *data_symbol_name(DataPlan *plan, const Symbol *symbol) {
    return object_symbol_name(plan->object, data_symbol_id(plan, symbol));
}

SectionId data_code_section(DataPlan *plan, const Symbol *function) {
    return code_section(&plan->sections, function);
}

static void emit_bytes(const DataPlan *plan, const Symbol *symbol, uint32_t from, uint32_t to) {
    uint32_t split = MIN(MAX(symbol->byte_count, from), to);
    if (split > from)
        object_bytes(plan->object, symbol->bytes + from, split - from);
    if (to > split)
        object_zeros(plan->object, to - split);
}

static McOperand address_operand(DataPlan *plan, const Symbol *owner, const DataAddress *address) {
    if (!address->block)
        return mc_symbol(data_symbol_id(plan, address->symbol), address->addend, PART_WHOLE);
    McOperand label = mc_label(
        (Label)map_find(&plan->address_labels, pair_key(owner->id, address->offset))->number);
    label.value = address->addend + 1;
    return label;
}

static void emit_contents(DataPlan *plan, const Symbol *symbol) {
    uint32_t done = 0;
    for (uint32_t i = 0; i < symbol->addresses.count; i++) {
        const DataAddress *address = &symbol->addresses.items[i];
        emit_bytes(plan, symbol, done, address->offset);
        object_address(plan->object, address_operand(plan, symbol, address));
        done = address->offset + 4;
    }
    emit_bytes(plan, symbol, done, MAX(symbol->size, done));
}

static void emit_variable(DataPlan *plan, const Symbol *symbol, SectionId section) {
    object_begin_data(plan->object, section, data_symbol_id(plan, symbol), alignment_of(symbol));
    if (object_section_spec(plan->object, section).type != SECTION_NOBITS)
        emit_contents(plan, symbol);
    else if (variable_is_zero(symbol))
        object_zeros(plan->object, symbol->size);
    else
        diag_error(plan->ctx->diag, symbol->loc,
                   "only zero initialisers are allowed in section '%s'", symbol->section);
    object_end_data(plan->object);
}

static void emit_array_entry(DataPlan *plan, const Symbol *function, const char *stem,
                             SectionType type, uint32_t priority) {
    const char *name = priority == DEFAULT_PRIORITY
                           ? stem
                           : arena_printf(plan->ctx->scratch, "%s.%05u", stem, (unsigned)priority);
    SectionSpec spec = {type, SECTION_ALLOC | SECTION_WRITE, 0};
    object_begin_data(plan->object, object_section(plan->object, name, spec), 0, 4);
    object_address(plan->object, mc_symbol(data_symbol_id(plan, function), 0, PART_WHOLE));
    object_end_data(plan->object);
}

void data_emit_symbol(DataPlan *plan, Symbol *symbol) {
    if (state_of(plan, symbol)->is_emitted)
        return;
    state_of(plan, symbol)->is_emitted = true;
    if (symbol->alias_of) {
        SymbolId target = data_symbol_id(plan, symbol->alias_of);
        object_alias(plan->object, data_symbol_id(plan, symbol), target, 0);
    } else if (is_variable(symbol) && symbol->linkage == LINKAGE_COMMON) {
        object_common(plan->object, data_symbol_id(plan, symbol), symbol->size,
                      alignment_of(symbol));
    } else if (is_variable(symbol) && !state_of(plan, symbol)->anchor.symbol) {
        emit_variable(plan, symbol, variable_section(&plan->sections, symbol));
    }
    if ((symbol->flags & SYMBOL_CONSTRUCTOR) && (symbol->flags & SYMBOL_DEFINED))
        emit_array_entry(plan, symbol, ".init_array", SECTION_INIT_ARRAY,
                         symbol->constructor_priority);
    if ((symbol->flags & SYMBOL_DESTRUCTOR) && (symbol->flags & SYMBOL_DEFINED))
        emit_array_entry(plan, symbol, ".fini_array", SECTION_FINI_ARRAY,
                         symbol->destructor_priority);
}

void data_emit(DataPlan *plan) {
    for (Home home = 0; home < HOME_COUNT; home++)
        for (uint32_t i = 0; i < plan->anchored[home].count; i++)
            emit_variable(plan, plan->anchored[home].items[i], home_section(&plan->sections, home));
    for (uint32_t i = 0; i < plan->unit->symbols.count; i++)
        data_emit_symbol(plan, plan->unit->symbols.items[i]);
}
