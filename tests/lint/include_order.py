"""Checks that folders stay small and that includes point one way, as docs/architecture.md draws them."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder may include itself, the folders named here, and whatever they may include.
STANDS_ON: dict[str, list[str]] = {
    "public": [],  # the headers of include/id3 that src/api implements
    "text": [],
    "io": ["text"],
    "table": ["text"],
    "read/columns": ["table"],
    "read/known": ["read/columns"],
    "read/formats": ["io", "read/columns"],
    "read/scan": ["table"],
    "read/layout": ["read/formats", "read/known", "read/scan"],
    "read/csv": ["read/layout"],
    "model/shape": ["table"],
    "model/answer": ["model/shape"],
    "model/file": ["io", "model/answer"],
    "evaluate": ["model/answer"],
    "learn/tally": ["model/answer"],
    "learn/split": ["learn/tally"],
    "learn/formula": ["learn/split"],
    "learn/grow": ["learn/formula"],
    "learn/prune": ["evaluate"],
    "learn/search": ["learn/grow", "learn/prune"],
    "learn/list": ["learn/search"],
    "learn/tree": ["learn/list"],
    "learn/linear": ["evaluate"],
    "render/words": ["model/file"],
    "render/code": ["render/words"],
    "render/sql": ["render/code"],
    "render/picture": ["render/words"],
    "render/document": ["render/picture"],
    "render/model": ["evaluate", "render/document"],
    "render/tables": ["render/model"],
    "render/report": ["learn/linear", "learn/tree", "render/model"],
    "render/page": ["render/code", "render/report", "render/tables"],
    "run": ["read/csv", "render/page", "render/sql"],
    "api": ["public", "run"],
    "cli": ["public", "io"],
}

MOST_UNITS = 20  # in one folder, where a header and its source are one

# Plain types that every layer may use. The other public headers are handles that src/api implements.
SHARED_PUBLIC_HEADERS = {f"id3/{name}.hpp" for name in ["context", "error", "input", "options", "row", "rule_options"]}


def visible_from(layer: str) -> set[str]:
    return {layer}.union(*(visible_from(lower) for lower in STANDS_ON[layer]))


def includes_of(path: Path) -> list[str]:
    return re.findall(r'^#\s*include\s*["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]


def layer_of(header: str) -> str | None:
    folder = folder_of(header)
    if folder == "id3":
        return None if header in SHARED_PUBLIC_HEADERS else "public"
    if folder == "CLI":
        return "cli"
    if folder == "tbb":
        return "table"  # so the command line leaves threads to the library
    return folder if folder in STANDS_ON else None


def folder_faults(names: Iterable[str]) -> Iterator[str]:
    units = {name.rpartition(".")[0] for name in names}
    for folder, count in sorted(Counter(map(folder_of, units)).items()):
        if folder not in STANDS_ON:
            yield f"src/{folder} has no place in STANDS_ON; give it one, and draw it in docs/architecture.md"
        if count > MOST_UNITS:
            yield f"src/{folder} holds {count} units, and the limit is {MOST_UNITS}; split it"


def faults() -> Iterator[str]:
    graph = {path.relative_to(ROOT / "src").as_posix(): includes_of(path) for path in ROOT.glob("src/**/*.?pp")}
    yield from folder_faults(graph)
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
