// Every flag that mcc accepts or refuses by name, and what each does. Spellings are GCC's.
#include "cc/driver/option_table.h"

#include <stdlib.h>
#include <string.h>

#include "cc/driver/depend.h"

typedef struct {
    const char *name;
    int value;
} Choice;

// Looks the flag's value up in a list that ends with a null name, and reports it if it is absent.
static bool choose(OptionReader *reader, const OptionUse *use, const Choice *choices, int *value) {
    const char *names = "";
    for (const Choice *choice = choices; choice->name; choice++) {
        if (strcmp(choice->name, use->value) == 0) {
            *value = choice->value;
            return true;
        }
    }
    for (const Choice *choice = choices; choice->name; choice++) {
        const char *separator = choice == choices ? "" : choice[1].name ? ", " : " or ";
        names = arena_printf(reader->arena, "%s%s'%s'", names, separator, choice->name);
    }
    diag_error(reader->diag, 0, "'%s' does not take '%s'; use %s", use->row->name, use->value,
               names);
    return false;
}

TextVec option_split_at_commas(Arena *arena, const char *text) {
    TextVec parts = {0};
    while (*text) {
        size_t length = strcspn(text, ",");
        vec_push(arena, &parts, arena_text(arena, text, length));
        text += length + (text[length] == ',');
    }
    return parts;
}

static void add_comma_list(OptionReader *reader, const OptionUse *use) {
    TextVec *list = (TextVec *)((char *)reader + use->row->offset);
    TextVec parts = option_split_at_commas(reader->arena, use->value);
    for (uint32_t i = 0; i < parts.count; i++)
        vec_push(reader->arena, list, parts.items[i]);
}

static bool read_count(OptionReader *reader, const OptionUse *use, uint32_t *count) {
    size_t digits = strspn(use->value, "0123456789");
    if (digits == 0 || digits > 9 || use->value[digits]) {
        diag_error(reader->diag, 0, "'%s' needs a whole number, not '%s'", use->row->name,
                   use->value);
        return false;
    }
    *count = (uint32_t)strtoul(use->value, NULL, 10);
    return true;
}

// What to make.

static void stop_at(OptionReader *reader, int goal) {
    reader->options.goal = MAX(reader->options.goal, (Goal)goal);
}

static void set_goal(OptionReader *reader, const OptionUse *use) {
    stop_at(reader, use->row->datum);
}

static void set_emit(OptionReader *reader, const OptionUse *use) {
    static const Choice forms[] = {
        {"ir", GOAL_IR}, {"ir-closed", GOAL_CLOSED_IR}, {"mir", GOAL_MIR}, {NULL, 0}};
    int goal;
    if (choose(reader, use, forms, &goal))
        stop_at(reader, goal);
}

static void save_temps(OptionReader *reader, const OptionUse *use) {
    static const Choice places[] = {{"obj", TEMPS_BY_OUTPUT}, {"cwd", TEMPS_HERE}, {NULL, 0}};
    int place = TEMPS_BY_OUTPUT;
    if (!use->value || choose(reader, use, places, &place))
        reader->options.temps = (TempsPlace)place;
}

static void set_query(OptionReader *reader, const OptionUse *use) {
    reader->options.query = (Query)use->row->datum;
    reader->options.queried_file = use->value ? use->value : "libgcc.a";
}

static void set_language(OptionReader *reader, const OptionUse *use) {
    static const Choice languages[] = {
        {"c", INPUT_C},
        {"c-header", INPUT_HEADER},
        {"cpp-output", INPUT_PREPROCESSED_C},
        {"assembler", INPUT_ASSEMBLY},
        {"assembler-with-cpp", INPUT_ASSEMBLY_WITH_CPP},
        {"ir", INPUT_IR},
        {"none", INPUT_BY_SUFFIX},
        {NULL, 0},
    };
    int kind;
    if (strncmp(use->value, "c++", 3) == 0)
        diag_error(reader->diag, 0, "mcc does not compile C++; keep GCC for it");
    else if (choose(reader, use, languages, &kind))
        reader->language = (InputKind)kind;
}

// The language and its meaning.

