"""Spells a loop as people unroll it by hand, with or without a remainder, and now and then with a slip.

A slip changes the loop's meaning, so that it must not be rolled up again, but keeps it within its buffers.
"""
import re


class Unrolled:
    """`body` is the lines of one round. `other` is those of a different loop over the same arrays."""

    def __init__(self, rng, body, other, may_repeat):
        self.rng, self.factor = rng, rng.choice([2, 2, 2, 3, 4, 4, 4, 4, 8])
        self.slip = rng.choice([None] * 12 + ["copy", "remainder", "order", "repeat" if may_repeat else None,
                                              "short", "step"])
        self.copies = [body] * self.factor
        self.remainder = other if self.slip == "remainder" else body
        if self.slip == "copy":
            self.copies[rng.randrange(self.factor)] = other

    def split_sums(self, sums):
        """Gives each copy its own accumulators. Returns the lines that declare them, and that add them up."""
        before, after = [], []
        for name, type_ in sums:
            for k in range(1, self.factor):
                self.copies[k] = [re.sub(rf"\b{name}\b", f"{name}_{k}", line) for line in self.copies[k]]
                before.append(f"{type_} {name}_{k} = 0;")
                after.append(f"{name} += {name}_{k};")
        return before, after

    def shifted_copies(self):
        offsets = list(range(self.factor))
        if self.slip == "order":
            self.rng.shuffle(offsets)
        if self.slip == "repeat":
            offsets[self.rng.randrange(self.factor)] = self.rng.randrange(self.factor)
        return [re.sub(r"\bi\b", f"(i + {k})", line) for k, copy in zip(offsets, self.copies)
                for line in ["{", *copy, "}"]]

    def loads_first(self, lines, input_type):
        """This changes the result where the arrays overlap."""
        loads = list(dict.fromkeys(re.findall(r"(?<!>)\ba\[[^]k]*\]", " ".join(lines))))
        for number, load in enumerate(loads):
            lines = [line.replace(load, f"x{number}") for line in lines]
        early = [f"{input_type} x{number} = {load};" for number, load in enumerate(loads)]
        return self.rng.choice([early, early, early[::-1]]) + lines

    def by_index(self, counter, input_type):
        rng, k, lines = self.rng, self.factor, self.shifted_copies()
        if rng.random() < 0.4:
            lines = self.loads_first(lines, input_type)
        if self.slip == "step":
            head = f"for (; i + {k} < n; i += {k + 1})"
        else:
            whole = f"(n & ~{k - 1})" if k != 3 else "n / 3 * 3"
            test = rng.choice([f"i + {k} <= n", f"i + {k - 1} < n", f"i + {k} < n", f"i < {whole}",
                               f"i != n - n % {k}", f"n - i >= {k}", f"(int)i < n - {k - 1}"])
            head = f"for (; {test}; i += {k})"
        last = "i + 1 < n" if self.slip == "short" else "i < n"
        rest = rng.choice([[f"for (; {last}; i++) {{", *self.remainder, "}"]] * 5 + [[]] * 2 +
                          [[f"if ({last}) {{", *self.remainder, "i++;", "}"] * (k - 1)])
        return [f"{counter} i = 0;", f"{head} {{", *lines, "}", *rest]

    def by_count(self, counter):
        """For a body that steps its own pointers."""
        rng, k = self.rng, self.factor
        blocks = rng.choice([f"n / {k}", f"n >> {k.bit_length() - 1}" if k != 3 else "(unsigned)n / 3"])
        odd = f"n % {k - 1}" if self.slip == "short" and k == 2 else f"n % {k}" if k == 3 else f"n & {k - 1}"
        if self.slip == "short" and k > 2:
            odd = f"({odd}) >> 1"

        def counted(count, lines):
            if rng.random() < 0.5:
                return [f"left = {count};", "while (left--) {", *lines, "}"]
            return [f"left = {count};", "while (left > 0) {", *lines, "left--;", "}"]

        main = counted(blocks, [line for copy in self.copies for line in ["{", *copy, "}"]])
        rest = counted(odd, self.remainder)
        return [f"{counter} left;", *rng.choice([main + rest] * 5 + [main, rest + main])]
