// Writes .debug_info: the unit, its variables and its functions. A function that has been inlined
// is described once in the abstract, and each copy of its code refers to that.
#include <string.h>

#include "backend/armv81m/dwarf/entries.h"

enum { LARGEST_CONSTANT = 256 };

typedef struct {
    Entries entries;
    bool *is_inlined;               // by the function's id
    const FunctionRecord *function; // that is being written
} InfoWriter;

// What is left of a constant that needed no storage.
static void add_constant(Entries *e, const Symbol *symbol) {
    if (!(symbol->flags & SYMBOL_READ_ONLY) || !symbol_is_final(symbol) || symbol->alias_of ||
        symbol->addresses.count > 0 || symbol->size == 0 || symbol->size > LARGEST_CONSTANT)
        return;
    add_attribute(e, DW_AT_const_value, DW_FORM_block);
    put_unsigned(&e->values, symbol->size);
    for (uint32_t i = 0; i < symbol->size; i++)
        put_byte(&e->values, i < symbol->byte_count ? symbol->bytes[i] : 0);
}

static void add_static_location(Entries *e, const DebugVariable *variable) {
    if (!variable->symbol || variable->is_declaration)
        return;
    if (write_symbol_location(e->dwarf, &e->expression, variable->symbol))
        add_expression(e, DW_AT_location);
    else
        add_constant(e, variable->symbol);
}

static void add_location(InfoWriter *w, const DebugVariable *variable,
                         const VariableRecord *record) {
    Entries *e = &w->entries;
    if (record->spans.count > 0) {
        add_offset(e, DW_AT_location, STREAM_LOCATIONS,
                   write_location_list(e->dwarf, w->function, variable, record));
    } else if (record->homes.count > 0) {
        write_location(e->dwarf, &e->expression, variable, &record->homes);
        add_expression(e, DW_AT_location);
    }
}

static void begin_variable(Entries *e, const DebugVariable *variable) {
    entry_begin(e, variable->is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable, false);
}

// Leaves the entry open.
static void declare_variable(Entries *e, const DebugVariable *variable) {
    begin_variable(e, variable);
    entry_describes(e, OF_VARIABLE, variable->id);
    add_string(e, DW_AT_name, variable->name);
    add_position(e, variable->loc, false);
    add_type(e, variable->type);
    add_flag(e, DW_AT_artificial, !variable->name && !variable->is_parameter);
    add_flag(e, DW_AT_external, variable->is_external);
    add_flag(e, DW_AT_declaration, variable->is_declaration);
    add_static_location(e, variable);
}

static void write_ellipsis(Entries *e, const DebugScope *scope) {
    if (scope->function && scope->function->is_variadic) {
        entry_begin(e, DW_TAG_unspecified_parameters, false);
        entry_end(e);
    }
}

static bool holds_declarations(const DebugScope *scope) {
    return scope->variables.count > 0 || (scope->function && scope->function->is_variadic);
}

static void declare_function(Entries *e, const DebugFunction *function) {
    const char *symbol = function->symbol->name->text;
    add_string(e, DW_AT_name, function->name);
    add_string(e, DW_AT_linkage_name, strcmp(symbol, function->name) ? symbol : NULL);
    add_position(e, function->loc, false);
    add_type(e, function->result);
    add_flag(e, DW_AT_external, function->is_external);
    add_flag(e, DW_AT_prototyped, function->has_prototype);
    add_flag(e, DW_AT_noreturn, function->is_noreturn && e->dwarf->version >= 5);
}

static void write_abstract(Entries *e, const DebugScope *scope) {
    const DebugFunction *function = scope->function;
    bool has_children = holds_declarations(scope) || scope->children.count > 0;
    entry_begin(e, function ? DW_TAG_subprogram : DW_TAG_lexical_block, has_children);
    entry_describes(e, OF_SCOPE, scope->id);
    if (function) {
        declare_function(e, function);
        add_number(e, DW_AT_inline, function->is_inline ? DW_INL_declared_inlined : DW_INL_inlined);
    }
    entry_end(e);
    for (uint32_t i = 0; i < scope->variables.count; i++) {
        declare_variable(e, scope->variables.items[i]);
        entry_end(e);
    }
    write_ellipsis(e, scope);
    for (uint32_t i = 0; i < scope->children.count; i++)
        write_abstract(e, scope->children.items[i]);
    if (has_children)
        end_children(e);
}

// The end is an address, for the reason that `write_range_list` gives.
static void add_ranges(Entries *e, const CodeRanges *ranges) {
    if (ranges->count == 1) {
        add_address(e, DW_AT_low_pc, ranges->items[0].from);
        add_address(e, DW_AT_high_pc, ranges->items[0].to);
    } else {
        add_offset(e, DW_AT_ranges, STREAM_RANGES, write_range_list(e->dwarf, ranges));
    }
}

