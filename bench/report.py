"""Writes the output of "make bench" and "make accuracy" into the manual and the README.

A table replaces the one under the same heading in docs/benchmarks.md, whose other text stays.  The
README's figures and chart are then made from that page, so a run of some suites is enough.
"""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

TABLE = r"(?:\|.*\n)+"


class Headline(NamedTuple):
    """Its last three fields find its row; job and beside are how those cells start."""

    label: str
    peer: str
    section: str
    job: str
    beside: str


HEADLINES = [
    Headline("`<->` on two nouns", "NLTK", "The taxonomy", "`<->`", "NLTK"),
    Headline("`<->` on two nouns", "a closure table", "The taxonomy", "`<->`", "an indexed"),
    Headline("`lemmatize`", "NLTK", "Words", "`lemmatize`", "NLTK"),
    Headline("`~>` on a sentence", "NLTK", "Words", "`~>`", "NLTK"),
    Headline(
        "`disambiguate`, a word of raw text", "NLTK's Lesk", "Disambiguation", "`best`", "NLTK"
    ),
    Headline("`<=>` in a join", "pgvector", "Cosine distance", "`<=>` in a join", "pgvector"),
    Headline("counting a corpus", "numpy and scipy", "Word spaces", "`add_corpus`", "numpy"),
    Headline(
        "the exact top 10 of a million vectors",
        "pgvector's HNSW",
        "The index",
        "a million titles: top 10",
        "HNSW",
    ),
]


def put_table(page: str, heading: str, table: str) -> str:
    """Right under the heading; a heading that the page lacks is added at its end."""
    place = re.search(rf"^## {re.escape(heading)}\n\n({TABLE}\n?)?", page, re.MULTILINE)
    if place is None:
        return f"{page}\n## {heading}\n\n{table}"
    rest = page[place.end() :]
    return f"{page[: place.start()]}## {heading}\n\n{table}" + (f"\n{rest}" if rest else "")


def find_row(page: str, headline: Headline) -> tuple[str, float]:
    """lexsem's time, and how many times as fast that is."""
    table = re.search(rf"^## {headline.section}\n\n({TABLE})", page, re.MULTILINE)
    for line in table[1].splitlines()[2:] if table else []:
        job, ours, beside, _, result, *_ = (cell.strip() for cell in line.split("|")[1:])
        if job.startswith(headline.job) and beside.startswith(headline.beside):
            return ours, float(result.removesuffix(" times as fast").replace(",", ""))
    raise SystemExit(f'"{headline.section}" has no row for {headline.job} and {headline.beside}')


def headline_table(page: str) -> str:
    lines = ["| job, on one core | time | beside | times as fast |", "|---|---|---|---|"]
    for headline in HEADLINES:
        ours, ratio = find_row(page, headline)
        lines.append(f"| {headline.label} | {ours} | {headline.peer} | {ratio:,.1f} |")
    return "\n".join(lines) + "\n"


def draw_chart(page: str, path: Path) -> None:
    ratios = [find_row(page, headline)[1] for headline in HEADLINES]
    labels = [f"{line.label}, beside {line.peer}".replace("`", "") for line in HEADLINES]
    figure = Figure(figsize=(9, 2.9), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(labels, [ratio - 1 for ratio in ratios], 0.6, left=1, color="#336791")
    axes.bar_label(bars, [f"{ratio:,.1f}×" for ratio in ratios], padding=4)
    axes.set(xscale="log", xlim=(min(1, *ratios), 2 * max(ratios)))
    axes.set_xlabel("times as fast as the peer (log scale)")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.tick_params(which="both", left=False)
    axes.spines[["top", "right"]].set_visible(False)

    # The same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "lexsem"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outputs", nargs="*", type=Path, help="later ones win")
    root = Path(__file__).parent.parent
    benchmarks, readme = root / "docs/benchmarks.md", root / "README.md"

    page = benchmarks.read_text()
    for output in parser.parse_args().outputs:
        tables = re.findall(rf"^### (.*)\n\n({TABLE})", output.read_text(), re.MULTILINE)
        if not tables:
            parser.error(f"{output} has no table")
        for heading, table in tables:
            page = put_table(page, heading, table)
    readme.write_text(put_table(readme.read_text(), "Speed", headline_table(page)))
    benchmarks.write_text(page)
    draw_chart(page, root / "docs/speed.svg")


if __name__ == "__main__":
    main()
