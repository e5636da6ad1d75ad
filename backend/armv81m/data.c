#include "backend/armv81m/data.h"

#include <stdlib.h>
#include <string.h>

#include "cc/support/diag.h"

enum { LARGEST_ANCHORED = 512, ANCHOR_REACH = 4096 };

typedef enum { HOME_DATA, HOME_BSS, HOME_RODATA, HOME_TDATA, HOME_TBSS, HOME_COUNT } Home;

static const struct {
    char name[8];
    SectionSpec spec;
} homes[HOME_COUNT] = {
    {".data", {SECTION_PROGBITS, SECTION_ALLOC | SECTION_WRITE, 0}},
    {".bss", {SECTION_NOBITS, SECTION_ALLOC | SECTION_WRITE, 0}},
    {".rodata", {SECTION_PROGBITS, SECTION_ALLOC, 0}},
    {".tdata", {SECTION_PROGBITS, SECTION_ALLOC | SECTION_WRITE | SECTION_TLS, 0}},
    {".tbss", {SECTION_NOBITS, SECTION_ALLOC | SECTION_WRITE | SECTION_TLS, 0}},
};

typedef struct {
    SymbolId id;
    Anchor anchor;
} SymbolState;

struct DataPlan {
    Context *ctx;
    Unit *unit;
    Object *object;
    VEC(SymbolState) states;        // by symbol id
    SymbolVec anchored[HOME_COUNT]; // in order of address, each group behind its anchor
    Map block_labels;               // by function and block
    Map address_labels;             // by variable and offset
    Map retained_sections;          // by the id of the name that the program gave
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

static bool is_all_zero(const Symbol *symbol) {
    for (uint32_t i = 0; i < symbol->byte_count; i++)
        if (symbol->bytes[i])
            return false;
    return symbol->addresses.count == 0;
}

static Home home_of(const Symbol *symbol) {
    if (symbol->flags & SYMBOL_THREAD_LOCAL)
        return is_all_zero(symbol) ? HOME_TBSS : HOME_TDATA;
    if (symbol->flags & SYMBOL_READ_ONLY)
        return HOME_RODATA;
    return is_all_zero(symbol) && !(symbol->flags & SYMBOL_NOT_IN_BSS) ? HOME_BSS : HOME_DATA;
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

static uint64_t section_key(const DataPlan *plan, const Symbol *symbol) {
    return name_of(plan->ctx->names, symbol->section)->id;
}

DataPlan *data_plan(Context *ctx, Unit *unit, Object *object) {
    DataPlan *plan = NEW(ctx->arena, DataPlan);
    *plan = (DataPlan){.ctx = ctx, .unit = unit, .object = object};
    for (uint32_t i = 0; i < unit->symbols.count; i++) {
        const Symbol *symbol = unit->symbols.items[i];
        label_block_addresses(plan, symbol);
        if (symbol->section && (symbol->flags & SYMBOL_RETAIN))
            map_slot(ctx->arena, &plan->retained_sections, section_key(plan, symbol));
    }
    if (ctx->options.level != LEVEL_O0 && !ctx->options.data_sections)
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

static bool has_stem(const char *name, const char *stem) {
    size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 &&
           (name[length] == '\0' || strchr(".,@ ", name[length]));
}

// A section that the program names takes its type from the name, as with GNU tools.
static SectionSpec named_section_spec(const Symbol *symbol) {
    static const struct {
        char stem[16];
        SectionType type;
    } special[] = {{".bss", SECTION_NOBITS},
                   {".tbss", SECTION_NOBITS},
                   {".noinit", SECTION_NOBITS},
                   {".init_array", SECTION_INIT_ARRAY},
                   {".fini_array", SECTION_FINI_ARRAY},
                   {".preinit_array", SECTION_PREINIT_ARRAY},
                   {".note", SECTION_NOTE}};
    SectionSpec spec = {SECTION_PROGBITS, homes[home_of(symbol)].spec.flags, 0};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (has_stem(symbol->section, special[i].stem))
            spec.type = special[i].type;
    if (has_stem(symbol->section, ".text"))
        spec.flags = SECTION_ALLOC | SECTION_EXECUTE;
    return spec;
}

// Whether it is one terminated string of bytes, which the linker can merge with others.
static bool is_plain_string(const Symbol *symbol) {
    if (!(symbol->flags & SYMBOL_STRING) || symbol->align > 1 || symbol->size == 0 ||
        symbol->byte_count + 1 < symbol->size)
        return false;
    bool ends = symbol->byte_count < symbol->size || symbol->bytes[symbol->size - 1] == 0;
    return ends && (symbol->size == 1 || !memchr(symbol->bytes, 0, symbol->size - 1));
}

static SectionId own_section(DataPlan *plan, const char *stem, bool is_apart, const Symbol *symbol,
                             SectionSpec spec) {
    if (symbol->flags & SYMBOL_RETAIN) {
        is_apart = true;
        spec.flags |= SECTION_RETAIN;
    }
    const char *name =
        is_apart ? arena_printf(plan->ctx->scratch, "%s.%s", stem, symbol->name->text) : stem;
    return object_section(plan->object, name, spec);
}

// GCC pastes the name into a `.section` directive, so programs write the rest of one after it, and
// then a comment sign: `.noinit,"aw",%nobits@`. False if `text`, that rest, is not understood.
static bool read_section_spec(const char *text, SectionSpec *spec) {
    text += strspn(text, ", \t");
    if (*text == '"') {
        size_t count = strspn(++text, "awx");
        if (text[count] != '"')
            return false;
        spec->flags = (memchr(text, 'a', count) ? SECTION_ALLOC : 0U) |
                      (memchr(text, 'w', count) ? SECTION_WRITE : 0U) |
                      (memchr(text, 'x', count) ? SECTION_EXECUTE : 0U);
        text += count + 1;
        text += strspn(text, ", \t");
    }
    if (*text == '%') {
        bool is_empty = strncmp(text, "%nobits", strlen("%nobits")) == 0;
        if (!is_empty && strncmp(text, "%progbits", strlen("%progbits")) != 0)
            return false;
        spec->type = is_empty ? SECTION_NOBITS : SECTION_PROGBITS;
        text += strlen(is_empty ? "%nobits" : "%progbits");
    }
    text += strspn(text, " \t\n");
    return *text == '\0' || strchr("@/#", *text);
}

static SectionId named_section(DataPlan *plan, const Symbol *symbol, SectionSpec spec) {
    size_t length = strcspn(symbol->section, ",@");
    if (!read_section_spec(symbol->section + length, &spec) ||
        (symbol->kind == SYMBOL_FUNCTION && spec.type == SECTION_NOBITS))
        diag_error(plan->ctx->diag, symbol->loc,
                   "the flags or type in section '%s' are not supported", symbol->section);
    while (length > 0 && symbol->section[length - 1] == ' ')
        length--;
    const char *name = arena_text(plan->ctx->scratch, symbol->section, length);
    if (map_find(&plan->retained_sections, section_key(plan, symbol)))
        spec.flags |= SECTION_RETAIN;
    SectionId section = object_section(plan->object, name, spec);
    SectionSpec actual = object_section_spec(plan->object, section);
    if (spec.flags & ~actual.flags)
        diag_error(plan->ctx->diag, symbol->loc,
                   "'%s' causes a section type conflict with what is already in '%s'",
                   symbol->name->text, symbol->section);
    return section;
}

SectionId data_code_section(DataPlan *plan, const Symbol *function) {
    SectionSpec spec = {SECTION_PROGBITS, SECTION_ALLOC | SECTION_EXECUTE, 0};
    if (function->section)
        return named_section(plan, function, spec);
    return own_section(plan, ".text", plan->ctx->options.function_sections, function, spec);
}

static SectionId variable_section(DataPlan *plan, const Symbol *symbol) {
    if (symbol->section)
        return named_section(plan, symbol, named_section_spec(symbol));
    bool is_apart = plan->ctx->options.data_sections;
    if (is_plain_string(symbol)) {
        SectionSpec spec = {SECTION_PROGBITS, SECTION_ALLOC | SECTION_MERGE | SECTION_STRINGS, 1};
        return own_section(plan, ".rodata.str1.1", is_apart, symbol, spec);
    }
    Home home = home_of(symbol);
    return own_section(plan, homes[home].name, is_apart, symbol, homes[home].spec);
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
    else if (is_all_zero(symbol))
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

static void emit_symbol(DataPlan *plan, Symbol *symbol) {
    if (symbol->alias_of) {
        SymbolId target = data_symbol_id(plan, symbol->alias_of);
        object_alias(plan->object, data_symbol_id(plan, symbol), target, 0);
    } else if (is_variable(symbol) && symbol->linkage == LINKAGE_COMMON) {
        object_common(plan->object, data_symbol_id(plan, symbol), symbol->size,
                      alignment_of(symbol));
    } else if (is_variable(symbol) && !state_of(plan, symbol)->anchor.symbol) {
        emit_variable(plan, symbol, variable_section(plan, symbol));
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
            emit_variable(plan, plan->anchored[home].items[i],
                          object_section(plan->object, homes[home].name, homes[home].spec));
    for (uint32_t i = 0; i < plan->unit->symbols.count; i++)
        emit_symbol(plan, plan->unit->symbols.items[i]);
}
