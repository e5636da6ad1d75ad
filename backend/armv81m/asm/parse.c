// Parts text into lines, and reads each as labels followed by a directive or an instruction. It
// follows IT and VPT blocks, since a mnemonic can be read only when its predicate is known.
#include "backend/armv81m/asm/parse.h"

#include <string.h>

enum { LARGEST_ALIGN_LOG = 12, LARGEST_SPACE = 1 << 16 };

typedef struct {
    Arena *arena;
    AsmText text;
    Scanner in;
    const char *line;
    unsigned features;
    bool allows_text;
    bool is_odd;           // an odd number of bytes has been laid down
    bool next_is_function; // after .thumb_func
    McInst block;
    unsigned block_length, block_done;
} Parser;

// ---- Lines ----

static size_t quoted_length(const char *text) {
    if (*text == '\'')
        return text[1] == '\0' || text[1] == '\n' ? 1 : text[2] == '\'' ? 3 : 2;
    size_t length = 1;
    while (text[length] && text[length] != '"' && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

static size_t comment_length(const char *text, bool starts_line) {
    if (text[0] == '/' && text[1] == '*') {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    bool is_comment =
        *text == '@' || (text[0] == '/' && text[1] == '/') || (*text == '#' && starts_line);
    return is_comment ? strcspn(text, "\n") : 0;
}

TextVec asm_split_lines(Arena *arena, const char *text) {
    TextVec lines = {0};
    char *start = arena_alloc(arena, strlen(text) + 1), *end = start;
    for (;;) {
        size_t comment = comment_length(text, end == start);
        if (*text == '\0' || *text == '\n' || *text == ';') {
            while (end > start && strchr(" \t\r", end[-1]))
                *--end = '\0';
            if (end > start) {
                vec_push(arena, &lines, start);
                start = ++end;
            }
            if (*text++ == '\0')
                return lines;
        } else if (comment || (end == start && strchr(" \t\r\f\v", *text))) {
            if (end > start)
                *end++ = ' ';
            text += MAX(comment, 1);
        } else {
            size_t length = *text == '"' || *text == '\'' ? quoted_length(text) : 1;
            memcpy(end, text, length);
            end += length;
            text += length;
        }
    }
}

const Name *asm_take_label(Scanner *line) {
    Scanner rest = *line;
    scan_peek(&rest);
    const char *start = rest.at;
    size_t length = asm_word_length(start), digits = strspn(start, "0123456789");
    rest.at += length;
    if (length == 0 || (digits > 0 && digits < length) || !scan_char(&rest, ':'))
        return NULL;
    *line = rest;
    return name_intern(line->names, start, length);
}

static AsmItem *add_item(Parser *p, AsmItemKind kind, const Name *name, uint32_t size) {
    vec_push(p->arena, &p->text.items, (AsmItem){kind, p->line, name, .size = size});
    return &vec_last(&p->text.items);
}

// "." is a label of the line's own.
static void note_value(Parser *p, AsmValue value) {
    if (value.name && strcmp(value.name->text, ".") == 0)
        add_item(p, ASM_ITEM_LABEL, value.name, 0);
}

// ---- Directives ----

static bool read_values(Parser *p, unsigned size) {
    do {
        AsmValue value;
        if (!scan_expression(&p->in, &value) || (value.name && size != 4) ||
            (size < 8 && (value.number >> 8 * size) != 0 && (value.number >> 8 * size) != -1))
            return false;
        note_value(p, value);
        add_item(p, ASM_ITEM_VALUE, NULL, size)->value = value;
        p->is_odd ^= size & 1;
    } while (scan_char(&p->in, ','));
    return true;
}

static bool read_raw_instructions(Parser *p, unsigned size) {
    do {
        int64_t bits;
        if (!scan_number(&p->in, &bits) || bits < 0 || bits > UINT32_MAX || p->is_odd ||
            (size == 2 && bits > UINT16_MAX))
            return false;
        add_item(p, ASM_ITEM_RAW_INST, NULL,
                 size                ? size
                 : bits > UINT16_MAX ? 4
                                     : 2)
            ->value.number = bits;
    } while (scan_char(&p->in, ','));
    return true;
}

static bool read_string(Parser *p, unsigned terminator) {
    static const char letters[] = "nrt\\\"", meanings[] = "\n\r\t\\\"";
    if (!scan_char(&p->in, '"'))
        return false;
    uint8_t *bytes = arena_alloc(p->arena, strlen(p->in.at) + 1);
    uint32_t size = 0;
    for (const char **at = &p->in.at; **at != '"'; ++*at) {
        const char *escape = **at == '\\' && (*at)[1] ? strchr(letters, (*at)[1]) : NULL;
        if (**at == '\0' || (**at == '\\' && !escape))
            return false;
        *at += escape != NULL;
        bytes[size++] = (uint8_t)(escape ? meanings[escape - letters] : **at);
    }
    p->in.at++;
    add_item(p, ASM_ITEM_BYTES, NULL, size + terminator)->bytes = bytes;
    p->is_odd ^= (size + terminator) & 1;
    return true;
}

static bool read_space(Parser *p, unsigned unused) {
    int64_t size;
    (void)unused;
    if (!scan_number(&p->in, &size) || size < 0 || size > LARGEST_SPACE)
        return false;
    add_item(p, ASM_ITEM_BYTES, NULL, (uint32_t)size);
    p->is_odd ^= size & 1;
    return true;
}

typedef enum { ALIGN_LOG, ALIGN_LOG_OR_WORD, ALIGN_BYTES } AlignForm;

static bool read_alignment(Parser *p, unsigned form) {
    int64_t number = 0;
    if (scan_peek(&p->in) && !scan_number(&p->in, &number))
        return false;
    if (form == ALIGN_BYTES)
        number = is_power_of_two((uint64_t)number) ? (int64_t)trailing_zeros((uint64_t)number) : -1;
    else if (form == ALIGN_LOG_OR_WORD && number == 0)
        number = 2;
    if (number < 0 || number > LARGEST_ALIGN_LOG)
        return false;
    add_item(p, ASM_ITEM_ALIGN, NULL, 1U << number);
    p->is_odd &= number == 0;
    return true;
}

// ASM_ITEM_INST stands for `.extern`, which asks nothing.
static bool read_names(Parser *p, unsigned kind) {
    do {
        const Name *name;
        if (!scan_name(&p->in, &name))
            return false;
        if (kind != ASM_ITEM_INST)
            add_item(p, (AsmItemKind)kind, name, 0);
    } while (scan_char(&p->in, ','));
    return true;
}

static bool read_symbol_property(Parser *p, unsigned kind) {
    const Name *name, *start;
    if (!scan_name(&p->in, &name) || !scan_char(&p->in, ','))
        return false;
    add_item(p, (AsmItemKind)kind, name, 0);
    if (kind == ASM_ITEM_FUNCTION)
        return scan_char(&p->in, '%') && scan_keyword(&p->in, "function");
    return scan_keyword(&p->in, ".") && scan_char(&p->in, '-') && scan_name(&p->in, &start) &&
           start == name;
}

typedef enum { SET_NOTHING, SET_SYNTAX, SET_TEXT, SET_FUNCTION } Setting;

static bool read_setting(Parser *p, unsigned setting) {
    p->next_is_function |= setting == SET_FUNCTION;
    return setting == SET_SYNTAX ? scan_keyword(&p->in, "unified")
                                 : setting != SET_TEXT || p->allows_text;
}

// Layout finds its own places for literals, so it has no use for `.ltorg`.
static const struct {
    char name[12];
    bool (*read)(Parser *p, unsigned argument);
    unsigned argument;
} directives[] = {
    {".syntax", read_setting, SET_SYNTAX},
    {".thumb", read_setting, SET_NOTHING},
    {".ltorg", read_setting, SET_NOTHING},
    {".pool", read_setting, SET_NOTHING},
    {".text", read_setting, SET_TEXT},
    {".thumb_func", read_setting, SET_FUNCTION},
    {".align", read_alignment, ALIGN_LOG_OR_WORD},
    {".p2align", read_alignment, ALIGN_LOG},
    {".balign", read_alignment, ALIGN_BYTES},
    {".extern", read_names, ASM_ITEM_INST},
    {".global", read_names, ASM_ITEM_GLOBAL},
    {".globl", read_names, ASM_ITEM_GLOBAL},
    {".weak", read_names, ASM_ITEM_WEAK},
    {".type", read_symbol_property, ASM_ITEM_FUNCTION},
    {".size", read_symbol_property, ASM_ITEM_SIZE},
    {".byte", read_values, 1},
    {".short", read_values, 2},
    {".hword", read_values, 2},
    {".2byte", read_values, 2},
    {".word", read_values, 4},
    {".long", read_values, 4},
    {".int", read_values, 4},
    {".4byte", read_values, 4},
    {".quad", read_values, 8},
    {".ascii", read_string, 0},
    {".asciz", read_string, 1},
    {".string", read_string, 1},
    {".space", read_space, 0},
    {".skip", read_space, 0},
    {".zero", read_space, 0},
    {".inst", read_raw_instructions, 0},
    {".inst.n", read_raw_instructions, 2},
    {".inst.w", read_raw_instructions, 4},
};

static const char *read_directive(Parser *p) {
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (scan_keyword(&p->in, directives[i].name))
            return directives[i].read(p, directives[i].argument) && !scan_peek(&p->in)
                       ? NULL
                       : "is a form of that directive which only GNU as takes";
    return "is a directive that only GNU as takes";
}

// ---- Instructions ----

static int64_t block_operand(const McInst *opener) {
    return opener->operands[inst_info(opener->kind)->operand_count - 1].value;
}

static AsmSlot next_slot(Parser *p) {
    if (p->block_done == p->block_length)
        return (AsmSlot){0};
    bool is_else = block_operand(&p->block) >> p->block_done++ & 1;
    if (p->block.kind != INST_IT)
        return (AsmSlot){.vpt = is_else ? VPT_ELSE : VPT_THEN};
    ArmCond cond = (ArmCond)p->block.operands[0].value;
    return (AsmSlot){.cond = (uint8_t)(is_else ? arm_cond_invert(cond) : cond)};
}

static const char *read_instruction(Parser *p) {
    bool is_in_block = p->block_done < p->block_length;
    AsmInst found;
    const char *why = asm_match(p->arena, p->in, next_slot(p), p->features, &found);
    if (why || p->is_odd)
        return why ? why : "is at an odd address";
    if (p->block_done < p->block_length && inst_changes_flow(&found.inst))
        return "branches before the end of its IT block";
    if (inst_has(found.inst.kind, ROW_OPENS_BLOCK)) {
        p->block = found.inst;
        p->block_length = block_mask_length(block_operand(&found.inst));
        p->block_done = 0;
    }
    uint32_t count = p->text.items.count;
    note_value(p, found.target);
    if (is_in_block && p->text.items.count > count)
        return "names its own address inside an IT block";
    add_item(p, ASM_ITEM_INST, NULL, 0)->inst = found;
    return NULL;
}

static const char *read_line(Parser *p) {
    bool is_in_block = p->block_done < p->block_length;
    for (const Name *label = asm_take_label(&p->in); label; label = asm_take_label(&p->in)) {
        if (is_in_block)
            return "has a label inside an IT or VPT block";
        if (p->next_is_function && (label->text[0] < '0' || label->text[0] > '9')) {
            add_item(p, ASM_ITEM_FUNCTION, label, 0);
            p->next_is_function = false;
        }
        add_item(p, ASM_ITEM_LABEL, label, 0);
    }
    if (scan_peek(&p->in) == '.')
        return is_in_block ? "is a directive inside an IT or VPT block" : read_directive(p);
    return scan_peek(&p->in) ? read_instruction(p) : NULL;
}

AsmText asm_parse(Arena *arena, NameTable *names, const char *text, unsigned features,
                  bool allows_text) {
    Parser p = {.arena = arena, .features = features, .allows_text = allows_text};
    TextVec lines = asm_split_lines(arena, text);
    const char *why = NULL;
    for (uint32_t i = 0; i < lines.count && !why; i++) {
        p.line = lines.items[i];
        p.in = (Scanner){p.line, names};
        why = read_line(&p);
    }
    if (!why && p.block_done < p.block_length)
        why = "leaves an IT or VPT block unfinished";
    if (!why && (p.is_odd || p.next_is_function))
        why = p.is_odd ? "ends at an odd address" : "leaves '.thumb_func' without a label";
    p.text.failure = why ? arena_printf(arena, "'%s' %s", p.line, why) : NULL;
    return p.text;
}
