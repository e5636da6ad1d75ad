// Reads the pieces of a line of assembly. Expressions are parsed by precedence climbing.
#include "backend/armv81m/asm/scan.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_EXPRESSION = 64, TIGHTEST_LEVEL = 3 };

char asm_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return asm_lower(c) >= 'a' && asm_lower(c) <= 'z';
}

size_t asm_word_length(const char *text) {
    const char *end = text;
    while (is_letter(*end) || is_digit(*end) || *end == '_' || *end == '.' || *end == '$')
        end++;
    return (size_t)(end - text);
}

static bool spells(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (asm_lower(text[i]) != word[i])
            return false;
    return word[length] == '\0';
}

Reg asm_register_named(const char *text, size_t length) {
    static const struct {
        char name[3];
        uint8_t reg;
    } named[] = {{"sp", REG_SP},  {"lr", REG_LR},  {"pc", REG_PC}, {"ip", REG_R12},
                 {"fp", REG_R11}, {"sl", REG_R10}, {"sb", REG_R9}, {"zr", REG_ZR}};
    static const struct {
        char letter;
        uint8_t first, lowest, highest;
    } banks[] = {{'r', REG_R0, 0, 15}, {'s', REG_S0, 0, 31}, {'d', REG_D0, 0, 15},
                 {'q', REG_Q0, 0, 7},  {'a', REG_R0, 1, 4},  {'v', REG_R4, 1, 8}};
    if (length < 2 || length > 3)
        return REG_NONE;
    for (size_t i = 0; i < COUNT_OF(named) && !is_digit(text[1]); i++)
        if (spells(text, length, named[i].name))
            return named[i].reg;
    if (!is_digit(text[1]) || !is_digit(text[length - 1]) || (length == 3 && text[1] == '0'))
        return REG_NONE;
    unsigned number = (unsigned)(text[length - 1] - '0' + (length == 3 ? 10 * (text[1] - '0') : 0));
    for (size_t i = 0; i < COUNT_OF(banks); i++)
        if (banks[i].letter == asm_lower(text[0]) && number >= banks[i].lowest &&
            number <= banks[i].highest)
            return banks[i].first + number - banks[i].lowest;
    return REG_NONE;
}

char scan_peek(Scanner *s) {
    s->at += strspn(s->at, " \t\r\f\v");
    return *s->at;
}

bool scan_char(Scanner *s, char c) {
    if (scan_peek(s) != c)
        return false;
    s->at++;
    return true;
}

static size_t next_word_length(Scanner *s) {
    scan_peek(s);
    return asm_word_length(s->at);
}

bool scan_keyword(Scanner *s, const char *word) {
    size_t length = next_word_length(s);
    if (!spells(s->at, length, word))
        return false;
    s->at += length;
    return true;
}

bool scan_name(Scanner *s, const Name **name) {
    size_t length = next_word_length(s);
    if (length == 0 || is_digit(*s->at) || *s->at == '$')
        return false;
    *name = name_intern(s->names, s->at, length);
    s->at += length;
    return true;
}

bool scan_register(Scanner *s, Reg *reg) {
    size_t length = next_word_length(s);
    *reg = asm_register_named(s->at, length);
    s->at += *reg ? length : 0;
    return *reg != REG_NONE;
}

static bool scan_range(Scanner *s, uint64_t *units) {
    Reg first, last;
    if (scan_keyword(s, "apsr"))
        first = last = REG_FLAGS;
    else if (scan_keyword(s, "vpr"))
        first = last = REG_P0;
    else if (!scan_register(s, &first) || first == REG_ZR)
        return false;
    else if (!scan_char(s, '-'))
        last = first;
    else if (!scan_register(s, &last) || last < first ||
             (reg_is_core(last) ? !reg_is_core(first) : class_of_reg(last) != class_of_reg(first)))
        return false;
    for (Reg reg = first; reg <= last; reg++)
        *units |= reg_units(reg);
    return true;
}

bool scan_list(Scanner *s, uint64_t *units) {
    Scanner rest = *s;
    *units = 0;
    if (!scan_char(&rest, '{'))
        return false;
    do {
        if (!scan_range(&rest, units))
            return false;
    } while (scan_char(&rest, ','));
    if (!scan_char(&rest, '}'))
        return false;
    *s = rest;
    return true;
}

size_t asm_condition_at(const char *text, ArmCond *cond) {
    if (text[0] == 'c' && (text[1] == 's' || text[1] == 'c')) {
        *cond = text[1] == 's' ? ARM_HS : ARM_LO;
        return 2;
    }
    for (ArmCond each = ARM_EQ; each <= ARM_LE; each++) {
        const char *name = arm_cond_name(each);
        if (text[0] == name[0] && text[1] == name[1]) {
            *cond = each;
            return 2;
        }
    }
    return 0;
}

bool scan_condition(Scanner *s, ArmCond *cond) {
    if (next_word_length(s) != 2 ||
        !asm_condition_at((char[]){asm_lower(s->at[0]), asm_lower(s->at[1])}, cond))
        return false;
    s->at += 2;
    return true;
}

