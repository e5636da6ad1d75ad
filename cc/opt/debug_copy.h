// Keeps debug points true while a Cloner copies code. Only for a unit with debug information.
#pragma once

#include "cc/opt/clone.h"

// `original` has just been given a copy within its own function.
void debug_copy_value(Cloner *cloner, Value *original, Value *copy);
// Gives both instructions their new points.
void debug_copy_inst(Cloner *cloner, Inst *original, Inst *copy);
// The `loc` for the copy of a loop.
SourceLoc debug_copy_loop(Cloner *cloner, SourceLoc loc);
// What a slot of the inlined function holds, in the caller.
const struct DebugPart *debug_copy_part(Cloner *cloner, const struct DebugPart *part);
// Says that in `block`, `reaching` is whichever of `original` and its copy was last made.
void debug_copy_reaches(Cloner *cloner, Block *block, const Value *original, Value *reaching);
// Brings the points of those blocks up to date.
void debug_copy_repair(Cloner *cloner);
