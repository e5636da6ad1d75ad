// Reads the command line in three steps: response files are expanded, each word is matched with
// a row of the table, and then the rows are applied in order.
#include "cc/driver/options.h"

#include <stdlib.h>
#include <string.h>

#include "cc/driver/files.h"
#include "cc/driver/option_table.h"
#include "cc/driver/response.h"

typedef VEC(OptionUse) OptionUses;

static const char *const command_names[] = {
    [COMMAND_RUN] = "run", [COMMAND_TEST] = "test", [COMMAND_PROFILE] = "profile"};

// Whether `word` is a use of `row`. A value in the next word is left NULL.
static bool match_row(const OptionRow *row, const char *word, OptionUse *use) {
    *use = (OptionUse){.row = row, .word = word};
    if (row->name[1] != word[1])
        return false;
    if (row->form == FORM_NEGATABLE && strncmp(word + 2, "no-", 3) == 0) {
        use->negated = true;
        return strcmp(word + 5, row->name + 2) == 0;
    }
    size_t length = strlen(row->name);
    if (strncmp(word, row->name, length) != 0)
        return false;
    const char *rest = word + length;
    if (row->form == FORM_JOINED || (row->form == FORM_EITHER && *rest))
        use->value = rest;
    else if (row->form == FORM_LONG && *rest == '=')
        use->value = rest + 1;
    return use->value || !*rest;
}

static bool match_flag(const char *word, OptionUse *best) {
    *best = (OptionUse){0};
    if (strncmp(word, "--print-", strlen("--print-")) == 0)
        word++;
    for (const OptionRow *row = option_table; row->name; row++) {
        OptionUse use;
        if (match_row(row, word, &use) &&
            (!best->row || strlen(row->name) > strlen(best->row->name)))
            *best = use;
    }
    return best->row != NULL;
}

static void report_unknown(OptionReader *reader, const char *word) {
    const char *value = word + strcspn(word, "=");
    Suggestion suggestion = {.typed = arena_text(reader->arena, word, (size_t)(value - word))};
    for (const OptionRow *row = option_table; row->name; row++) {
        if (row->action == ACTION_REFUSE || strlen(row->name) <= 2)
            continue;
        suggestion_offer(&suggestion,
                         arena_text(reader->arena, row->name, strcspn(row->name, "=")));
        if (row->form == FORM_NEGATABLE)
            suggestion_offer(&suggestion,
                             arena_printf(reader->arena, "%.2sno-%s", row->name, row->name + 2));
    }
    if (suggestion.best && strcmp(suggestion.best, suggestion.typed) != 0)
        diag_error(reader->diag, 0, "unrecognized command-line option '%s'; did you mean '%s%s'?",
                   word, suggestion.best, value);
    else
        diag_error(reader->diag, 0, "unrecognized command-line option '%s'", word);
}

static OptionUses match_words(OptionReader *reader, const TextVec *words) {
    OptionUses uses = {0};
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        OptionUse use = {.word = word};
        if (word[0] == '-' && word[1] && !match_flag(word, &use)) {
            report_unknown(reader, word);
            continue;
        }
        if (use.row && use.row->command && use.row->command != reader->options.command) {
            diag_error(reader->diag, 0, "'%s' is not supported except by 'mcc %s'", use.row->name,
                       command_names[use.row->command]);
            continue;
        }
        if (use.row && !use.value && (use.row->form == FORM_EITHER || use.row->form == FORM_LONG)) {
            if (++i == words->count) {
                diag_error(reader->diag, 0, "'%s' needs a value after it", word);
                break;
            }
            use.value = words->items[i];
        }
        vec_push(reader->arena, &uses, use);
    }
    return uses;
}

// The preprocessor is no separate program, so its flags are ordinary ones. Only -MD and -MMD
// differ, in taking a file.
static TextVec unwrap_preprocessor_flags(Arena *arena, const TextVec *words) {
    TextVec plain = {0};
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (strcmp(word, "-Xpreprocessor") == 0 && i + 1 < words->count)
            continue;
        if (strncmp(word, "-Wp,", 4) != 0) {
            vec_push(arena, &plain, word);
            continue;
        }
        TextVec parts = option_split_at_commas(arena, word + 4);
        for (uint32_t k = 0; k < parts.count; k++) {
            const char *part = parts.items[k];
            vec_push(arena, &plain, part);
            if (k + 1 < parts.count && (strcmp(part, "-MD") == 0 || strcmp(part, "-MMD") == 0))
                vec_push(arena, &plain, "-MF");
        }
    }
    return plain;
}