static unsigned digit_value(char c) {
    return is_digit(c)    ? (unsigned)(c - '0')
           : is_letter(c) ? (unsigned)asm_lower(c) - 'a' + 10
                          : 36;
}

// A word that starts with a digit: a number, or a reference to a numeric label.
static bool read_numeral(Scanner *s, AsmValue *value) {
    const char *at = s->at, *end = at + asm_word_length(at);
    size_t digits = strspn(at, "0123456789");
    s->at = end;
    if (at + digits + 1 == end && (end[-1] == 'f' || end[-1] == 'b')) {
        value->name = name_intern(s->names, at, digits + 1);
        return true;
    }
    unsigned base = *at == '0' ? 8 : 10;
    if (*at == '0' && (asm_lower(at[1]) == 'x' || asm_lower(at[1]) == 'b')) {
        base = asm_lower(at[1]) == 'x' ? 16 : 2;
        at += 2;
    }
    uint64_t number = 0;
    const char *first = at;
    for (; digit_value(*at) < base; at++) {
        if (number > (UINT64_MAX - digit_value(*at)) / base)
            return false;
        number = number * base + digit_value(*at);
    }
    value->number = (int64_t)number;
    return at > first && at + strspn(at, "uUlL") == end;
}

static bool read_binary(Scanner *s, AsmValue *value, unsigned level, unsigned depth);

static bool read_term(Scanner *s, AsmValue *value, unsigned depth) {
    *value = (AsmValue){0};
    char c = scan_peek(s);
    if (depth > DEEPEST_EXPRESSION)
        return false;
    if (is_digit(c))
        return read_numeral(s, value);
    if (c == '\'' && s->at[1] && s->at[1] != '\\') {
        value->number = (unsigned char)s->at[1];
        s->at += s->at[2] == '\'' ? 3 : 2;
        return true;
    }
    if (scan_char(s, '('))
        return read_binary(s, value, 1, depth + 1) && scan_char(s, ')');
    if (!c || !strchr("#+-~!", c))
        return scan_name(s, &value->name);
    s->at++;
    if (!read_term(s, value, depth + 1))
        return false;
    uint64_t bits = (uint64_t)value->number;
    value->number = (int64_t)(c == '-' ? 0 - bits : c == '~' ? ~bits : c == '!' ? !bits : bits);
    return !value->name || c == '#' || c == '+';
}

static unsigned operator_level(const char *at) {
    if (*at == '+' || *at == '-')
        return 1;
    if (*at == '|' || *at == '&' || *at == '^')
        return 2;
    bool shifts = (*at == '<' || *at == '>') && at[1] == at[0];
    return shifts || *at == '*' || *at == '/' || *at == '%' ? TIGHTEST_LEVEL : 0;
}

static bool apply_operator(char op, AsmValue *left, AsmValue right) {
    if (right.name ? op != '+' || left->name : left->name && op != '+' && op != '-')
        return false;
    if ((op == '/' || op == '%') && (right.number == 0 || left->number == INT64_MIN))
        return false;
    uint64_t x = (uint64_t)left->number, y = (uint64_t)right.number;
    switch (op) {
    case '+': x += y; break;
    case '-': x -= y; break;
    case '*': x *= y; break;
    case '/': x = (uint64_t)(left->number / right.number); break;
    case '%': x = (uint64_t)(left->number % right.number); break;
    case '|': x |= y; break;
    case '&': x &= y; break;
    case '^': x ^= y; break;
    default: x = y >= 64 ? 0 : op == '<' ? x << y : x >> y;
    }
    *left = (AsmValue){left->name ? left->name : right.name, (int64_t)x};
    return true;
}

static bool read_binary(Scanner *s, AsmValue *value, unsigned level, unsigned depth) {
    if (level > TIGHTEST_LEVEL)
        return read_term(s, value, depth);
    if (!read_binary(s, value, level + 1, depth))
        return false;
    for (char op = scan_peek(s); operator_level(s->at) == level; op = scan_peek(s)) {
        AsmValue right;
        s->at += op == '<' || op == '>' ? 2 : 1;
        if (!read_binary(s, &right, level + 1, depth) || !apply_operator(op, value, right))
            return false;
    }
    return true;
}

bool scan_expression(Scanner *s, AsmValue *value) {
    Scanner rest = *s;
    if (!read_binary(&rest, value, 1, 0))
        return false;
    *s = rest;
    return true;
}

bool scan_number(Scanner *s, int64_t *number) {
    Scanner rest = *s;
    AsmValue value;
    if (!scan_expression(&rest, &value) || value.name)
        return false;
    *number = value.number;
    *s = rest;
    return true;
}

bool scan_float(Scanner *s, double *number) {
    Scanner rest = *s;
    scan_char(&rest, '#');
    scan_peek(&rest);
    size_t length = strspn(rest.at, "+-.0123456789eE");
    char *end;
    *number = strtod(rest.at, &end);
    if (length == 0 || end != rest.at + length)
        return false;
    s->at = end;
    return true;
}
