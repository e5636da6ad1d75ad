// What the writers of the sections share. Each builds a stream, whose size never depends on how
// large an assembler makes the code, so offsets within the sections are plain numbers.
#pragma once

#include "backend/armv81m/dwarf/constants.h"
#include "backend/armv81m/dwarf/records.h"

// Bytes of a stream that only the object can fill in: an address, or its distance from `base`.
typedef struct {
    uint32_t offset, size;
    McOperand target;
    Label base;
} Hole;

typedef struct {
    Arena *arena;
    Buffer bytes;
    VEC(Hole) holes;
    Label start; // 0 until something refers to the stream
} Stream;

typedef enum {
    STREAM_INFO,
    STREAM_ABBREVIATIONS,
    STREAM_LOCATIONS,
    STREAM_ADDRESS_RANGES,
    STREAM_RANGES,
    STREAM_MACROS,
    STREAM_LINES,
    STREAM_FRAMES,
    STREAM_COUNT,
} StreamId;

typedef struct {
    const Name *text;
    Label label;
} PooledString;

struct Dwarf {
    Context *ctx;
    const DebugUnit *debug;
    const char *source_name;
    Object *object;
    DataPlan *data;
    unsigned version;
    bool knows_sizes; // no assembler will see the code, so distances can be written as numbers
    VEC(FunctionRecord *) functions;
    Stream streams[STREAM_COUNT];
    NameTable names;
    Map string_labels, file_numbers; // by the id of a name
    VEC(PooledString) strings;
    TextVec files; // the first has the number 1
};

// ---- stream.c ----

static inline uint32_t stream_size(const Stream *stream) {
    return (uint32_t)stream->bytes.size;
}

void put_byte(Stream *stream, unsigned byte);
void put_number(Stream *stream, uint64_t number, unsigned size);
void put_unsigned(Stream *stream, uint64_t number);
void put_signed(Stream *stream, int64_t number);
void put_text(Stream *stream, const char *text);
void put_operand(Stream *stream, McOperand target);
void put_address(Stream *stream, Label label, uint32_t addend);
void put_distance(Stream *stream, Address address, Label base, unsigned size);
// Moves all of `from` to the end of `stream`.
void put_stream(Stream *stream, Stream *from);
void put_offset_into(Dwarf *dwarf, Stream *stream, StreamId other, uint32_t offset);
// The offset of a copy in .debug_str.
void put_pooled(Dwarf *dwarf, Stream *stream, const char *text);
void patch_word(Stream *stream, uint32_t offset, uint32_t word);
// A word that gives the length of all that follows it, up to the second call.
uint32_t begin_length(Stream *stream);
void end_length(Stream *stream, uint32_t begun);

// ---- dwarf.c ----

// With -fdebug-prefix-map applied.
const char *dwarf_path(const Dwarf *dwarf, const char *path);
uint32_t dwarf_file_number(Dwarf *dwarf, const char *path);
// In bytes. Unless `knows_sizes`, only an estimate.
uint32_t dwarf_distance(const Dwarf *dwarf, Label from, Label to);

// ---- locations.c ----

// These two give the offset of a new list in its stream.
uint32_t write_range_list(Dwarf *dwarf, const CodeRanges *ranges);
uint32_t write_location_list(Dwarf *dwarf, const FunctionRecord *function,
                             const DebugVariable *variable, const VariableRecord *record);
void write_location(Dwarf *dwarf, Stream *out, const DebugVariable *variable,
                    const Fragments *fragments);
// False, with nothing written, if the object does not define it.
bool write_symbol_location(Dwarf *dwarf, Stream *out, const Symbol *symbol);
void finish_lists(Dwarf *dwarf);

// ---- One for each file of the same name. The line table comes last, since it lists the files.
// ----

void write_info(Dwarf *dwarf);
void write_macros(Dwarf *dwarf);
void write_frames(Dwarf *dwarf);
void write_lines(Dwarf *dwarf);
