// Walks an initialiser with a stack of frames: one for each pair of braces, and one for each
// aggregate entered without them, by a designator or by brace elision. The top frame's `index`
// says which subobject comes next. A frame for a scalar, and the bottom one, which stands for the
// whole object, have just one position.
#include "cc/front/sema/init.h"

#include "cc/front/pp/preprocess.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/warn.h"

typedef struct {
    const CType *type;
    uint32_t offset;
    const Member *bit_field;
} Subobject;

static bool has_elements(const CType *type) {
    return type->kind == CTYPE_ARRAY || type->kind == CTYPE_VECTOR;
}

static bool is_aggregate(const CType *type) {
    return has_elements(type) || ctype_is_record(type);
}

static InitFrame *top(const InitBuilder *builder) {
    return &vec_last(&builder->frames);
}

static bool is_single(const InitBuilder *builder) {
    return builder->frames.count == 1 || !is_aggregate(top(builder)->type);
}

static void fail(InitBuilder *builder, SourceLoc loc, const char *message) {
    if (!builder->has_failed)
        sema_error(builder->sema, loc, "%s", message);
    builder->has_failed = true;
}

static void push_frame(InitBuilder *builder, Subobject object, bool is_braced) {
    InitFrame frame = {object.type, object.offset,        0, object.bit_field, is_braced,
                       false,       builder->ranges.count};
    vec_push(builder->sema->arena, &builder->frames, frame);
}

static bool is_at_end(const InitBuilder *builder) {
    for (uint32_t i = 1; i < builder->frames.count; i++) {
        const InitFrame *frame = &builder->frames.items[i];
        if (frame->type->kind == CTYPE_ARRAY ||
            (frame->type->kind == CTYPE_STRUCT &&
             frame->index + 1 < frame->type->tag->members.count))
            return false;
    }
    return true;
}

// A new initialiser for a whole subobject replaces all that it had.
static void erase(InitBuilder *builder, uint32_t offset, const CType *type) {
    uint32_t size = ctype_size(type), end = (uint32_t)((builder->end_bit + 7) / 8);
    bool is_open_ended =
        ctype_is_record(type) ? type->tag->has_flexible_array : type->bound == ARRAY_UNBOUNDED;
    if (is_open_ended && builder->flexible_stride > 0 && is_at_end(builder)) {
        size = MAX(size, end - MIN(offset, end));
        builder->length = 0;
    }
    if (size > 0 && ((uint64_t)offset * 8 < builder->end_bit || builder->ranges.count > 0)) {
        init_push_item(builder, (InitItem){.offset = offset, .size = size});
        builder->is_unordered = true;
    }
}

static bool is_exhausted(const InitBuilder *builder) {
    InitFrame *frame = top(builder);
    const CType *type = frame->type;
    if (is_single(builder))
        return frame->index > 0;
    if (has_elements(type))
        return type->bound == ARRAY_FIXED && frame->index >= type->count;
    const Member *members = type->tag->members.items;
    while (frame->index < type->tag->members.count && members[frame->index].is_bit_field &&
           !members[frame->index].name)
        frame->index++;
    return frame->index >= type->tag->members.count;
}

static void choose_union_member(InitBuilder *builder, const InitFrame *frame) {
    UnionChoice choice = {.tag = frame->type->tag, .offset = frame->offset, .index = frame->index};
    if (builder->ranges.count > 0)
        init_choose_in_range(builder, choice);
    else if (init_changes_member(builder, choice))
        erase(builder, frame->offset, frame->type);
}

