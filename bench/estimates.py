"""Writes the COST and ROWS that the suite "catalog" has measured into sql/."""

import argparse
import re
from pathlib import Path


def with_estimate(statement: str, keyword: str, value: str) -> str:
    changed, found = re.subn(rf"\b{keyword} \d+", f"{keyword} {value}", statement)
    return changed if found else f"{statement} {keyword} {value}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help='of "make bench"')
    output = parser.parse_args().output.read_text()
    estimates = re.findall(r"^estimate: (\w+) (COST|ROWS) (\d+)$", output, re.MULTILINE)

    for path in sorted((Path(__file__).parent.parent / "sql").glob("[0-9]*.sql")):
        statements = path.read_text().split(";")
        for symbol, keyword, value in estimates:
            for n, statement in enumerate(statements):
                if f"'MODULE_PATHNAME', '{symbol}'" in statement:
                    statements[n] = with_estimate(statement, keyword, value)
                    print(f"{path.name}: {symbol} {keyword} {value}")
        path.write_text(";".join(statements))


if __name__ == "__main__":
    main()
