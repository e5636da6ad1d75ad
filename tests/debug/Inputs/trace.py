"""Commands for gdb that step through `main` one instruction at a time.

`trace-record FILE`, on a build with -O0, notes each number that a variable has on each line.
`trace-check FILE`, on any other build, reports a number that the variable never had on that line.
Both check at every instruction that unwinding gives back the caller's registers.
"""

import json

import gdb

KEPT = [f"r{n}" for n in range(4, 12)] + [f"d{n}" for n in range(8, 16)] + ["sp"]
NUMBERS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_FLT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM)
MOST_STEPS = 20000


def registers(frame):
    return [frame.read_register(name).format_string(format="x") for name in KEPT]


def frames_here():
    """The inlined calls, and then the function whose code this is."""
    frames = [gdb.newest_frame()]
    while frames[-1].type() == gdb.INLINE_FRAME:
        frames.append(frames[-1].older())
    return frames


def numbers_in(name, value):
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            yield from numbers_in(f"{name}.{field.name}", value[field])
    elif kind.code in NUMBERS and not value.is_optimized_out:
        yield f"{name}={value.format_string()}"


def contradictions(facts, truths):
    """Speculation may run a line that the plain program does not, and of that nothing is known."""
    known = {truth.split("=")[0] for truth in truths}
    return {fact for fact in facts - set(truths) if fact.split("=")[0] in known}


class Tracer:
    def __init__(self):
        self.callers = []  # the return address and registers of each call that is under way
        self.facts = set()
        self.has_list = {}
        self.last_places = {}  # by function
        self.steps = self.faults = 0

    def is_tracked(self, symbol, place):
        """A variable that stays in memory may be shown before it is first set."""
        key = (place, symbol.name, symbol.line)
        if key not in self.has_list:
            text = gdb.execute(f"info address {symbol.name}", to_string=True)
            self.has_list[key] = "multi-location" in text
        return self.has_list[key]

    def look(self, frame, takes_all):
        frame.select()
        line = frame.find_sal().line
        if line == frame.function().line:  # without optimisation, the parameters are not yet stored
            return
        place = f"{frame.name()}:{line}"
        # What a line leaves behind is true of that line too.
        places = {place, self.last_places.get(frame.name(), place)} if takes_all else {place}
        self.last_places[frame.name()] = place
        block = frame.block()
        while True:
            for symbol in block:
                if (symbol.is_variable or symbol.is_argument) and symbol.needs_frame and \
                        (takes_all or self.is_tracked(symbol, (place, block.start))):
                    for fact in numbers_in(f"{symbol.name}@{symbol.line}", symbol.value(frame)):
                        self.facts.update(f"{each} {fact}" for each in places)
            if block.function:
                return
            block = block.superblock

    def check_unwinding(self, frame):
        caller = frame.older()
        if not caller or (caller.pc(), registers(caller)) != self.callers[-1]:
            print(f"wrong caller at {frame.pc():#x} in {frame.name()}")
            self.faults += 1

    def run(self, takes_all):
        gdb.execute("set trust-readonly-sections on")
        gdb.execute("set backtrace past-main on")
        gdb.execute("set suppress-cli-notifications on")
        gdb.execute("tbreak *main", to_string=True)
        gdb.execute("continue", to_string=True)
        own = gdb.newest_frame().find_sal().symtab.filename
        has_called = True
        while self.steps < MOST_STEPS:
            frames = frames_here()
            frame = frames[-1]
            if has_called:
                self.callers.append((int(frame.read_register("lr")) & ~1, registers(frame)))
            elif frame.pc() == self.callers[-1][0]:
                self.callers.pop()
                if not self.callers:
                    return
            table = frame.find_sal().symtab
            if not table or table.filename != own:
                gdb.execute(f"tbreak *{self.callers[-1][0]}", to_string=True)
                gdb.execute("continue", to_string=True)
                has_called = False
                continue
            self.check_unwinding(frame)
            for each in frames:
                self.look(each, takes_all)
            if len(self.callers) > 1 and frame.pc() == frame.function().value().address:
                self.look(frame.older(), takes_all)
            has_called = self.step(frame)

    def step(self, frame):
        """Says whether the instruction made a call."""
        pc, sp = frame.pc(), int(frame.read_register("sp"))
        inst = frame.architecture().disassemble(pc)[0]
        # Entering an inlined call counts as a step, though no instruction runs.
        while gdb.newest_frame().pc() == pc and int(gdb.newest_frame().read_register("sp")) == sp:
            gdb.execute("stepi", to_string=True)
        self.steps += 1
        now, after = gdb.newest_frame(), pc + inst["length"]
        return now.pc() != after and int(now.read_register("lr")) == after + 1 and \
            inst["asm"].startswith("bl")


class Trace(gdb.Command):
    def __init__(self, name):
        super().__init__(name, gdb.COMMAND_USER)
        self.records = name == "trace-record"

    def invoke(self, path, from_tty):
        tracer = Tracer()
        tracer.run(self.records)
        with open(path, "w" if self.records else "r") as file:
            if self.records:
                json.dump(sorted(tracer.facts), file)
            wrong = set() if self.records else contradictions(tracer.facts, json.load(file))
        for fact in sorted(wrong):
            print("wrong value:", fact)
        print(f"{tracer.steps} steps, {tracer.faults} wrong callers, "
              f"{len(wrong)} wrong values of {len(tracer.facts)}")


Trace("trace-record")
Trace("trace-check")