// The subobject at the top frame's position, which must not be exhausted.
static Subobject current(InitBuilder *builder, SourceLoc loc) {
    const InitFrame *frame = top(builder);
    const CType *type = frame->type;
    if (is_single(builder))
        return (Subobject){type, frame->offset, frame->bit_field};
    if (has_elements(type)) {
        uint64_t size = ctype_size(type->base), offset = frame->offset + frame->index * size;
        if (offset + size > MAX_OBJECT_SIZE) {
            limit_report(builder->sema->diag, loc, LIMIT_OBJECT_SIZE);
            builder->has_failed = true;
            offset = 0;
        }
        if (type->bound == ARRAY_UNBOUNDED)
            builder->length = MAX(builder->length, frame->index + 1);
        return (Subobject){type->base, (uint32_t)offset, NULL};
    }
    const Member *member = &type->tag->members.items[frame->index];
    if (type->kind == CTYPE_UNION)
        choose_union_member(builder, frame);
    return (Subobject){member->type, frame->offset + member->offset,
                       member->is_bit_field ? member : NULL};
}

static void advance(InitBuilder *builder) {
    InitFrame *frame = top(builder);
    bool is_union = frame->type->kind == CTYPE_UNION && !is_single(builder);
    frame->index = is_union ? frame->type->tag->members.count + 1 : frame->index + 1;
}

// Within braces that are an excess element, whose contents are dropped and fail nothing.
static bool is_in_excess(const InitBuilder *builder) {
    if (top(builder)->type->kind != CTYPE_ERROR)
        return false;
    for (uint32_t i = 0; i + 1 < builder->frames.count; i++)
        if (builder->frames.items[i].has_warned)
            return true;
    return false;
}

// Leaves the elided aggregates that are full. False, with a warning, if the braces are full too.
static bool find_room(InitBuilder *builder, SourceLoc loc) {
    while (is_exhausted(builder)) {
        InitFrame *frame = top(builder);
        if (frame->is_braced) {
            if (!frame->has_warned && frame->type->kind != CTYPE_ERROR && !builder->has_failed)
                sema_warning(builder->sema, WARN_NONCONFORMING, loc,
                             "excess elements in the initialiser of %s",
                             sema_type_text(builder->sema, frame->type));
            frame->has_warned = true;
            return false;
        }
        builder->frames.count--;
        advance(builder);
    }
    return true;
}

static void check_flexible(InitBuilder *builder, Subobject object, SourceLoc loc) {
    if (object.type->bound != ARRAY_UNBOUNDED || builder->frames.count == 1)
        return;
    if (builder->decl->storage == STORAGE_AUTO)
        fail(builder, loc, "only a static object's flexible array member can be initialised");
    else if (!is_at_end(builder))
        fail(builder, loc,
             "a flexible array member can be initialised only at the end of its object");
    builder->flexible_stride = ctype_size(object.type->base);
}

static void descend(InitBuilder *builder, Subobject object, bool is_braced, SourceLoc loc) {
    check_flexible(builder, object, loc);
    push_frame(builder, object, is_braced);
}

// Ends one initialiser of the innermost braces.
static void finish_element(InitBuilder *builder) {
    while (builder->ranges.count > 0) {
        const InitFrame *braces = top(builder);
        while (!braces->is_braced)
            braces--;
        if (builder->ranges.count <= braces->first_range)
            break;
        init_repeat_range(builder, vec_pop(&builder->ranges));
    }
    builder->is_designated = false;
    advance(builder);
}

void init_begin(InitBuilder *builder, Sema *sema, Decl *decl) {
    *builder = (InitBuilder){.sema = sema, .decl = decl, .result = NEW(sema->arena, Initialiser)};
    const CType *type = decl->type;
    const char *fault = NULL;
    if (decl->kind != DECL_VARIABLE)
        fault = "only a variable can have an initialiser";
    else if (!ctype_is_complete(type) && type->kind != CTYPE_ARRAY)
        fault = arena_printf(sema->arena, "cannot initialise an object of incomplete type %s",
                             sema_type_text(sema, type));
    if (fault) {
        fail(builder, decl->loc, fault);
        type = sema_basic(sema, CTYPE_ERROR);
        if (decl->kind == DECL_VARIABLE)
            decl->type = type;
    }
    push_frame(builder, (Subobject){type, 0, NULL}, true);
}

void init_open_brace(InitBuilder *builder, SourceLoc loc) {
    Subobject object = {sema_basic(builder->sema, CTYPE_ERROR), 0, NULL};
    if (find_room(builder, loc))
        object = current(builder, loc);
    if (object.type->kind != CTYPE_ERROR && !object.bit_field)
        erase(builder, object.offset, object.type);
    builder->is_designated = false;
    descend(builder, object, true, loc);
}

