// Initialisers (C17 6.7.9). The parser reports braces, designators and values as it meets them, and
// the builder tracks the current object and flattens them into stores.
#pragma once

#include "cc/front/sema/constant.h"
#include "cc/front/sema/expr.h"

// One aggregate on the way down to the current object, and the position in it.
typedef struct {
    const CType *type;
    uint32_t offset;
    uint32_t index;          // of the element or member to initialise next
    const Member *bit_field; // if the frame is a braced bit-field
    bool is_braced, has_warned;
    uint32_t first_range; // the ranges from this one on were designated within these braces
} InitFrame;

// `[low ... high]`: the items from `first_item` on, made for `high`, are to be repeated.
typedef struct {
    uint32_t first_item, copies, stride, first_choice;
} InitRange;

// The union at `offset` is to hold its member `index`.
typedef struct {
    const Tag *tag;
    uint32_t offset, index;
    uint32_t next_item; // within a range: the item that came next
    bool erases;        // and whether that one wipes out another member
} UnionChoice;

// An item with neither value nor bytes erases what went before.
typedef struct {
    Sema *sema;
    Decl *decl;
    Initialiser *result;
    VEC(InitFrame) frames;
    VEC(InitRange) ranges;
    VEC(UnionChoice) choices; // made within ranges
    Map union_members;        // which member each union was last given
    uint64_t end_bit;         // of the furthest item
    uint32_t length;          // of an array of unknown size, so far
    uint32_t flexible_stride; // the element size, if that array is a flexible member
    bool is_unordered, is_designated, has_failed;
} InitBuilder;

void init_begin(InitBuilder *builder, Sema *sema, Decl *decl);
void init_open_brace(InitBuilder *builder, SourceLoc loc);
void init_close_brace(InitBuilder *builder);
void init_designate_member(InitBuilder *builder, const Token *name);
// `high` is NULL unless it is a range.
void init_designate_index(InitBuilder *builder, Expr *low, Expr *high);
void init_value(InitBuilder *builder, Expr *value);
// The bytes of an #embed.
void init_bytes(InitBuilder *builder, const uint8_t *bytes, uint32_t count, SourceLoc loc);
// An array of integers can be given its next elements as bytes, which takes far less memory than an
// expression for each.
typedef struct {
    uint32_t room, size; // how many more elements it takes, and the bytes in each
    bool is_signed;
} InitTable;
// It has no room unless the current braces are those of such an array, and are already long.
InitTable init_long_table(const InitBuilder *builder);
void init_table_elements(InitBuilder *builder, const uint8_t *bytes, uint32_t count);
// Completes the type of the declaration, and sets its `init`, or its `data` and `size`.
void init_finish(InitBuilder *builder);

// The hidden object of a compound literal, to be initialised; and then the literal itself.
Decl *init_literal_object(Sema *sema, const CType *type, SourceLoc loc);
Expr *init_literal(Sema *sema, Decl *object, Expr *sizes);

// ---- init_store.c ----

void init_push_item(InitBuilder *builder, InitItem item);
// Records the choice, and says whether the union held no member or another until now.
bool init_changes_member(InitBuilder *builder, UnionChoice choice);
// Also erases what it held, and keeps the choice for the other elements of the open ranges.
void init_choose_in_range(InitBuilder *builder, UnionChoice choice);
// Ends a range that has been taken off `ranges`.
void init_repeat_range(InitBuilder *builder, InitRange range);

// ---- init_data.c ----

uint64_t init_item_first_bit(const InitItem *item);
uint64_t init_item_end_bit(const InitItem *item);
// Sorts the items, and drops those that a later one overrides.
void init_resolve_overrides(Sema *sema, Initialiser *init);
// Writes the value of a scalar item into bytes that are zero. An address can't go in a bit-field.
void init_write_constant(Arena *arena, StaticData *data, const InitItem *item, CConstant constant);
// Evaluates the items, and reports any that is not constant.
StaticData *init_evaluate(Sema *sema, const Initialiser *init, SourceLoc loc);
