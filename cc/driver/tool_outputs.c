#include "cc/driver/tool_outputs.h"

#include <string.h>

#include "cc/driver/depend.h"
#include "cc/driver/files.h"

bool tool_outputs_begin(ToolOutputs *outputs, Driver *driver, const char *path) {
    *outputs = (ToolOutputs){.driver = driver};
    if (!output_begin(&outputs->main, driver->arena, driver->diag, path))
        return false;
    outputs->argument = path_as_argument(driver->arena, outputs->main.draft);
    return true;
}

const char *tool_outputs_divert(ToolOutputs *outputs, Byproduct byproduct) {
    Driver *driver = outputs->driver;
    byproduct.draft = temporary_path_for_tool(driver->arena, driver->diag, "byproduct");
    if (byproduct.draft)
        vec_push(driver->arena, &outputs->byproducts, byproduct);
    return byproduct.draft;
}

bool tool_outputs_replace_a_file(const ToolOutputs *outputs) {
    const TextVec *reports = &outputs->driver->inputs.reports;
    bool exists = file_exists(outputs->main.path);
    for (uint32_t i = 0; i < outputs->byproducts.count; i++)
        exists |= file_exists(outputs->byproducts.items[i].path);
    for (uint32_t i = 0; i < reports->count; i++)
        exists |= file_exists(reports->items[i]);
    return exists;
}

static void replace_all(Buffer *text, const char *old, const char *new) {
    Buffer result = {0};
    const char *rest = buffer_string(text), *end = rest + text->size;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        buffer_append(&result, rest, (size_t)(found - rest));
        buffer_text(&result, new);
    }
    buffer_append(&result, rest, (size_t)(end - rest));
    buffer_free(text);
    *text = result;
}

// The assembler quotes the name for make, and the linker does not.
static void rename_main_output(const ToolOutputs *outputs, Buffer *text) {
    Arena *arena = outputs->driver->arena;
    const char *draft = outputs->argument, *path = outputs->main.path;
    replace_all(text, draft, path);
    replace_all(text, depend_quote(arena, draft), depend_quote(arena, path));
}

static bool deliver(const ToolOutputs *outputs, const Byproduct *byproduct, bool succeeded) {
    Driver *driver = outputs->driver;
    if (!file_exists(byproduct->draft) || (!succeeded && !byproduct->whole_mark))
        return true;
    Buffer contents = {0};
    bool ok = temporary_read_whole(driver->diag, byproduct->draft, &contents);
    if (ok && (succeeded || strstr(buffer_string(&contents), byproduct->whole_mark))) {
        if (byproduct->is_text)
            rename_main_output(outputs, &contents);
        ok = file_write(driver->arena, driver->diag, byproduct->path, &contents);
    }
    buffer_free(&contents);
    return ok;
}

bool tool_outputs_end(ToolOutputs *outputs, bool succeeded) {
    Driver *driver = outputs->driver;
    bool ok = overwrite_is_safe(&driver->inputs, driver->diag, outputs->main.path);
    for (uint32_t i = 0; i < outputs->byproducts.count; i++)
        ok &= overwrite_is_safe(&driver->inputs, driver->diag, outputs->byproducts.items[i].path);
    for (uint32_t i = 0; ok && i < outputs->byproducts.count; i++)
        ok = deliver(outputs, &outputs->byproducts.items[i], succeeded);
    // A tool that was only asked a question, such as its version, has written nothing.
    if (ok && succeeded && file_is_empty(outputs->main.draft)) {
        output_end(&outputs->main, driver->diag, false);
        return true;
    }
    return output_end(&outputs->main, driver->diag, ok && succeeded);
}

const char *tool_flag_value(const TextVec *words, uint32_t *index, const char *name) {
    const char *word = words->items[*index];
    size_t dashes = strspn(word, "-"), length = strlen(name);
    if (dashes < 1 || dashes > 2 || strncmp(word + dashes, name, length) != 0)
        return NULL;
    const char *rest = word + dashes + length;
    if (*rest == '=')
        return rest + 1;
    return !*rest && *index + 1 < words->count ? words->items[++*index] : NULL;
}
