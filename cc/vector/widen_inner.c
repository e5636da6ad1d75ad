#include "cc/vector/widen.h"

Value *widen_inner_value(Widener *w, const Node *node) {
    (void)node;
    return widen_fail(w, "a running result is used while it runs");
}

Value *widen_inner_pointer(Widener *w, Value *first, const Poly *step) {
    (void)first;
    (void)step;
    return widen_fail(w, "it holds another loop");
}
