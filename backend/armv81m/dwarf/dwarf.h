// Writes a unit's debug information as DWARF 4 or 5. Each function is studied in its final form,
// as it is emitted, and the sections are written when the unit is done. Addresses are always
// labels, so assembly text stays right whatever sizes an assembler gives the instructions.
#pragma once

#include "backend/armv81m/data.h"
#include "backend/armv81m/emit/code.h"
#include "backend/armv81m/mir/mir.h"

typedef struct Dwarf Dwarf;
typedef struct FunctionRecord FunctionRecord;

// An instruction that takes up room, and the positions in its Code at which it starts and ends.
typedef struct {
    const MInst *inst;
    uint32_t from, to;
} Step;

typedef VEC(Step) StepVec;

// NULL if the unit has no debug information. Lifetime: that of the unit.
Dwarf *dwarf_new(Context *ctx, const Unit *unit, Object *object, DataPlan *data, bool as_text);
// Call it just before `code_finish`, with `mir_find_live_units` done. It marks places in the code.
FunctionRecord *dwarf_study(Dwarf *dwarf, const MFunc *func, Code *code, const StepVec *steps);
// Says that the code is now in the object.
void dwarf_keep(Dwarf *dwarf, FunctionRecord *record);
// Call it once the data is in the object too.
void dwarf_finish(Dwarf *dwarf);
// In place of `dwarf_finish`.
void dwarf_abandon(Dwarf *dwarf);
