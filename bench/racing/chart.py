"""A race's ratios as a bar chart in SVG, on a logarithmic axis around the best peer."""

import math
from statistics import geometric_mean
from xml.sax.saxutils import escape

WIDTH, ROW, TOP, BOTTOM = 720, 13, 58, 30
LABELS, RIGHT_MARGIN = 150, 50
FASTER, SLOWER, INK, FAINT = "#2a6fb0", "#c4553b", "#222", "#ddd"


def _text(x, y, words, anchor="start", size=10):
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}" '
            f'fill="{INK}">{escape(words)}</text>')


def as_svg(heats, timed):
    """Benchmarks on which mcc failed are left out."""
    rows = sorted(((heat.ratio(heat.mcc), heat.name) for heat in heats if heat.ratio(heat.mcc)), reverse=True)
    ratios = [ratio for ratio, _ in rows] or [1]
    low, high = math.log2(min(*ratios, 0.8)), math.log2(max(*ratios, 2))
    height = TOP + ROW * len(rows) + BOTTOM

    def x_of(ratio):
        return LABELS + (math.log2(ratio) - low) / (high - low) * (WIDTH - LABELS - RIGHT_MARGIN)

    what = "Speed-up over the best" if timed else "Size of the smallest"
    basis = "Cycles are a Cortex-M55 model's estimates." if timed else "As a multiple of mcc's bytes."
    parts = [f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
             _text(12, 22, f"{what} of clang and GCC: geomean {geometric_mean(ratios):.2f}", size=15),
             _text(12, 40, basis, size=11)]
    for power in range(math.ceil(low), math.floor(high) + 1):
        x = x_of(2 ** power)
        parts.append(f'<path d="M{x:.1f} {TOP - 4}V{height - BOTTOM + 2}" stroke="{FAINT if power else INK}"/>')
        parts.append(_text(x, height - 14, f"{2 ** power:g}×", "middle"))
    for index, (ratio, name) in enumerate(rows):
        y = TOP + ROW * index
        left, right = sorted((x_of(1), x_of(ratio)))
        parts.append(_text(LABELS - 8, y + 9, name, "end"))
        parts.append(f'<rect x="{left:.1f}" y="{y + 1}" width="{max(right - left, 1):.1f}" height="{ROW - 3}" '
                     f'fill="{FASTER if ratio >= 1 else SLOWER}"/>')
        parts.append(_text(right + 4, y + 9, f"{ratio:.2f}"))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            'font-family="sans-serif">\n' + "\n".join(parts) + "\n</svg>\n")
