// The rows that make one kind of load or store with different addressing.
#pragma once

#include "backend/armv81m/mir/mir.h"

// A form that the access lacks is INST_NONE. In the `offset` form the operands are the data, the
// base and the offset.
typedef struct {
    InstKind offset, indexed, pre, post;
    uint8_t bytes; // 0 if it depends on the element size
} AccessForms;

// NULL unless `kind` is the `offset` form of an access.
const AccessForms *access_forms(MKind kind);