static void write_variables(InfoWriter *w, const ScopeRecord *record, bool has_origin) {
    Entries *e = &w->entries;
    const DebugVariableVec *variables = &record->scope->origin->variables;
    for (uint32_t i = 0; i < variables->count; i++) {
        const DebugVariable *variable = variables->items[i];
        if (has_origin) {
            begin_variable(e, variable);
            add_reference(e, DW_AT_abstract_origin, OF_VARIABLE, variable->id);
        } else {
            declare_variable(e, variable);
        }
        add_location(w, variable, &record->variables[i]);
        entry_end(e);
    }
    write_ellipsis(e, record->scope);
}

static void write_scope(InfoWriter *w, const ScopeRecord *record) {
    Entries *e = &w->entries;
    const DebugScope *scope = record->scope;
    bool has_origin = entry_exists(e, OF_SCOPE, scope->origin->id);
    bool has_children = holds_declarations(scope->origin) || record->children.count > 0;
    unsigned tag = !scope->function ? DW_TAG_lexical_block
                   : scope->parent  ? DW_TAG_inlined_subroutine
                                    : DW_TAG_subprogram;
    entry_begin(e, tag, has_children);
    if (has_origin)
        add_reference(e, DW_AT_abstract_origin, OF_SCOPE, scope->origin->id);
    else if (scope->function)
        declare_function(e, scope->function);
    add_ranges(e, &record->ranges);
    add_position(e, scope->call, true);
    if (tag == DW_TAG_subprogram) {
        put_byte(&e->expression, DW_OP_call_frame_cfa);
        add_expression(e, DW_AT_frame_base);
    }
    entry_end(e);
    write_variables(w, record, has_origin);
    for (uint32_t i = 0; i < record->children.count; i++)
        write_scope(w, record->children.items[i]);
    if (has_children)
        end_children(e);
}

static void write_functions(InfoWriter *w) {
    const Dwarf *dwarf = w->entries.dwarf;
    for (uint32_t i = 0; i < dwarf->functions.count; i++) {
        const FunctionRecord *function = dwarf->functions.items[i];
        for (uint32_t k = 1; k < function->scopes.count; k++)
            if (function->scopes.items[k]->scope->function)
                w->is_inlined[function->scopes.items[k]->scope->function->id] = true;
    }
    for (uint32_t i = 0; i < dwarf->debug->functions.count; i++)
        if (w->is_inlined[i])
            write_abstract(&w->entries, dwarf->debug->functions.items[i]->body);
    for (uint32_t i = 0; i < dwarf->functions.count; i++) {
        w->function = dwarf->functions.items[i];
        if (w->function->function)
            write_scope(w, w->function->scopes.items[0]);
    }
}

static unsigned language_of(const Dwarf *dwarf) {
    unsigned year = dwarf->debug->standard;
    if (year >= 2011 && dwarf->version >= 5)
        return DW_LANG_C11;
    return year >= 1999 ? DW_LANG_C99 : DW_LANG_C89;
}

static void write_unit_entry(Entries *e) {
    Dwarf *dwarf = e->dwarf;
    const DebugOptions *options = &dwarf->ctx->options.debug;
    entry_begin(e, DW_TAG_compile_unit, true);
    add_string(e, DW_AT_producer, options->producer);
    add_number(e, DW_AT_language, language_of(dwarf));
    add_string(e, DW_AT_name, dwarf->files.items[0]);
    add_string(e, DW_AT_comp_dir, dwarf_path(dwarf, options->folder));
    add_offset(e, DW_AT_stmt_list, STREAM_LINES, 0);
    if (dwarf->debug->macros.count > 0)
        add_offset(e, dwarf->version >= 5 ? DW_AT_macros : DW_AT_GNU_macros, STREAM_MACROS, 0);
    CodeRanges ranges = {0};
    for (uint32_t i = 0; i < dwarf->functions.count; i++)
        vec_push(dwarf->ctx->arena, &ranges, dwarf->functions.items[i]->range);
    if (ranges.count > 0) {
        add_attribute(e, DW_AT_low_pc, DW_FORM_addr); // the base of its lists
        put_number(&e->values, 0, 4);
        add_offset(e, DW_AT_ranges, STREAM_RANGES, write_range_list(dwarf, &ranges));
    }
    entry_end(e);
}

void write_info(Dwarf *dwarf) {
    InfoWriter w = {entries_new(dwarf),
                    NEW_ARRAY(dwarf->ctx->arena, bool, dwarf->debug->functions.count), NULL};
    Entries *e = &w.entries;
    uint32_t length = begin_length(e->out);
    put_number(e->out, dwarf->version, 2);
    if (dwarf->version >= 5) {
        put_byte(e->out, DW_UT_compile);
        put_byte(e->out, 4);
    }
    put_offset_into(dwarf, e->out, STREAM_ABBREVIATIONS, 0);
    if (dwarf->version < 5)
        put_byte(e->out, 4);
    write_unit_entry(e);
    for (uint32_t i = 0; i < dwarf->debug->globals.count; i++) {
        declare_variable(e, dwarf->debug->globals.items[i]);
        entry_end(e);
    }
    write_functions(&w);
    write_types(e);
    end_children(e);
    end_length(e->out, length);
    entries_finish(e);
}
