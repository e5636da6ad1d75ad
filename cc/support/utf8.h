// Reading and writing UTF-8.
#pragma once

#include "cc/support/base.h"

// Decodes the character at the start of a terminated text, and gives its length; 0 if malformed.
unsigned utf8_decode(const char *text, uint32_t *code);
// Writes a character of at most U+10FFFF, and gives its length.
unsigned utf8_encode(uint32_t code, char out[4]);
