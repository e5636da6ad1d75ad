// What one run of the assembler or the linker writes. Left alone, they write in place, over any
// file, and need not notice a full disk. So they are given drafts, which mcc puts in place.
#pragma once

#include "cc/driver/driver.h"
#include "cc/driver/output.h"

// A file beside the main output, which the user has asked for in the tool's own flags.
typedef struct {
    const char *path, *draft;
    bool is_text;           // it may name the main output, which the tool knows only as a draft
    const char *whole_mark; // if the tool fails, it is kept if it holds this; or NULL
} Byproduct;

typedef struct {
    Driver *driver;
    Output main;
    const char *argument; // the main draft, as the tool is to be told of it
    VEC(Byproduct) byproducts;
} ToolOutputs;

bool tool_outputs_begin(ToolOutputs *outputs, Driver *driver, const char *path);
// Returns the draft that the tool is to write in the byproduct's place, or NULL after an error.
const char *tool_outputs_divert(ToolOutputs *outputs, Byproduct byproduct);
// Whether any of these outputs, or a report, exists already. Only then need the tool be asked
// which files it read.
bool tool_outputs_replace_a_file(const ToolOutputs *outputs);
// Puts them all in place if the tool has `succeeded` and none is an input.
bool tool_outputs_end(ToolOutputs *outputs, bool succeeded);

// If the word at `*index` is the tool's flag `name`, after one dash or two, returns its value. That
// follows `=`, or else is the next word, to which `*index` then moves.
const char *tool_flag_value(const TextVec *words, uint32_t *index, const char *name);
