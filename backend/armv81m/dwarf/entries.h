// Builds the entries of .debug_info one at a time, and invents their abbreviations.
#pragma once

#include "backend/armv81m/dwarf/writer.h"

// What an entry describes, so that others can refer to it before or after it is written.
typedef enum { OF_TYPE, OF_VARIABLE, OF_SCOPE } Subject;

typedef struct {
    uint32_t offset; // of the word to patch
    uint64_t key;
} Reference;

typedef struct {
    Dwarf *dwarf;
    Stream *out;
    Stream shape, values; // of the entry that is being built
    Stream expression;    // for the next `add_expression`
    Map codes;            // by the id of the shape as a name
    Map offsets;          // by subject and id
    VEC(Reference) references;
    uint32_t settled; // the references that count from the section's start
} Entries;

Entries entries_new(Dwarf *dwarf);
// Patches the references, and ends the abbreviations.
void entries_finish(Entries *e);

void entry_begin(Entries *e, unsigned tag, bool has_children);
// Says what the entry that has just been begun describes.
void entry_describes(Entries *e, Subject subject, uint32_t id);
bool entry_exists(const Entries *e, Subject subject, uint32_t id);
void entry_end(Entries *e);
void end_children(Entries *e);

// The value is for the caller to put in `e->values`.
void add_attribute(Entries *e, unsigned attribute, unsigned form);
// These three add nothing for false, NULL or void.
void add_flag(Entries *e, unsigned attribute, bool is_set);
void add_string(Entries *e, unsigned attribute, const char *text);
void add_type(Entries *e, const DebugType *type);
void add_number(Entries *e, unsigned attribute, uint64_t number);
void add_address(Entries *e, unsigned attribute, Label label);
void add_offset(Entries *e, unsigned attribute, StreamId stream, uint32_t offset);
void add_reference(Entries *e, unsigned attribute, Subject subject, uint32_t id);
// Takes what is in `e->expression`, if anything.
void add_expression(Entries *e, unsigned attribute);
// The file, line and column of a declaration, or of a call.
void add_position(Entries *e, SourceLoc loc, bool is_call);

// types.c
void write_types(Entries *e);
