// Writes the entries for types, all of them as children of the unit.
#include "backend/armv81m/dwarf/entries.h"

static const struct {
    uint8_t tag, encoding;
} kinds[] = {
    [DEBUG_BOOLEAN] = {DW_TAG_base_type, DW_ATE_boolean},
    [DEBUG_SIGNED] = {DW_TAG_base_type, DW_ATE_signed},
    [DEBUG_UNSIGNED] = {DW_TAG_base_type, DW_ATE_unsigned},
    [DEBUG_SIGNED_CHAR] = {DW_TAG_base_type, DW_ATE_signed_char},
    [DEBUG_UNSIGNED_CHAR] = {DW_TAG_base_type, DW_ATE_unsigned_char},
    [DEBUG_FLOAT] = {DW_TAG_base_type, DW_ATE_float},
    [DEBUG_COMPLEX_FLOAT] = {DW_TAG_base_type, DW_ATE_complex_float},
    [DEBUG_COMPLEX_INTEGER] = {DW_TAG_base_type, DW_ATE_lo_user},
    [DEBUG_POINTER] = {DW_TAG_pointer_type, 0},
    [DEBUG_CONST] = {DW_TAG_const_type, 0},
    [DEBUG_VOLATILE] = {DW_TAG_volatile_type, 0},
    [DEBUG_RESTRICT] = {DW_TAG_restrict_type, 0},
    [DEBUG_ATOMIC] = {DW_TAG_atomic_type, 0},
    [DEBUG_TYPEDEF] = {DW_TAG_typedef, 0},
    [DEBUG_ARRAY] = {DW_TAG_array_type, 0},
    [DEBUG_FUNCTION] = {DW_TAG_subroutine_type, 0},
    [DEBUG_STRUCT] = {DW_TAG_structure_type, 0},
    [DEBUG_UNION] = {DW_TAG_union_type, 0},
    [DEBUG_ENUM] = {DW_TAG_enumeration_type, 0},
};

static void write_bound(Entries *e, const DebugType *array) {
    entry_begin(e, DW_TAG_subrange_type, false);
    if (!array->is_incomplete)
        add_number(e, DW_AT_count, array->size);
    else if (array->length && entry_exists(e, OF_VARIABLE, array->length->id))
        add_reference(e, DW_AT_count, OF_VARIABLE, array->length->id);
    entry_end(e);
}

static void write_enumerator(Entries *e, const DebugType *owner, const DebugMember *enumerator) {
    bool is_signed = owner->base->kind == DEBUG_SIGNED || owner->base->kind == DEBUG_SIGNED_CHAR;
    entry_begin(e, DW_TAG_enumerator, false);
    add_string(e, DW_AT_name, enumerator->name);
    if (is_signed) {
        add_attribute(e, DW_AT_const_value, DW_FORM_sdata);
        put_signed(&e->values, (int64_t)enumerator->value);
    } else {
        add_number(e, DW_AT_const_value, enumerator->value);
    }
    entry_end(e);
}

static void write_member(Entries *e, const DebugType *owner, const DebugMember *member) {
    bool is_parameter = owner->kind == DEBUG_FUNCTION;
    entry_begin(e, is_parameter ? DW_TAG_formal_parameter : DW_TAG_member, false);
    add_string(e, DW_AT_name, member->name);
    add_position(e, member->loc, false);
    add_type(e, member->type);
    if (member->bit_width) {
        add_number(e, DW_AT_bit_size, member->bit_width);
        add_number(e, DW_AT_data_bit_offset, member->value);
    } else if (!is_parameter) {
        add_number(e, DW_AT_data_member_location, member->value / 8);
    }
    entry_end(e);
}

static void write_type(Entries *e, const DebugType *type) {
    bool is_tagged = type->kind >= DEBUG_STRUCT, is_basic = type->kind < DEBUG_POINTER;
    bool takes_more = type->kind == DEBUG_FUNCTION && (type->is_variadic || !type->has_prototype);
    bool has_children = type->members.count > 0 || type->kind == DEBUG_ARRAY || takes_more;
    entry_begin(e, kinds[type->kind].tag, has_children);
    entry_describes(e, OF_TYPE, type->id);
    add_string(e, DW_AT_name, type->name);
    add_position(e, type->loc, false);
    if (is_basic)
        add_number(e, DW_AT_encoding, kinds[type->kind].encoding);
    else
        add_type(e, type->base);
    if (is_basic || type->kind == DEBUG_POINTER || (is_tagged && !type->is_incomplete))
        add_number(e, DW_AT_byte_size, type->size);
    add_flag(e, DW_AT_declaration, is_tagged && type->is_incomplete);
    add_flag(e, DW_AT_GNU_vector, type->is_vector);
    add_flag(e, DW_AT_prototyped, type->has_prototype);
    entry_end(e);

    for (uint32_t i = 0; i < type->members.count; i++)
        (type->kind == DEBUG_ENUM ? write_enumerator : write_member)(e, type,
                                                                     &type->members.items[i]);
    if (type->kind == DEBUG_ARRAY)
        write_bound(e, type);
    if (takes_more) {
        entry_begin(e, DW_TAG_unspecified_parameters, false);
        entry_end(e);
    }
    if (has_children)
        end_children(e);
}

void write_types(Entries *e) {
    const DebugUnit *debug = e->dwarf->debug;
    for (uint32_t i = 0; i < debug->types.count; i++)
        if (debug->types.items[i]->kind != DEBUG_ATOMIC || e->dwarf->version >= 5)
            write_type(e, debug->types.items[i]);
}
