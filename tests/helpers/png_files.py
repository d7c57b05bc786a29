"""Writes PNG files of any colour type and depth, without an imaging library."""

import struct
import zlib
from typing import Callable, Optional, Sequence

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6

# Each interlace pass: first column, first row, column step, row step.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def header(width: int, height: int, colour: int = RGBA, depth: int = 8, interlaced: bool = False) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + chunk(
        b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlaced)
    )


def png(
    width: int,
    height: int,
    pixel: Callable[[int, int], Sequence[int]],
    colour: int = RGBA,
    depth: int = 8,
    interlaced: bool = False,
    palette: Optional[bytes] = None,
    transparency: Optional[bytes] = None,
) -> bytes:
    """`pixel(x, y)` gives a pixel's samples."""
    rows = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for y in range(top, height, down):
            bits = "".join(f"{sample:0{depth}b}" for x in range(left, width, across) for sample in pixel(x, y))
            bits += "0" * (-len(bits) % 8)
            rows += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big") if bits else b""
    extras = (chunk(b"PLTE", palette) if palette else b"") + (chunk(b"tRNS", transparency) if transparency else b"")
    return (
        header(width, height, colour, depth, interlaced)
        + extras
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def mask_png(rows: Sequence[str]) -> bytes:
    """White, and opaque where a row has `#`."""
    return png(len(rows[0]), len(rows), lambda x, y: (255, 255, 255, 255 if rows[y][x] == "#" else 0))