void option_set_level(OptionReader *reader, const OptionUse *use) {
    static const Choice levels[] = {
        {"0", LEVEL_O0}, {"1", LEVEL_O1}, {"2", LEVEL_O2},    {"3", LEVEL_O3}, {"g", LEVEL_OG},
        {"s", LEVEL_OS}, {"z", LEVEL_OZ}, {"fast", LEVEL_O3}, {NULL, 0},
    };
    const char *text = use->value;
    int level = *text ? LEVEL_O3 : LEVEL_O1;
    bool is_above_three = *text > '3' && *text <= '9' && !text[1];
    if (!*text || is_above_three || choose(reader, use, levels, &level))
        reader->options.code.level = (OptLevel)level;
    reader->fast_level = strcmp(text, "fast") == 0;
}

static void set_standard(OptionReader *reader, const OptionUse *use) {
    static const Choice years[] = {
        {"89", STD_C90},   {"90", STD_C90},   {"1990", STD_C90}, {"199409", STD_C94},
        {"99", STD_C99},   {"9x", STD_C99},   {"1999", STD_C99}, {"11", STD_C11},
        {"1x", STD_C11},   {"2011", STD_C11}, {"17", STD_C17},   {"18", STD_C17},
        {"2017", STD_C17}, {"2018", STD_C17}, {"2x", STD_C23},   {"23", STD_C23},
        {"2024", STD_C23},
    };
    static const char *const families[] = {"gnu", "c", "iso9899:"};
    const char *text = use->value ? use->value : "c90";
    for (size_t family = 0; family < COUNT_OF(families); family++) {
        size_t length = strlen(families[family]);
        for (size_t i = 0; i < COUNT_OF(years); i++) {
            if (strncmp(text, families[family], length) == 0 &&
                strcmp(text + length, years[i].name) == 0) {
                reader->options.language.standard = (Standard)years[i].value;
                reader->options.language.gnu = family == 0;
                return;
            }
        }
    }
    if (strstr(text, "++")) {
        diag_error(reader->diag, 0, "'-std=%s' is C++, which mcc does not compile; keep GCC for it",
                   text);
        return;
    }
    diag_error(reader->diag, 0,
               "'-std=%s' is unknown; use c90, c99, c11, c17 or c23, or the same with gnu for c",
               text);
}

static void set_unsafe_math(OptionReader *reader, bool on) {
    CodeOptions *code = &reader->options.code;
    code->associative_math = code->reciprocal_math = code->no_signed_zeros = on;
}

void option_set_fast_math(OptionReader *reader, bool on) {
    set_unsafe_math(reader, on);
    reader->options.code.finite_math = on;
    reader->options.code.math_errno = !on;
}

static void fast_math(OptionReader *reader, const OptionUse *use) {
    option_set_fast_math(reader, !use->negated);
}

static void unsafe_math(OptionReader *reader, const OptionUse *use) {
    set_unsafe_math(reader, !use->negated);
}

// As in GCC, `on` contracts nothing: it would have to stop at the end of an expression.
static void set_contraction(OptionReader *reader, const OptionUse *use) {
    static const Choice modes[] = {{"fast", true}, {"on", false}, {"off", false}, {NULL, 0}};
    int contract;
    if (choose(reader, use, modes, &contract))
        reader->options.code.fp_contract = contract;
    reader->contraction_given = true;
}

static void set_subnormals(OptionReader *reader, const OptionUse *use) {
    static const Choice modes[] = {{"ieee", true}, {"preserve-sign", false}, {NULL, 0}};
    int ieee;
    if (choose(reader, use, modes, &ieee))
        reader->options.code.ieee_subnormals = ieee;
}

static void set_explain(OptionReader *reader, const OptionUse *use) {
    static const Choice forms[] = {{"text", EXPLAIN_TEXT}, {"json", EXPLAIN_JSON}, {NULL, 0}};
    int form = EXPLAIN_TEXT;
    if (use->row->form == FORM_ALONE || choose(reader, use, forms, &form))
        reader->options.code.explain = (ExplainForm)form;
}

static void set_inline_style(OptionReader *reader, const OptionUse *use) {
    reader->options.language.gnu89_inline = !use->negated;
    reader->inline_style_given = true;
}

static void set_protection(OptionReader *reader, const OptionUse *use) {
    reader->options.code.stack_protection =
        use->negated ? PROTECT_NONE : (StackProtection)use->row->datum;
}

static void set_freestanding(OptionReader *reader, const OptionUse *use) {
    bool freestanding = use->row->datum != use->negated;
    reader->options.language.freestanding = freestanding;
    reader->options.code.builtins = !freestanding;
}

// Debug information.