static void return_to_braces(InitBuilder *builder) {
    while (!top(builder)->is_braced)
        builder->frames.count--;
}

void init_close_brace(InitBuilder *builder) {
    return_to_braces(builder);
    builder->frames.count--;
    finish_element(builder);
}

// The type that the next designator applies to, which is now the top frame's.
static const CType *start_designator(InitBuilder *builder, SourceLoc loc) {
    if (!builder->is_designated)
        return_to_braces(builder);
    else
        descend(builder, current(builder, loc), false, loc);
    builder->is_designated = true;
    return top(builder)->type;
}

// Sends the rest of the designator, and its value, nowhere.
static void abandon_designator(InitBuilder *builder) {
    builder->has_failed |= !is_in_excess(builder);
    push_frame(builder, (Subobject){sema_basic(builder->sema, CTYPE_ERROR), 0, NULL}, false);
}

void init_designate_member(InitBuilder *builder, const Token *name) {
    Sema *sema = builder->sema;
    for (;;) {
        const CType *type = start_designator(builder, name->loc);
        if (!ctype_is_record(type)) {
            if (type->kind != CTYPE_ERROR)
                sema_error(sema, name->loc, "%s has no members to designate",
                           sema_type_text(sema, type));
            break;
        }
        uint32_t index = expr_find_member(sema, type->tag, name->name);
        if (index == UINT32_MAX) {
            expr_report_no_member(sema, type, name);
            break;
        }
        top(builder)->index = index;
        if (type->tag->members.items[index].name)
            return;
    }
    abandon_designator(builder);
}

static bool read_index(Sema *sema, const CType *array, Expr *expr, uint32_t *index) {
    uint64_t value;
    if (!expr_require_integer(sema, expr, "an array designator", &value))
        return false;
    *index = (uint32_t)value;
    if (value < (array->bound == ARRAY_FIXED ? array->count : MAX_OBJECT_SIZE))
        return true;
    expr_error(sema, expr, "index %lld is outside the bounds of %s", (long long)value,
               sema_type_text(sema, array));
    return false;
}

void init_designate_index(InitBuilder *builder, Expr *low, Expr *high) {
    Sema *sema = builder->sema;
    const CType *type = start_designator(builder, low->loc);
    uint32_t first = 0, last = 0;
    if (type->kind != CTYPE_ARRAY) {
        if (type->kind != CTYPE_ERROR)
            expr_error(sema, low, "%s has no elements to designate", sema_type_text(sema, type));
    } else if (read_index(sema, type, low, &first) &&
               read_index(sema, type, high ? high : low, &last)) {
        if (first <= last) {
            top(builder)->index = last;
            InitRange range = {builder->result->items.count, last - first, ctype_size(type->base),
                               builder->choices.count};
            if (range.copies > 0)
                vec_push(sema->arena, &builder->ranges, range);
            return;
        }
        expr_error(sema, low, "the range of indices is empty");
    }
    abandon_designator(builder);
}

static bool is_string_for(const CType *type, const Expr *value) {
    return type->kind == CTYPE_ARRAY && value->kind == EXPR_STRING && ctype_is_integer(type->base);
}

static void store_string(InitBuilder *builder, Subobject array, const Expr *string) {
    Sema *sema = builder->sema;
    const CType *element = array.type->base, *character = string->type->base;
    uint32_t size = string->string->size;
    bool is_narrow = element->kind >= CTYPE_CHAR && element->kind <= CTYPE_UCHAR;
    if (character->size == 1 ? !is_narrow : !ctype_compatible_unqualified(element, character)) {
        expr_error(sema, string, "cannot initialise %s from a string of %s",
                   sema_type_text(sema, array.type), sema_type_text(sema, character));
        builder->has_failed = true;
        return;
    }
    erase(builder, array.offset, array.type);
    if (array.type->bound == ARRAY_UNBOUNDED) {
        builder->length = string->type->count;
    } else if (size > array.type->size) {
        if (size - character->size > array.type->size)
            expr_warning(sema, WARN_NONCONFORMING, string, "the string is too long for %s",
                         sema_type_text(sema, array.type));
        size = array.type->size;
    }
    if (size > 0)
        init_push_item(
            builder,
            (InitItem){.offset = array.offset, .size = size, .bytes = string->string->bytes});
}

