// Reads a unit's symbols in three sweeps, so that anything may be named before it is defined: their
// names, then their signatures, attributes and data, and last the bodies.
#include "cc/ir/parse.h"

#include <string.h>

#include "cc/ir/text/reader.h"
#include "cc/ir/verify.h"

// Initial data is held in memory, up to its last byte that is spelt out.
enum { MAX_DATA_BYTES = 1 << 28 };
enum { DEFAULT_DATA_ALIGN = 4 };

typedef VEC(AbiValue) AbiValueVec;

typedef struct {
    Func *func;
    const TextToken *start;
    TextTokenVec param_names;
} PendingBody;

typedef VEC(PendingBody) PendingBodyVec;

AbiValue reader_default_abi(const Reader *r, Type type, bool is_variadic) {
    bool is_hard = !is_variadic && (!r->ctx->target || r->ctx->target->hard_float_abi);
    bool is_fp = type_is_float(type) || type_is_vector(type);
    return (AbiValue){.type = type, .in_fp_registers = is_hard && is_fp};
}

static bool read_abi_attribute(Reader *r, AbiValue *value) {
    const Spelling *extension = reader_accept_spelling(r, extension_spellings);
    if (extension) {
        value->extension = (uint8_t)extension->value;
        value->narrow_bits = (uint8_t)reader_count(r, 32);
    } else if (reader_accept_word(r, "fp")) {
        value->in_fp_registers = true;
    } else if (reader_accept_word(r, "core")) {
        value->in_fp_registers = false;
    } else if (reader_accept_word(r, "continues")) {
        value->continues = true;
    } else if (reader_accept_word(r, "quad")) {
        value->starts_quad = true;
    } else if (reader_accept_word(r, "align8")) {
        value->align8 = true;
    } else if (reader_accept_word(r, "restrict")) {
        value->is_restrict = true;
    } else if (reader_accept_word(r, "extent")) {
        value->extent = reader_count(r, INT32_MAX);
    } else if (reader_accept_word(r, "copy")) {
        value->copy_size = reader_count(r, INT32_MAX);
        value->copy_align = reader_accept_word(r, "align") ? (uint8_t)reader_count(r, 128) : 4;
    } else {
        return false;
    }
    return true;
}

// Reads from after the opening parenthesis.
static AbiValueVec read_abi_values(Reader *r, bool is_variadic, TextTokenVec *names) {
    AbiValueVec values = {0};
    while (reader_list_continues(r, values.count)) {
        if (reader_accept(r, TEXT_ELLIPSIS)) {
            reader_expect(r, ')', "')'");
            break;
        }
        const TextToken *name = reader_accept(r, TEXT_VALUE);
        if (name)
            reader_expect(r, ':', "':' and a type");
        if (names)
            vec_push(r->ctx->scratch, names, name);
        AbiValue value = reader_default_abi(r, reader_type(r), is_variadic);
        while (read_abi_attribute(r, &value))
            continue;
        vec_push(r->unit->arena, &values, value);
    }
    return values;
}

const Signature *reader_signature(Reader *r, TextTokenVec *names) {
    reader_expect(r, '(', "'('");
    bool is_variadic = false;
    for (const TextToken *ahead = r->token; ahead != r->end && ahead->kind != ')'; ahead++)
        is_variadic |= ahead->kind == TEXT_ELLIPSIS;
    AbiValueVec params = read_abi_values(r, is_variadic, names), results = {0};
    bool is_non_secure = reader_accept_word(r, "non_secure");
    if (reader_accept(r, TEXT_ARROW)) {
        if (reader_accept(r, '('))
            results = read_abi_values(r, is_variadic, NULL);
        else
            vec_push(r->unit->arena, &results, reader_default_abi(r, reader_type(r), is_variadic));
    }
    Signature signature = {params.items,  results.items, params.count,
                           results.count, is_variadic,   is_non_secure};
    return arena_copy(r->unit->arena, &signature, sizeof signature);
}

