"""A bar chart of speed-ups, as SVG."""

import math
from html import escape

WIDTH, LABELS, RIGHT, TOP, PITCH = 860, 340, 60, 56, 38


def speedups(bars: list[tuple[str, str, float]]) -> str:
    """Each bar is the work, the peer and how many times as fast collide is. The scale is logarithmic, from 1."""
    doublings = math.ceil(math.log2(max(2, *(ratio for _, _, ratio in bars))))
    fewest = min(0, *(math.floor(math.log2(ratio)) for _, _, ratio in bars))
    bottom = TOP + PITCH * len(bars)

    def x(ratio: float) -> float:
        return LABELS + (math.log2(ratio) - fewest) / (doublings - fewest) * (WIDTH - LABELS - RIGHT)

    out = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 32}" width="{WIDTH}" font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="16" y="30" font-size="16" font-weight="bold" fill="#1c2430">How many times as fast as each peer</text>',
    ]
    for tick in (2.0**power for power in range(fewest, doublings + 1)):
        out.append(f'<path d="M{x(tick):.1f} {TOP - 6}V{bottom}" stroke="{"#1c2430" if tick == 1 else "#dde2e8"}"/>')
        out.append(f'<text x="{x(tick):.1f}" y="{bottom + 18}" text-anchor="middle" fill="#5b6675">{tick:g}x</text>')
    for i, (work, peer, ratio) in enumerate(bars):
        y, left, right = TOP + i * PITCH, min(x(1), x(ratio)), max(x(1), x(ratio))
        out.append(f'<text x="16" y="{y + 12}" fill="#1c2430">{escape(work)}</text>')
        out.append(f'<text x="16" y="{y + 26}" font-size="11" fill="#5b6675">against {escape(peer)}</text>')
        out.append(f'<rect x="{left:.1f}" y="{y + 4}" width="{right - left:.1f}" height="20" fill="#2f6fb7"/>')
        out.append(f'<text x="{right + 6:.1f}" y="{y + 18}" font-weight="bold" fill="#1c2430">{ratio:.1f}x</text>')
    return "\n".join(out) + "\n</svg>\n"