static void store_value(InitBuilder *builder, Subobject object, Expr *value) {
    Sema *sema = builder->sema;
    if (is_in_excess(builder))
        return;
    if (object.type->kind == CTYPE_ARRAY) // from a compound literal, which GCC allows
        value = expr_node(sema, EXPR_LOAD, value->type, value, NULL);
    else
        value = expr_convert_for(sema, FOR_INITIALISER, value, object.type);
    if (expr_is_invalid(value)) {
        builder->has_failed = true;
        return;
    }
    if (object.bit_field)
        warn_bit_field_value(sema, value, object.bit_field);
    if (object.type->bound == ARRAY_UNBOUNDED) {
        check_flexible(builder, object, value->loc);
        erase(builder, object.offset, object.type);
        builder->length = value->type->count;
    }
    uint32_t size = ctype_size(value->type);
    if (size > 0)
        init_push_item(builder, (InitItem){object.offset, size, object.bit_field, value, NULL});
    else if (value->has_effects)
        builder->result->before = expr_sequence(sema, builder->result->before, value);
}

static bool fills_whole(const InitBuilder *builder, const CType *type, const Expr *value) {
    if (type->kind == CTYPE_ARRAY)
        return builder->decl->storage != STORAGE_AUTO &&
               (value->kind == EXPR_COMPOUND_LITERAL ||
                (value->kind == EXPR_DECL && !value->decl->name)) &&
               ctype_compatible_unqualified(type, value->type);
    if (type->kind == CTYPE_VECTOR)
        return value->type->kind == CTYPE_VECTOR || builder->frames.count == 1;
    return !is_aggregate(type) || type->tag == value->type->tag || builder->frames.count == 1;
}

// The string of `char s[] = {"text"}` is for the array that the braces are for.
static bool fill_braces_with_string(InitBuilder *builder, const Expr *value) {
    InitFrame *frame = top(builder);
    if (is_single(builder) || !frame->is_braced || frame->index > 0 || builder->is_designated ||
        !is_string_for(frame->type, value))
        return false;
    store_string(builder, (Subobject){frame->type, frame->offset, NULL}, value);
    frame->index = MAX(frame->type->count, builder->length);
    return true;
}

void init_value(InitBuilder *builder, Expr *value) {
    builder->has_failed |= expr_is_invalid(value);
    if (fill_braces_with_string(builder, value))
        return;
    while (find_room(builder, value->loc)) {
        Subobject object = current(builder, value->loc);
        if (is_string_for(object.type, value)) {
            check_flexible(builder, object, value->loc);
            store_string(builder, object, value);
        } else if (expr_is_invalid(value) || fills_whole(builder, object.type, value)) {
            store_value(builder, object, value);
        } else if (builder->frames.count == 1) {
            fail(builder, value->loc, "an array's initialiser must be in braces, or a string");
        } else if (ctype_size(object.type) == 0 && object.type->bound != ARRAY_UNBOUNDED) {
            sema_warning(builder->sema, WARN_NONCONFORMING, value->loc,
                         "excess elements in the initialiser of %s",
                         sema_type_text(builder->sema, object.type));
        } else {
            descend(builder, object, false, value->loc);
            continue;
        }
        finish_element(builder);
        return;
    }
    builder->is_designated = false;
}