static bool read_symbol_attribute(Reader *r, Symbol *symbol) {
    const Spelling *linkage = reader_accept_spelling(r, linkage_spellings);
    const Spelling *visibility = reader_accept_spelling(r, visibility_spellings);
    const Spelling *flag = reader_accept_spelling(r, symbol_flag_spellings);
    symbol->linkage = linkage ? (Linkage)linkage->value : symbol->linkage;
    symbol->visibility = visibility ? (Visibility)visibility->value : symbol->visibility;
    symbol->flags |= flag ? flag->value : 0;
    if (reader_accept_word(r, "size")) {
        symbol->size = reader_count(r, UINT32_MAX);
    } else if (reader_accept_word(r, "extent")) {
        symbol->extent = reader_count(r, INT32_MAX);
    } else if (reader_accept_word(r, "align")) {
        symbol->align = reader_count(r, 1U << 28);
    } else if (reader_accept_word(r, "constructor_priority")) {
        symbol->constructor_priority = reader_count(r, DEFAULT_PRIORITY);
    } else if (reader_accept_word(r, "destructor_priority")) {
        symbol->destructor_priority = reader_count(r, DEFAULT_PRIORITY);
    } else if (reader_accept_word(r, "section")) {
        symbol->section = reader_expect(r, TEXT_STRING, "a section's name in quotes")->name->text;
    } else if (reader_accept_word(r, "alias")) {
        const TextToken *target = reader_expect(r, TEXT_SYMBOL, "a symbol");
        symbol->alias_of = reader_symbol(r, target, symbol->kind);
        symbol->flags |= SYMBOL_DEFINED;
    } else if (symbol->body && reader_accept_word(r, "closed")) {
        symbol->body->is_closed = true;
    } else if (symbol->body && reader_accept_word(r, "calls_returns_twice")) {
        symbol->body->calls_returns_twice = true;
    } else {
        return linkage || visibility || flag;
    }
    return true;
}

typedef struct {
    Symbol *symbol;
    VEC(uint8_t) bytes;
    uint32_t size, align;
    Type type; // of the numbers that follow
} DataReader;

// Gives the old size.
static uint32_t grow_data(Reader *r, DataReader *data, uint32_t size) {
    uint32_t offset = data->size;
    if (size > MAX_DATA_BYTES - offset)
        reader_error(r, r->token->loc, "initial data is limited to %d bytes", MAX_DATA_BYTES);
    else
        data->size += size;
    return offset;
}

static void add_bytes(Reader *r, DataReader *data, const void *bytes, uint32_t size) {
    uint32_t offset = grow_data(r, data, size);
    if (r->failed || size == 0)
        return;
    vec_extend(r->unit->arena, &data->bytes, data->size);
    memcpy(data->bytes.items + offset, bytes, size);
}

static void read_data_address(Reader *r, DataReader *data) {
    Symbol *symbol = data->symbol;
    DataAddress address = {.symbol = reader_symbol(r, reader_take(r), SYMBOL_DATA)};
    const TextToken *label = reader_accept(r, TEXT_BLOCK_ADDRESS);
    if (label)
        vec_push(r->ctx->scratch, &r->block_references,
                 (BlockReference){symbol, symbol->addresses.count, label});
    address.addend = reader_offset(r);
    address.offset = grow_data(r, data, POINTER_BITS / 8);
    data->align = MAX(data->align, POINTER_BITS / 8);
    vec_push(r->unit->arena, &symbol->addresses, address);
}

