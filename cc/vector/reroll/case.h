// Arithmetic on polynomials under the assumption that one of them, the size, is first + step * q
// for some q from 0 to `span`. With a step that the loop's divisions go into, `n / 4` and `n & 3`
// become lines in q, and the comparisons that end a remainder loop become constants.
#pragma once

#include "cc/analysis/scev.h"
#include "cc/ir/eval.h"

typedef struct {
    Scev *scev;
    const Loop *loop; // whose round number stands for q
    const Poly *size; // NULL to assume nothing
    int64_t first, step, span;
} Case;

// base + slope * q, as whole numbers.
typedef struct {
    int64_t base, slope;
} Line;

// False unless `poly` is a line that stays within its type.
bool case_line(const Case *c, const Poly *poly, bool is_signed, Line *line);
const Poly *case_poly_of_line(const Case *c, Line line, unsigned bits);
// Restates a polynomial of the program's values. `round` replaces the loop's round number.
const Poly *case_apply(const Case *c, const Poly *poly, const Poly *round);
// An integer operation on restated operands, or NULL if it gives no polynomial. `y` is NULL if it
// has only one.
const Poly *case_fold(const Case *c, EvalOp op, const Poly *x, const Poly *y);
