"""Checks that includes point one way, as docs/architecture.md draws them."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A layer may include itself, the layers named here, and whatever they may include.
STANDS_ON: dict[str, list[str]] = {
    "text": [],
    "table": ["text"],
    "io": ["text"],
    "read": ["io", "table"],
    "model": ["io", "table"],
    "evaluate": ["model"],
    "learn": ["evaluate"],
    "render": ["learn"],
    "api": ["read", "render"],
    "cli": ["api"],
}

# Plain types that every layer may use. The other public headers are handles that src/api implements.
SHARED_PUBLIC_HEADERS = {"id3/error.hpp", "id3/options.hpp"}


def visible_from(layer: str) -> set[str]:
    return {layer}.union(*(visible_from(lower) for lower in STANDS_ON[layer]))


def includes_of(path: Path) -> list[str]:
    return re.findall(r'^#\s*include\s*["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)


def layer_of(header: str) -> str | None:
    folder = header.partition("/")[0]
    if folder == "id3":
        return None if header in SHARED_PUBLIC_HEADERS else "api"
    if folder == "CLI":
        return "cli"
    return folder if folder in STANDS_ON else None


def faults() -> Iterator[str]:
    graph = {path.relative_to(ROOT / "src").as_posix(): includes_of(path) for path in ROOT.glob("src/**/*.?pp")}
    for name, headers in sorted(graph.items()):
        layer = name.partition("/")[0]
        for header in headers:
            if ".." in header or layer_of(header) not in {None, *visible_from(layer)}:
                yield f"src/{name} must not include {header}"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        yield f"these headers include each other: {', '.join(cycle.args[1])}"
    for path in sorted(ROOT.glob("include/id3/*.hpp")):
        for header in includes_of(path):
            if not header.startswith("id3/") and not re.fullmatch(r"[a-z_]+", header):
                yield f"include/id3/{path.name} may include only the standard library, not {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