static void read_data_item(Reader *r, DataReader *data) {
    Type type = reader_accept_type(r);
    data->type = type == TYPE_VOID ? data->type : type_element(type);
    if (r->token->kind == TEXT_STRING) {
        const Name *text = reader_take(r)->name;
        add_bytes(r, data, text->text, text->length);
    } else if (r->token->kind == TEXT_SYMBOL) {
        read_data_address(r, data);
    } else if (reader_accept_word(r, "zero")) {
        grow_data(r, data, r->token->kind == TEXT_NUMBER ? reader_count(r, UINT32_MAX) : 0);
    } else if (token_is_number(r->token)) {
        uint64_t bits = reader_number_bits(r, reader_take(r), data->type);
        uint8_t bytes[8];
        for (unsigned i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(bits >> 8 * i);
        add_bytes(r, data, bytes, type_bytes(data->type));
        data->align = MAX(data->align, type_bytes(data->type));
    } else {
        reader_expected(r, "a number, a string, a symbol or 'zero'");
    }
}

static void read_data(Reader *r, Symbol *symbol) {
    DataReader data = {.symbol = symbol, .type = TYPE_I32};
    do
        read_data_item(r, &data);
    while (reader_accept(r, ','));
    symbol->flags |= SYMBOL_DEFINED;
    symbol->bytes = data.bytes.items;
    symbol->byte_count = data.bytes.count;
    if (symbol->size == 0)
        symbol->size = data.size;
    if (symbol->align == 0)
        symbol->align = MAX(data.align, DEFAULT_DATA_ALIGN);
}

static void skip_body(Reader *r) {
    while (r->token != r->end && r->token->kind != '}')
        reader_take(r);
    reader_expect(r, '}', "'}'");
}

static void read_definition(Reader *r, PendingBodyVec *bodies) {
    bool is_data = reader_accept_word(r, "data");
    bool has_body = !is_data && reader_accept_word(r, "func");
    if (!is_data && !has_body && !reader_accept_word(r, "declare"))
        reader_expected(r, "'func', 'declare' or 'data'");
    const TextToken *name = reader_expect(r, TEXT_SYMBOL, "a symbol, such as @main");
    Symbol *symbol = reader_symbol(r, name, is_data ? SYMBOL_DATA : SYMBOL_FUNCTION);
    PendingBody body = {0};
    if (has_body || (!is_data && r->token->kind == '(')) {
        const Signature *signature = reader_signature(r, &body.param_names);
        map_slot(r->ctx->scratch, &r->signatures, symbol->id)->pointer = (void *)signature;
        if (has_body && !r->failed)
            body.func = func_new(r->unit, symbol, signature);
    }
    while (read_symbol_attribute(r, symbol))
        continue;
    if (is_data && reader_accept(r, '='))
        read_data(r, symbol);
    if (is_data && (symbol->flags & SYMBOL_DEFINED) && !symbol->alias_of && symbol->align == 0)
        symbol->align = DEFAULT_DATA_ALIGN;
    if (body.func) {
        reader_expect(r, '{', "an attribute or '{'");
        body.start = r->token;
        vec_push(r->ctx->scratch, bodies, body);
        skip_body(r);
    }
}

static void declare_symbols(Reader *r) {
    const TextToken *start = r->token;
    while (r->token != r->end) {
        bool is_data = reader_accept_word(r, "data");
        if (is_data || reader_accept_word(r, "func") || reader_accept_word(r, "declare")) {
            const TextToken *name = reader_accept(r, TEXT_SYMBOL);
            if (name && unit_find_symbol(r->unit, name->name))
                reader_error(r, name->loc, "'@%s' is declared twice", name->name->text);
            else if (name)
                reader_symbol(r, name, is_data ? SYMBOL_DATA : SYMBOL_FUNCTION);
        }
        while (r->token != r->end && reader_take(r)->kind != TEXT_NEWLINE)
            continue;
    }
    reader_seek(r, start);
}

static void resolve_block_references(Reader *r) {
    for (uint32_t i = 0; i < r->block_references.count && !r->failed; i++) {
        BlockReference reference = r->block_references.items[i];
        DataAddress *address = &reference.data->addresses.items[reference.index];
        address->block = map_pointer(&r->labels, label_key(address->symbol, reference.label->name));
        if (address->block)
            address->block->address_taken = true;
        else
            reader_error(r, reference.label->loc, "'@%s' has no block '%s'",
                         address->symbol->name->text, reference.label->name->text);
    }
}

static void verify_symbol(Reader *r, const Symbol *symbol) {
    const char *rule = ir_find_symbol_fault(symbol);
    if (rule)
        reader_error(r, symbol->loc, "'@%s' is invalid: %s", symbol->name->text, rule);
    if (rule || !symbol->body)
        return;
    IrFault fault = ir_find_fault(symbol->body, r->ctx->scratch);
    SourceLoc loc = fault.inst ? fault.inst->loc : fault.block ? fault.block->hints.loc : 0;
    if (fault.message)
        reader_error(r, loc ? loc : symbol->loc, "%s", fault.message);
}

bool ir_parse(Context *ctx, Unit *unit, const char *text, SourceLoc base) {
    Reader r = {.ctx = ctx, .unit = unit};
    for (unsigned op = 0; op < OP_COUNT; op++)
        map_slot(ctx->scratch, &r.ops, name_of(ctx->names, op_table[op].text)->id)->number = op + 1;
    reader_start(&r, text, base);
    declare_symbols(&r);
    PendingBodyVec bodies = {0};
    while (r.token != r.end) {
        if (reader_accept_word(&r, "source"))
            unit->source_name = reader_expect(&r, TEXT_STRING, "a name in quotes")->name->text;
        else
            read_definition(&r, &bodies);
        reader_end_line(&r);
    }
    for (uint32_t i = 0; i < bodies.count && !r.failed; i++) {
        reader_seek(&r, bodies.items[i].start);
        reader_body(&r, bodies.items[i].func, bodies.items[i].param_names);
    }
    resolve_block_references(&r);
    for (uint32_t i = 0; i < unit->symbols.count && !r.failed; i++)
        verify_symbol(&r, unit->symbols.items[i]);
    for (uint32_t i = 0; i < bodies.count && r.failed; i++)
        func_free(bodies.items[i].func);
    return !r.failed;
}
