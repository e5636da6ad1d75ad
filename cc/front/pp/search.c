// Finds headers, in GCC's order. Each path is tried on the file system at most once.
#include <errno.h>
#include <string.h>

#include "cc/front/lex/characters.h"
#include "cc/front/pp/state.h"

static bool same_folder(const char *a, const char *b) {
    return strcmp(a + (strncmp(a, "./", 2) ? 0 : 2), b + (strncmp(b, "./", 2) ? 0 : 2)) == 0;
}

static const char *as_prefix(Preprocessor *pp, const char *folder) {
    size_t length = strlen(folder);
    if (length == 0 || folder[length - 1] == '/')
        return folder;
    return arena_printf(pp->arena, "%s/", folder);
}

// A folder is searched once, since #include_next would find the same file again.
static void add_folders(Preprocessor *pp, const TextVec *paths, bool is_system) {
    const TextVec *system = &pp->options->system_paths;
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = as_prefix(pp, paths->items[i]);
        bool is_new = true;
        for (uint32_t j = pp->first_angled_folder; j < pp->folders.count; j++)
            is_new &= !same_folder(pp->folders.items[j].path, path);
        for (uint32_t j = 0; j < system->count && !is_system; j++)
            is_new &= !same_folder(as_prefix(pp, system->items[j]), path);
        if (is_new)
            vec_push(pp->arena, &pp->folders, (SearchFolder){path, is_system});
    }
}

void search_init(Preprocessor *pp) {
    add_folders(pp, &pp->options->quote_paths, false);
    pp->first_angled_folder = pp->folders.count;
    add_folders(pp, &pp->options->include_paths, false);
    add_folders(pp, &pp->options->system_paths, true);
}

Header *search_load(Preprocessor *pp, const char *path) {
    const Name *key = name_of(pp->ctx->names, path);
    MapValue *slot = map_slot(pp->arena, &pp->headers, key->id);
    if (!slot->pointer) {
        Header *header = slot->pointer = NEW(pp->arena, Header);
        header->path = key->text;
        header->error = pp->source_bytes > MAX_SOURCE_BYTES
                            ? EFBIG
                            : text_read(pp->arena, path, &header->bytes);
        pp->source_bytes += header->bytes.size;
        limit_allows(pp->diag, pp->last_loc, LIMIT_SOURCE_BYTES, pp->source_bytes);
    }
    return slot->pointer;
}

// The places to try for one header name, one after another.
typedef struct {
    Preprocessor *pp;
    const char *name;
    size_t length;
    bool tries_includer, is_absolute;
    uint32_t folder;
    Buffer path;
    size_t folder_length; // within `path`
    Found found;
} Search;

static Search start_search(Preprocessor *pp, const Name *name, bool is_next) {
    const Found *current = &vec_last(&pp->files).found;
    bool is_angled = name->text[0] == '<';
    Search search = {pp, name->text + 1, name->length - 2, .is_absolute = name->text[1] == '/'};
    if (is_next && pp->files.count > 1) {
        search.folder = current->next_folder;
    } else {
        search.folder = is_angled ? pp->first_angled_folder : 0;
        search.tries_includer = !is_angled;
    }
    if (search.is_absolute) {
        search.tries_includer = true;
        search.folder = pp->folders.count;
    }
    return search;
}

static bool next_path(Search *search) {
    const Preprocessor *pp = search->pp;
    const Found *current = &vec_last(&pp->files).found;
    buffer_truncate(&search->path, 0);
    search->found = (Found){.is_system = current->is_system};
    if (search->tries_includer) {
        const char *includer = current->header->path, *slash = strrchr(includer, '/');
        if (slash && !search->is_absolute)
            buffer_append(&search->path, includer, (size_t)(slash + 1 - includer));
        search->tries_includer = false;
    } else if (search->folder < pp->folders.count) {
        SearchFolder folder = pp->folders.items[search->folder++];
        buffer_text(&search->path, folder.path);
        search->found.next_folder = search->folder;
        search->found.is_system |= folder.is_system;
    } else {
        return false;
    }
    search->folder_length = search->path.size;
    buffer_append(&search->path, search->name, search->length);
    return true;
}

// A file that is there but can't be read ends the search, and its header holds the error.
Found search_header(Preprocessor *pp, const Name *name, bool is_next) {
    Search search = start_search(pp, name, is_next);
    while (!search.found.header && next_path(&search)) {
        Header *header = search_load(pp, search.path.data);
        if (header->error != ENOENT && header->error != ENOTDIR && header->error != EISDIR)
            search.found.header = header;
    }
    buffer_free(&search.path);
    return search.found;
}

static bool same_but_for_case(const char *entry, const char *part, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (lower_case(entry[i]) != lower_case(part[i]))
            return false;
    return entry[length] == '\0';
}

// The entry of `folder` that Windows would take `part` to mean, or NULL.
static const char *loose_entry(Preprocessor *pp, const char *folder, const char *part,
                               size_t length) {
    TextVec entries = {0};
    if (strspn(part, ".") >= length || !pp->options->files.list_folder)
        return arena_text(pp->arena, part, length);
    pp->options->files.list_folder(pp->arena, *folder ? folder : ".", &entries);
    const char *best = NULL;
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (!same_but_for_case(entry, part, length))
            continue;
        if (strncmp(entry, part, length) == 0)
            return entry;
        if (!best || strcmp(entry, best) < 0)
            best = entry;
    }
    return best;
}

// Respells the search's path as it is on disk. False if no file is there under any spelling.
static bool respell(Search *search) {
    Buffer *path = &search->path;
    buffer_truncate(path, search->folder_length);
    if (search->is_absolute)
        buffer_char(path, '/');
    for (const char *part = search->name, *end = part + search->length; part < end;) {
        size_t length = MIN(strcspn(part, "/\\"), (size_t)(end - part));
        const char *entry = loose_entry(search->pp, buffer_string(path), part, length);
        if (!entry)
            return false;
        buffer_text(path, entry);
        part += length + 1;
        if (part < end && length)
            buffer_char(path, '/');
    }
    return search_load(search->pp, buffer_string(path))->error == 0;
}

void search_report_unreadable(Preprocessor *pp, const Header *header, SourceLoc loc) {
    if (header->error != EFBIG) {
        diag_fatal(pp->diag, loc, "%s: %s", header->path, strerror(header->error));
        return;
    }
    limit_report(pp->diag, loc, LIMIT_FILE_BYTES);
    diag_note(pp->diag, 0, "the file is '%s'", header->path);
}

void search_report(Preprocessor *pp, Token name) {
    Search search = start_search(pp, name.name, false);
    int length = (int)search.length;
    diag_fatal(pp->diag, name.loc, "%.*s: No such file or directory", length, search.name);
    search.tries_includer = true;
    while (next_path(&search)) {
        if (!respell(&search))
            continue;
        const char *spelling = search.path.data + search.folder_length;
        const char *reason = "letter case matters here";
        if (memchr(search.name, '\\', search.length))
            reason = "folders are separated by '/', and letter case matters here";
        bool is_exact = strncmp(spelling, search.name, search.length) == 0;
        if (is_exact && (name.name->text[0] != '<' || search.found.next_folder))
            continue; // passed over by #include_next
        diag_note(pp->diag, name.loc, "there is a file '%s'; %s, so write \"%s\"", search.path.data,
                  is_exact ? "<...> does not look beside the including file" : reason, spelling);
        break;
    }
    buffer_free(&search.path);
}