static InputKind kind_by_suffix(OptionReader *reader, const char *path) {
    static const Input kinds[] = {
        {".c", INPUT_C},
        {".h", INPUT_HEADER},
        {".i", INPUT_PREPROCESSED_C},
        {".ir", INPUT_IR},
        {".s", INPUT_ASSEMBLY},
        {".S", INPUT_ASSEMBLY_WITH_CPP},
        {".sx", INPUT_ASSEMBLY_WITH_CPP},
    };
    static const char *const cpp_suffixes[] = {".cc", ".cp", ".cpp", ".CPP", ".cxx", ".c++",
                                               ".C",  ".ii", ".hh",  ".hpp", ".hxx"};
    if (strcmp(path, "-") == 0)
        return INPUT_C;
    const char *suffix = path_suffix(path);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(suffix, kinds[i].text) == 0)
            return kinds[i].kind;
    for (size_t i = 0; i < COUNT_OF(cpp_suffixes); i++)
        if (strcmp(suffix, cpp_suffixes[i]) == 0)
            diag_error(reader->diag, 0, "'%s' is C++, which mcc does not compile; keep GCC for it",
                       path);
    return INPUT_LINKER_FILE;
}

static void add_file(OptionReader *reader, const char *path) {
    InputKind kind = reader->language;
    if (kind == INPUT_BY_SUFFIX)
        kind = kind_by_suffix(reader, path);
    vec_push(reader->arena, &reader->options.inputs, (Input){path, kind});
}

static void apply(OptionReader *reader, const OptionUse *use) {
    void *field = (char *)reader + use->row->offset;
    switch (use->row->action) {
    case ACTION_SET: *(bool *)field = !use->negated; break;
    case ACTION_CLEAR: *(bool *)field = use->negated; break;
    case ACTION_TEXT: *(const char **)field = use->value; break;
    case ACTION_LIST: vec_push(reader->arena, (TextVec *)field, use->value); break;
    case ACTION_CALL: use->row->handler(reader, use); break;
    case ACTION_IGNORE: break;
    case ACTION_REFUSE:
        if (!use->negated)
            diag_error(reader->diag, 0, "'%s' is not supported", use->word);
        break;
    }
}

static bool is_level(const OptionUse *use) {
    return use->row && use->row->handler == option_set_level;
}

static void apply_all(OptionReader *reader, const OptionUses *uses) {
    for (uint32_t i = 0; i < uses->count; i++)
        if (uses->items[i].row && strncmp(uses->items[i].row->name, "--explain", 9) == 0)
            reader->options.code.level = LEVEL_O2;
    for (uint32_t i = 0; i < uses->count; i++)
        if (is_level(&uses->items[i]))
            apply(reader, &uses->items[i]);
    OptLevel level = reader->options.code.level;
    reader->options.code.strict_aliasing =
        level != LEVEL_O0 && level != LEVEL_OG && level != LEVEL_O1;
    option_set_fast_math(reader, reader->fast_level);

    for (uint32_t i = 0; i < uses->count; i++) {
        const OptionUse *use = &uses->items[i];
        if (!use->row)
            add_file(reader, use->word);
        else if (!is_level(use))
            apply(reader, use);
    }
    if (reader->options.code.explain == EXPLAIN_TEXT &&
        (level == LEVEL_O0 || level == LEVEL_OG || level == LEVEL_O1))
        diag_note(reader->diag, 0, "no loop is vectorised at this level; -O2 or -Os would help");
}

static void set_defaults(Options *options) {
    const char *verify = getenv("MCC_VERIFY");
    options->code.verify = verify && strcmp(verify, "1") == 0;
    options->code.level = options->command == COMMAND_BUILD ? LEVEL_O0 : LEVEL_O2;
    options->code.vectorise = options->code.builtins = true;
    options->machine.float_abi = options->as_gcc ? "soft" : NULL;
    options->language.standard = STD_C17;
    options->code.debug.level = options->command == COMMAND_BUILD ? DEBUG_NONE : DEBUG_VARIABLES;
    options->code.debug.dwarf_version = 5;
    options->code.debug.producer = "mcc " MCC_VERSION;
    options->language.gnu = true;
    options->language.version = MCC_VERSION;
    options->language.files = (FileSystem){file_identify, file_list_folder};
}

