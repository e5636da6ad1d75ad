// Runs GNU as, on assembly files and on C whose assembly mcc can't encode itself.
#include <string.h>

#include "cc/driver/depend.h"
#include "cc/driver/files.h"
#include "cc/driver/process.h"
#include "cc/driver/tool_outputs.h"

typedef struct {
    Driver *driver;
    Process as;
    ToolOutputs outputs;
    const char *rule; // the file in which `as` names what it has read, or NULL
} Assembly;

static void add(Assembly *a, const char *word) {
    vec_push(a->driver->arena, &a->as.words, word);
}

static void add_target_flags(Assembly *a) {
    static const char *const abi_names[] = {
        [FLOAT_ABI_SOFT] = "soft", [FLOAT_ABI_SOFTFP] = "softfp", [FLOAT_ABI_HARD] = "hard"};
    Driver *driver = a->driver;
    add(a, arena_printf(driver->arena, "-march=%s", driver->machine.arch));
    add(a, arena_printf(driver->arena, "-mfloat-abi=%s", abi_names[driver->machine.float_abi]));
    add(a, "-meabi=5");
}

// The assembler then describes the lines of any text that has no debug information of its own.
static void add_debug_flags(Assembly *a) {
    Arena *arena = a->driver->arena;
    const DebugOptions *debug = &a->driver->options.code.debug;
    if (debug->level == DEBUG_NONE)
        return;
    add(a, arena_printf(arena, "--gdwarf-%u", debug->dwarf_version));
    for (uint32_t i = 0; i < debug->prefix_maps.count; i++) {
        PrefixMap map = debug->prefix_maps.items[i];
        add(a, arena_printf(arena, "--debug-prefix-map=%s=%s", map.from, map.to));
    }
}

// The `=` of a flag such as -alms=FILE, or NULL.
static const char *listing_file(const char *word) {
    if (strncmp(word, "-a", 2) != 0)
        return NULL;
    const char *end = word + 2 + strspn(word + 2, "cdghilmns");
    return *end == '=' ? end : NULL;
}

static const char *divert(Assembly *a, const char *path) {
    return tool_outputs_divert(&a->outputs, (Byproduct){path, .is_text = true});
}

static bool add_own_flags(Assembly *a) {
    const TextVec *flags = &a->driver->options.assembler_flags;
    for (uint32_t i = 0; i < flags->count; i++) {
        const char *word = flags->items[i], *equals = listing_file(word), *path;
        if (equals) {
            const char *draft = divert(a, equals + 1);
            if (!draft)
                return false;
            add(a, arena_printf(a->driver->arena, "%.*s=%s", (int)(equals - word), word, draft));
        } else if ((path = tool_flag_value(flags, &i, "MD"))) {
            a->rule = divert(a, path);
            if (!a->rule)
                return false;
        } else {
            add(a, word);
        }
    }
    return true;
}

static bool ask_for_inputs(Assembly *a) {
    if (!a->rule && !tool_outputs_replace_a_file(&a->outputs))
        return true;
    if (!a->rule)
        a->rule = temporary_path_for_tool(a->driver->arena, a->driver->diag, "inputs.d");
    add(a, "--MD");
    add(a, a->rule);
    return a->rule != NULL;
}

// What .include and .incbin have read.
static bool note_inputs(Assembly *a, const char *source) {
    Driver *driver = a->driver;
    if (!a->rule || !file_exists(a->rule))
        return true;
    Buffer rule = {0};
    bool ok = temporary_read_whole(driver->diag, a->rule, &rule);
    TextVec words = depend_words(driver->arena, buffer_string(&rule));
    for (uint32_t i = 1; i < words.count; i++)
        if (strcmp(words.items[i], source) != 0)
            overwrite_note_input(&driver->inputs, words.items[i]);
    buffer_free(&rule);
    return ok;
}

bool run_assembler(Driver *driver, const char *source, const char *object) {
    Arena *arena = driver->arena;
    const TextVec *folders = &driver->options.language.include_paths;
    const char *program = toolchain_program(&driver->toolchain, driver->diag, TOOL_ASSEMBLER);
    Assembly a = {driver, .as = {.echo = driver->options.verbose}};
    if (!program || !tool_outputs_begin(&a.outputs, driver, object))
        return false;

    add(&a, program);
    add_target_flags(&a);
    add_debug_flags(&a);
    for (uint32_t i = 0; i < folders->count; i++)
        add(&a, arena_printf(arena, "-I%s", folders->items[i]));
    bool ok = add_own_flags(&a) && ask_for_inputs(&a);
    add(&a, "-o");
    add(&a, a.outputs.argument);
    if (strcmp(source, "-") != 0)
        add(&a, path_as_argument(arena, source));
    ok = ok && process_run_tool(arena, driver->diag, &a.as);
    ok &= note_inputs(&a, source);
    return tool_outputs_end(&a.outputs, ok);
}
