// What the reader of the command line (options.c) shares with the table of flags (option_table.c).
#pragma once

#include "cc/driver/options.h"

// The options, and what is needed only until all flags have been seen.
typedef struct {
    Options options;
    Arena *arena;
    Diagnostics *diag;
    InputKind language;
    bool fast_level; // -Ofast
    bool contraction_given, inline_style_given;
} OptionReader;

typedef enum {
    FORM_ALONE,
    FORM_NEGATABLE, // -fNAME or -fno-NAME, and so for -m
    FORM_JOINED,    // the value, which may be empty, follows in the same word
    FORM_EITHER,    // the value follows in the same word or the next
    FORM_LONG,      // the value follows `=`, or is the next word
} OptionForm;

typedef enum {
    ACTION_SET,    // the bool at `offset` becomes true, or false for a negated flag
    ACTION_CLEAR,  // the reverse
    ACTION_TEXT,   // the string at `offset` becomes the value
    ACTION_LIST,   // the TextVec at `offset` gains the value
    ACTION_CALL,   // `handler` decides
    ACTION_IGNORE, // it changes nothing that a program can rely on
    ACTION_REFUSE, // it promises what mcc can't yet give; its negation is accepted
} OptionAction;

typedef struct OptionUse OptionUse;

typedef struct {
    const char *name;
    OptionForm form;
    OptionAction action;
    size_t offset; // in OptionReader
    void (*handler)(OptionReader *reader, const OptionUse *use);
    int datum;                // for the handler
    Command command;          // the only one that takes it, unless this is COMMAND_BUILD
    const char *usage, *help; // for --help, which shows only the rows that have them
} OptionRow;

struct OptionUse {
    const OptionRow *row; // NULL for a file
    const char *word, *value;
    bool negated;
};

// Ends with a null name. Of the rows that match a word, the one with the longest name wins.
extern const OptionRow option_table[];

// Applies -O flags, which come before all others because they only set defaults.
void option_set_level(OptionReader *reader, const OptionUse *use);
void option_set_fast_math(OptionReader *reader, bool on);
TextVec option_split_at_commas(Arena *arena, const char *text);