static InitTable find_table(const InitBuilder *builder) {
    const InitFrame *frame = top(builder);
    const CType *type = frame->type;
    if (is_single(builder) || type->kind != CTYPE_ARRAY || type->base->kind < CTYPE_CHAR ||
        type->base->kind > CTYPE_ULONG_LONG)
        return (InitTable){0};
    uint32_t size = ctype_size(type->base);
    uint32_t limit =
        type->bound == ARRAY_FIXED ? type->count : (MAX_OBJECT_SIZE - frame->offset) / size;
    return (InitTable){frame->index < limit ? limit - frame->index : 0, size,
                       ctype_is_signed(type->base)};
}

// Stores the next `count` elements of the current array, which has room for them.
static void store_run(InitBuilder *builder, const uint8_t *bytes, uint32_t count) {
    InitFrame *frame = top(builder);
    uint32_t size = ctype_size(frame->type->base);
    init_push_item(
        builder, (InitItem){frame->offset + frame->index * size, count * size, NULL, NULL, bytes});
    frame->index += count;
    if (frame->type->bound == ARRAY_UNBOUNDED)
        builder->length = MAX(builder->length, frame->index);
}

void init_bytes(InitBuilder *builder, const uint8_t *bytes, uint32_t count, SourceLoc loc) {
    Sema *sema = builder->sema;
    for (uint32_t done = 0; done < count && !sema->diag->stopped;) {
        InitTable table = find_table(builder);
        uint32_t run = table.size == 1 ? MIN(table.room, count - done) : 0;
        if (run > 0)
            store_run(builder, bytes + done, run);
        else if (pp_has_room(sema->pp, 0, loc))
            init_value(builder, expr_integer(sema, sema_basic(sema, CTYPE_INT), bytes[done], loc));
        done += MAX(run, 1);
    }
}

InitTable init_long_table(const InitBuilder *builder) {
    enum { LONG_TABLE = 64 };
    bool is_long = top(builder)->index >= LONG_TABLE && top(builder)->is_braced;
    return is_long && !builder->is_designated ? find_table(builder) : (InitTable){0};
}

void init_table_elements(InitBuilder *builder, const uint8_t *bytes, uint32_t count) {
    if (count > 0)
        store_run(builder, bytes, count);
}

void init_finish(InitBuilder *builder) {
    Sema *sema = builder->sema;
    Decl *decl = builder->decl;
    const CType *type = decl->type;
    if (decl->kind != DECL_VARIABLE)
        return;
    if (ctype_has_variable_size(type))
        fail(builder, decl->loc, "a variable length array cannot have an initialiser");
    if (type->kind == CTYPE_ARRAY && type->bound == ARRAY_UNBOUNDED) {
        CType *complete = ctype_variant(sema->types, type);
        complete->bound = ARRAY_FIXED;
        complete->count = builder->length;
        complete->size = builder->length * ctype_size(type->base);
        complete->typedef_name = NULL;
        decl->type = builder->has_failed ? sema_basic(sema, CTYPE_ERROR) : complete;
    }
    if (builder->has_failed || sema->muted || sema->diag->stopped)
        return;
    if (builder->is_unordered)
        init_resolve_overrides(sema, builder->result);
    if (decl->storage == STORAGE_AUTO) {
        decl->init = builder->result;
        return;
    }
    decl->size = ctype_size(decl->type) + builder->length * builder->flexible_stride;
    decl->data = init_evaluate(sema, builder->result, decl->loc);
}

Decl *init_literal_object(Sema *sema, const CType *type, SourceLoc loc) {
    return decl_hidden(sema, sema->scope->depth > 0 ? STORAGE_AUTO : STORAGE_STATIC, type, loc);
}

Expr *init_literal(Sema *sema, Decl *object, Expr *sizes) {
    if (!object->init && !object->data)
        return expr_invalid(sema, object->loc);
    Expr *literal = expr_of_decl(sema, object, object->loc);
    Initialiser *init = object->init;
    if (!init)
        return literal;
    literal->kind = EXPR_COMPOUND_LITERAL;
    init->before = expr_sequence(sema, sizes, init->before);
    if (init->before)
        expr_adopt(sema, literal, init->before);
    for (uint32_t i = 0; i < init->items.count; i++)
        if (init->items.items[i].value)
            expr_adopt(sema, literal, init->items.items[i].value);
    return literal;
}
