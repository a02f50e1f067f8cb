"""Checks that includes point one way, as docs/architecture.md draws them."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder may include itself, the folders named here, and whatever they may include.
STANDS_ON: dict[str, list[str]] = {
    "public": [],  # the headers of include/id3 that src/api implements
    "text": [],
    "io": ["text"],
    "table": ["text"],
    "read/batch": ["table"],
    "read/csv": ["io", "read/batch"],
    "read/memory": ["io", "read/batch"],
    "read/workbook": ["read/csv"],
    "read/parquet": ["read/memory"],
    "read/infer": ["read/batch"],
    "model": ["table"],
    "model/language": ["model"],
    "read": ["model/language", "read/infer", "read/parquet", "read/workbook"],
    "model/file": ["io", "model"],
    "evaluate": ["model"],
    "learn": ["model"],
    "learn/split": ["evaluate", "learn"],
    "learn/linear": ["evaluate"],
    "learn/grow": ["learn/linear", "learn/split"],
    "learn/prune": ["evaluate"],
    "learn/search": ["learn/grow", "learn/prune"],
    "learn/tune": ["learn/search"],
    "learn/list": ["learn/tune"],
    "learn/points": ["learn/tune"],
    "learn/refit": ["learn/points"],
    "render/words": ["model/language"],
    "render/code": ["render/words"],
    "render/sql": ["render/code"],
    "render/picture": ["render/words"],
    "render/document": ["render/picture"],
    "render/rules": ["evaluate", "learn", "render/document"],
    "render/report": ["learn/list", "learn/points", "render/rules"],
    "render/page": ["render/report"],
    "api": ["public", "learn/refit", "model/file", "read", "render/page", "render/sql"],
    "cli": ["public", "io"],
    "python": ["public", "io"],
}

# Plain types that every layer may use. The other public headers are handles that src/api implements.
SHARED_PUBLIC_HEADERS = {
    f"id3/{name}.hpp"
    for name in [
        "arrow", "context", "error", "input", "metrics", "options", "row", "rule_options", "summary", "tuning",
        "variable"]
}


def visible_from(layer: str) -> set[str]:
    return {layer}.union(*(visible_from(lower) for lower in STANDS_ON[layer]))


def includes_of(path: Path) -> list[str]:
    return re.findall(r'^#\s*include\s*["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)


def folder_of(name: str) -> str:
    folder = name.rpartition("/")[0]
    return "api" if folder.startswith("api/") else folder


def layer_of(header: str) -> str | None:
    folder = folder_of(header)
    if folder == "id3":
        return None if header in SHARED_PUBLIC_HEADERS else "public"
    if folder == "CLI":
        return "cli"
    if folder.startswith("nanobind"):
        return "python"
    if folder == "tbb":
        return "table"  # so the command line leaves threads to the library
    return folder if folder in STANDS_ON else None


def faults() -> Iterator[str]:
    graph = {path.relative_to(ROOT / "src").as_posix(): includes_of(path) for path in ROOT.glob("src/**/*.?pp")}
    for folder in sorted(set(map(folder_of, graph)) - set(STANDS_ON)):
        yield f"src/{folder} has no place in STANDS_ON; give it one, and draw it in docs/architecture.md"
    for name, headers in sorted(graph.items()):
        layer = folder_of(name)
        for header in headers if layer in STANDS_ON else []:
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
