// Chooses the section of each function and variable, as GCC would. Private to data.c.
#pragma once

#include "backend/armv81m/emit/object.h"
#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// Where a variable goes unless something says otherwise.
typedef enum { HOME_DATA, HOME_BSS, HOME_RODATA, HOME_TDATA, HOME_TBSS, HOME_COUNT } Home;

typedef struct {
    Context *ctx;
    Object *object;
    Map retained; // by the id of the name that the program gave
} Sections;

Sections sections_new(Context *ctx, const Unit *unit, Object *object);
bool variable_is_zero(const Symbol *symbol);
// Whether its bytes take room in the object file.
bool variable_is_stored(const Symbol *symbol);
Home home_of(const Symbol *symbol);

// Each adds the section to the object if it is new, and reports a conflict of types.
SectionId home_section(const Sections *sections, Home home);
SectionId code_section(const Sections *sections, const Symbol *function);
SectionId variable_section(const Sections *sections, const Symbol *symbol);
