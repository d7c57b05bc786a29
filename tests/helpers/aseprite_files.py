"""Writes Aseprite's own files, chunk by chunk, from its published specification."""

import struct
import zlib
from typing import Optional, Sequence

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
IMAGE, GROUP, TILEMAP = 0, 1, 2
X_FLIP, Y_FLIP, DIAGONAL_FLIP = 1 << 31, 1 << 30, 1 << 29


def text(value: str) -> bytes:
    return struct.pack("<H", len(value.encode())) + value.encode()


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def sprite(
    width: int,
    height: int,
    frames: Sequence[Sequence[bytes]],
    depth: int = 32,
    flags: int = 1,
    clear: int = 0,
    durations: Sequence[int] = (),
) -> bytes:
    """Each frame is a list of chunks. One without a duration has the header's 100."""
    body = b""
    for number, chunks in enumerate(frames):
        data = b"".join(chunks)
        duration = durations[number] if durations else 0
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, min(len(chunks), 0xFFFF), duration, len(chunks)) + data
    header = struct.pack("<I5HIH8xB", len(body) + 128, 0xA5E0, len(frames), width, height, depth, flags, 100, clear)
    return header.ljust(128, b"\0") + body


def layer(name: str, flags: int = VISIBLE, kind: int = IMAGE, level: int = 0, opacity: int = 255) -> bytes:
    """A tilemap layer uses tileset 0."""
    tileset_id = bytes(4) if kind == TILEMAP else b""
    return chunk(0x2004, struct.pack("<3H6xB3x", flags, kind, level, opacity) + text(name) + tileset_id)


def cel(index: int, kind: int, content: bytes, x: int = 0, y: int = 0, opacity: int = 255) -> bytes:
    return chunk(0x2005, struct.pack("<HhhBH7x", index, x, y, opacity, kind) + content)


def pixels(rows: Sequence[Sequence[int]], depth: int = 32) -> bytes:
    """From each pixel's alpha, or its index at a depth of 8."""
    return b"".join(b"\x77" * (depth // 8 - 1) + bytes([value]) for row in rows for value in row)


def mask(*rows: str) -> list[list[int]]:
    return [[255 if mark == "#" else 0 for mark in row] for row in rows]


def image(index: int, rows: Sequence[Sequence[int]], depth: int = 32, raw: bool = False, **place: int) -> bytes:
    size, data = struct.pack("<HH", len(rows[0]), len(rows)), pixels(rows, depth)
    return cel(index, 0, size + data, **place) if raw else cel(index, 2, size + zlib.compress(data), **place)


def link(index: int, frame: int, **place: int) -> bytes:
    return cel(index, 1, struct.pack("<H", frame), **place)


def tilemap(index: int, rows: Sequence[Sequence[int]], **place: int) -> bytes:
    head = struct.pack("<3H4I10x", len(rows[0]), len(rows), 32, DIAGONAL_FLIP - 1, X_FLIP, Y_FLIP, DIAGONAL_FLIP)
    return cel(index, 3, head + zlib.compress(b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)), **place)


def tileset(tiles: Sequence[Sequence[Sequence[int]]], depth: int = 32, flags: int = 6) -> bytes:
    data = zlib.compress(b"".join(pixels(tile, depth) for tile in tiles))
    body = struct.pack("<3I2H16x", 0, flags, len(tiles), len(tiles[0][0]), len(tiles[0])) + text("tiles")
    body += bytes(8) if flags & 1 else b""
    return chunk(0x2023, body + (struct.pack("<I", len(data)) + data if flags & 2 else b""))


def palette(alphas: Sequence[int], first: int = 0, size: int = 0) -> bytes:
    entries = b"".join(struct.pack("<H3xB", 1, alpha) + text("named") for alpha in alphas)
    return chunk(0x2019, struct.pack("<3I8x", size or len(alphas), first, first + len(alphas) - 1) + entries)


def tags(*entries: tuple[str, int, int]) -> bytes:
    body = b"".join(struct.pack("<HH13x", first, last) + text(name) for name, first, last in entries)
    return chunk(0x2018, struct.pack("<H8x", len(entries)) + body)


def slice_chunk(name: str, *keys: Sequence[int], flags: int = 0) -> bytes:
    """A key is its frame, x, y, width and height, then its centre if `flags` has 1, and its pivot if it has 2."""
    body = b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), flags) + text(name) + body)


def members(values: dict[str, tuple[int, bytes]]) -> bytes:
    """Each value is its type and its bytes."""
    body = b"".join(text(name) + struct.pack("<H", kind) + data for name, (kind, data) in values.items())
    return struct.pack("<I", len(values)) + body


def user_data(note: str = "", maps: Optional[dict[int, bytes]] = None) -> bytes:
    """`maps` has members by extension; 0 is the user."""
    body = struct.pack("<I", 2 | bool(note) | (4 if maps else 0)) + (text(note) if note else b"") + b"\0\0\xff\xff"
    if maps:
        data = b"".join(struct.pack("<I", key) + value for key, value in maps.items())
        body += struct.pack("<II", len(data) + 8, len(maps)) + data
    return chunk(0x2020, body)
