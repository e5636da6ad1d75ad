// Adds assembly text to a function's code. What the parser can't take is passed on as text, and the
// whole unit must then go through GNU as.
#pragma once

#include "backend/armv81m/emit/code.h"
#include "cc/ir/context.h"
#include "cc/ir/unit.h"

// For one Code. Set all but `defined`.
typedef struct {
    Context *ctx;
    Unit *unit;
    Object *object;
    Code *code;
    bool is_at_file_scope;
    Map defined; // the names of the labels that it holds so far
} Assembler;

// `tag` is as for `code_inst`.
void assemble_text(Assembler *a, const char *text, SourceLoc loc, uint32_t tag);
// Adds the unit's file-scope assembly to the object.
void assemble_file_scope(Context *ctx, Unit *unit, Object *object);
// Whether the unit has any text that GNU as might be needed for.
bool unit_has_assembly(const Unit *unit);

// Counts bytes towards the unit's limit. False, with an error, past it.
bool assemble_charge(Assembler *a, uint64_t bytes, SourceLoc loc);

// foreign.c: `why` says what the parser could not take.
void assemble_elsewhere(Assembler *a, const char *text, SourceLoc loc, const char *why);