// With no digit, the level is 2, unless it is 3 already.
static void set_debug_level(OptionReader *reader, const OptionUse *use) {
    DebugOptions *debug = &reader->options.code.debug;
    const char *digit = use->word + strlen(strncmp(use->word, "-ggdb", 5) == 0 ? "-ggdb" : "-g");
    if (!*digit)
        debug->level = MAX(debug->level, DEBUG_VARIABLES);
    else if (*digit >= '0' && *digit <= '3' && !digit[1])
        debug->level = (DebugLevel)(*digit - '0');
    else
        diag_error(reader->diag, 0, "'%s' is no level of debug information; use 0 to 3", use->word);
}

// Makefiles still ask for versions 2 and 3, which no tool that knows these cores needs.
static void set_dwarf_version(OptionReader *reader, const OptionUse *use) {
    static const Choice versions[] = {{"2", 4}, {"3", 4}, {"4", 4}, {"5", 5}, {NULL, 0}};
    DebugOptions *debug = &reader->options.code.debug;
    int version = 0;
    if (use->row->form == FORM_JOINED && choose(reader, use, versions, &version))
        debug->dwarf_version = (unsigned)version;
    debug->level = MAX(debug->level, DEBUG_VARIABLES);
}

static void set_debugger_port(OptionReader *reader, const OptionUse *use) {
    const char *text = use->row->form == FORM_JOINED ? use->value : "1234";
    unsigned long port = strtoul(text, NULL, 10);
    if (reader->options.command != COMMAND_RUN)
        diag_error(reader->diag, 0, "'--gdb' is for 'mcc run'; for debug information, give '-g'");
    else if (text[strspn(text, "0123456789")] || port < 1 || port > UINT16_MAX)
        diag_error(reader->diag, 0, "'--gdb' takes a port from 1 to 65535, not '%s'", text);
    else
        reader->options.debugger_port = (unsigned)port;
}

// The preprocessor.

static void add_macro(OptionReader *reader, const OptionUse *use) {
    vec_push(reader->arena, &reader->options.language.macros,
             (MacroOption){use->value, use->row->datum});
}

enum { MAP_MACROS = 1, MAP_DEBUG = 2 };

static void add_prefix_map(OptionReader *reader, const OptionUse *use) {
    const char *equals = strrchr(use->value, '=');
    if (!equals) {
        diag_error(reader->diag, 0, "'%s' needs OLD=NEW, not '%s'", use->row->name, use->value);
        return;
    }
    const char *from = arena_text(reader->arena, use->value, (size_t)(equals - use->value));
    PrefixMap map = {from, equals + 1};
    if (use->row->datum & MAP_MACROS)
        vec_push(reader->arena, &reader->options.language.prefix_maps, map);
    if (use->row->datum & MAP_DEBUG)
        vec_push(reader->arena, &reader->options.code.debug.prefix_maps, map);
}

enum { DEPEND_ONLY = 1, DEPEND_NO_SYSTEM = 2 };

static void want_dependencies(OptionReader *reader, const OptionUse *use) {
    DependOptions *depend = &reader->options.depend;
    depend->wanted = true;
    depend->skip_system = use->row->datum & DEPEND_NO_SYSTEM;
    if (use->row->datum & DEPEND_ONLY) {
        depend->instead_of_output = true;
        stop_at(reader, GOAL_PREPROCESS);
    }
}

static void add_quoted_target(OptionReader *reader, const OptionUse *use) {
    vec_push(reader->arena, &reader->options.depend.targets,
             depend_quote(reader->arena, use->value));
}

// Diagnostics.

static void warning_flag(OptionReader *reader, const OptionUse *use) {
    if (!diag_option(reader->diag, use->word))
        diag_error(reader->diag, 0, "unrecognized command-line option '%s'", use->word);
}

static void set_colour(OptionReader *reader, const OptionUse *use) {
    static const Choice modes[] = {{"always", true}, {"never", false}, {"auto", -1}, {NULL, 0}};
    int colour = !use->negated;
    if ((!use->value || choose(reader, use, modes, &colour)) && colour >= 0)
        reader->diag->colour = colour;
}

static void set_caret(OptionReader *reader, const OptionUse *use) {
    reader->diag->hide_source = use->negated;
}