// Settles what depends on more than one flag.
static void settle(OptionReader *reader) {
    Options *options = &reader->options;
    CodeOptions *code = &options->code;
    if (!reader->contraction_given)
        code->fp_contract = options->language.gnu || code->associative_math;
    if (!reader->inline_style_given)
        options->language.gnu89_inline = options->language.standard < STD_C99;
    options->language.fast_math = code->associative_math && code->reciprocal_math &&
                                  code->finite_math && code->no_signed_zeros && !code->math_errno;
    if (options->passes.has_only && options->goal == GOAL_IMAGE && !options->output &&
        options->command == COMMAND_BUILD)
        options->goal = GOAL_IR;

    if (options->command != COMMAND_BUILD && options->goal != GOAL_IMAGE)
        diag_error(reader->diag, 0, "'mcc %s' builds a whole program, so it can't stop early",
                   command_names[options->command]);
    for (uint32_t i = 0; i < options->test.with_files.count; i++) {
        const char *path = options->test.with_files.items[i];
        vec_push(reader->arena, &options->test.with, (Input){path, kind_by_suffix(reader, path)});
    }
    if (options->language.skip_missing_headers && !options->depend.instead_of_output)
        diag_error(reader->diag, 0, "'-MG' needs '-M' or '-MM'");
    if (options->print.keep_comments && options->goal != GOAL_PREPROCESS)
        diag_error(reader->diag, 0, "'-C' needs '-E'");
    if (code->debug.level != DEBUG_NONE)
        code->debug.folder = path_current_folder(reader->arena);
}

static bool is_gcc_name(const char *name) {
    return strncmp(name, "arm-none-eabi-gcc", strlen("arm-none-eabi-gcc")) == 0;
}

bool options_read(Options *options, Arena *arena, Diagnostics *diag, int argc, char **argv) {
    OptionReader reader = {.arena = arena, .diag = diag};
    int next = 1;
    reader.options.as_gcc = argc > 0 && is_gcc_name(path_name(argv[0]));
    for (Command command = COMMAND_RUN; command <= COMMAND_PROFILE; command++) {
        if (argc > 1 && !reader.options.as_gcc && strcmp(argv[1], command_names[command]) == 0) {
            reader.options.command = command;
            next++;
        }
    }
    set_defaults(&reader.options);

    TextVec words = {0};
    bool takes_arguments = reader.options.command != COMMAND_BUILD;
    for (; next < argc && !(takes_arguments && strcmp(argv[next], "--") == 0); next++)
        response_expand(arena, diag, argv[next], &words, &reader.options.response_files);
    for (next++; next < argc; next++)
        vec_push(arena, &reader.options.program_arguments, argv[next]);

    words = unwrap_preprocessor_flags(arena, &words);
    OptionUses uses = match_words(&reader, &words);
    apply_all(&reader, &uses);
    settle(&reader);
    *options = reader.options;
    return diag->error_count == 0;
}

void options_print_help(Buffer *out) {
    enum { COLUMN = 26 };
    buffer_text(out,
                "usage: mcc [FLAGS] FILE...\n"
                "       mcc run [FLAGS] FILE.c...|IMAGE.elf [-- ARGUMENTS]\n"
                "       mcc test [FLAGS] FILE_OR_FOLDER...\n"
                "       mcc profile [FLAGS] FILE.c...|IMAGE.elf [-- ARGUMENTS]\n\n"
                "Compiles C for Armv8.1-M. 'mcc run' also runs the program under QEMU,\n"
                "'mcc test' runs each file as a test, and 'mcc profile' estimates its cycles.\n"
                "A FILE is C, assembly, IR, an object or a library; @FILE holds more flags.\n\n");
    for (const OptionRow *row = option_table; row->name; row++) {
        if (!row->usage)
            continue;
        if (strlen(row->usage) < COLUMN)
            buffer_printf(out, "  %-*s%s\n", COLUMN, row->usage, row->help);
        else
            buffer_printf(out, "  %s\n  %*s%s\n", row->usage, COLUMN, "", row->help);
    }
}
