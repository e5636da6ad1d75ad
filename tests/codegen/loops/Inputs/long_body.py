"""Prints a loop that is short enough to be tail-predicated, until its spills are added."""

LENGTH = 166

print("""data @words align 4 = i32 1, 1, 1, 1, 1, 1, 1, 1
data @length align 4 = i32 6

func @grow(%n: i32) no_inline {
    %count, %turns = loop.elements %n, 4
    jump loop(%count, @words)
loop(%left: i32, %p: ptr):
    %mask: i1x4 = active_mask %left
    %v0: i32x4 = masked_load %p, %mask""")
values = [1]
for i in range(1, LENGTH + 1):
    factor = 0x12345 + 2 * i
    values.append(values[-1] * factor % 2**32 if i % 2 else (values[-1] + factor) % 2**32)
    print(f"    %v{i} = {'mul' if i % 2 else 'add'} %v{i - 1}, {factor}")
print(f"    %t{LENGTH} = xor %v{LENGTH}, 0")
total = values[LENGTH]
for i in reversed(range(LENGTH)):
    total = (total ^ values[i] if i % 2 else total - values[i]) % 2**32
    print(f"    %t{i} = {'xor' if i % 2 else 'sub'} %t{i + 1}, %v{i}")
print(f"""    masked_store %p, %t0, %mask
    %q = ptr_add %p, 16
    %next, %more = loop.end %left, 4
    branch %more, loop(%next, %q), done
done:
    return
}}

func @main() -> i32 {{
    %n: i32 = load @length volatile
    call @grow(%n)
    %last: i32 = load @words+20
    %past: i32 = load @words+24
    %right = icmp eq %last, {total}
    %spared = icmp eq %past, 1
    %both = and %right, %spared
    %status: i32 = select %both, 0, 1
    return %status
}}""")