static void set_function_alignment(OptionReader *reader, const OptionUse *use) {
    uint32_t *bytes = &reader->options.code.function_align;
    if (read_count(reader, use, bytes) && ((*bytes & (*bytes - 1)) || *bytes > 65536))
        diag_error(reader->diag, 0, "'%s' needs a power of two up to 65536, not '%s'",
                   use->row->name, use->value);
}

static void set_error_limit(OptionReader *reader, const OptionUse *use) {
    read_count(reader, use, &reader->diag->error_limit);
}

// Linking.

static void add_linker_word(OptionReader *reader, const char *word) {
    bool places_section = strchr(word, '=') || !strcmp(word, "-Ttext") || !strcmp(word, "-Tdata") ||
                          !strcmp(word, "-Tbss");
    if ((strncmp(word, "-T", 2) == 0 && !places_section) || strncmp(word, "--script", 8) == 0)
        reader->options.link.has_script = true;
    vec_push(reader->arena, &reader->options.inputs, (Input){word, INPUT_LINKER_FLAG});
}

static void linker_list(OptionReader *reader, const OptionUse *use) {
    TextVec words = option_split_at_commas(reader->arena, use->value);
    for (uint32_t i = 0; i < words.count; i++)
        add_linker_word(reader, words.items[i]);
}

static void linker_word(OptionReader *reader, const OptionUse *use) {
    add_linker_word(reader, use->value);
}

static void linker_as_written(OptionReader *reader, const OptionUse *use) {
    add_linker_word(reader, use->word);
}

// For the flags that the linker spells as GCC does.
static void linker_flag(OptionReader *reader, const OptionUse *use) {
    add_linker_word(reader, use->row->name);
    if (use->value)
        add_linker_word(reader, use->value);
}

static void add_script(OptionReader *reader, const OptionUse *use) {
    vec_push(reader->arena, &reader->options.link.scripts, use->value);
    reader->options.link.has_script = true;
}

static void no_standard_libraries(OptionReader *reader, const OptionUse *use) {
    LinkOptions *link = &reader->options.link;
    link->no_start_files = link->no_default_libraries = true;
    link->relocatable |= use->row->datum != 0;
}

static void add_specs(OptionReader *reader, const OptionUse *use) {
    static const Choice known[] = {
        {"nano.specs", 0}, {"nosys.specs", 1}, {"rdimon.specs", 2}, {NULL, 0}};
    LinkOptions *link = &reader->options.link;
    bool *flags[] = {&link->nano, &link->nosys, &link->rdimon};
    int index;
    if (choose(reader, use, known, &index))
        *flags[index] = true;
}

// Running, and work on passes.

static void set_timeout(OptionReader *reader, const OptionUse *use) {
    char *end;
    double seconds = strtod(use->value, &end);
    if (reader->options.command == COMMAND_BUILD)
        diag_error(reader->diag, 0, "'--timeout' is only for 'mcc run', 'test' and 'profile'");
    else if (*end || !(seconds > 0 && seconds <= 1e9))
        diag_error(reader->diag, 0, "'--timeout' needs a positive number of seconds, not '%s'",
                   use->value);
    else
        reader->options.timeout_seconds = seconds;
}

static void set_only_passes(OptionReader *reader, const OptionUse *use) {
    reader->options.passes.has_only = true;
    reader->options.passes.only = option_split_at_commas(reader->arena, use->value);
}

static void set_pass_limit(OptionReader *reader, const OptionUse *use) {
    reader->options.passes.has_limit = read_count(reader, use, &reader->options.passes.limit);
}

#define AT(field) .offset = offsetof(OptionReader, options.field)
#define SET(field) .action = ACTION_SET, AT(field)
#define CLEAR(field) .action = ACTION_CLEAR, AT(field)
#define TEXT(field) .action = ACTION_TEXT, AT(field)
#define LIST(field) .action = ACTION_LIST, AT(field)
#define CALL(function) .action = ACTION_CALL, .handler = (function)
#define CALL_WITH(function, value) CALL(function), .datum = (value)
#define COMMA_LIST(field) CALL(add_comma_list), AT(field)
#define ONLY(name) .command = COMMAND_##name
#define IGNORE .action = ACTION_IGNORE
#define REFUSE .action = ACTION_REFUSE
#define HELP(synopsis, text) .usage = (synopsis), .help = (text)

const OptionRow option_table[] = {
#define OPTION(spelling, how, ...) {.name = (spelling), .form = FORM_##how, __VA_ARGS__},
#include "cc/driver/options.def"
#undef OPTION
    {.name = NULL},
};
