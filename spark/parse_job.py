"""Parses JSONL documents on a Spark cluster. docs/spark.md is the manual."""

import argparse
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import SparkContext


def parse_corpus(
    spark: SparkContext,
    program: Path,
    source: str,
    target: str,
    model: Path | None = None,
    partitions: int | None = None,
) -> None:
    """Pipes each partition of source through program, and saves the lines in target."""
    # Spark puts added files in each executor's working directory, and makes them executable.
    spark.addFile(str(program.resolve()))
    command = [f"./{program.name}", "--input=jsonl", "--output=jsonl", "--workers=1"]
    if model:
        spark.addFile(str(model.resolve()))
        command.append(f"--model={model.name}")
    records = spark.textFile(source, partitions)
    sizes = records.mapPartitions(lambda part: [sum(1 for _ in part)]).collect()

    def placed(index: int, part: Iterable[str]) -> Iterator[str]:
        # parse skips blank lines but counts them, so the line numbers in its output and
        # its errors are those of the whole input.
        if before := sum(sizes[:index]):
            yield "\n" * (before - 1) + " "  # pipe strips line ends, then adds one
        yield from part

    # Without checkCode, a parse that was killed would pass for a finished partition.
    trees = records.mapPartitionsWithIndex(placed).pipe(
        shlex.join(command), checkCode=True
    )
    trees.saveAsTextFile(target)


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("program", type=Path, help="parse, built for the executors")
    flags.add_argument("source", help="JSONL files: a path, folder or glob")
    flags.add_argument("target", help="a folder that does not exist yet")
    flags.add_argument("--model", type=Path, help="a model in place of the English one")
    flags.add_argument("--partitions", type=int, help="the least number of tasks")
    args = flags.parse_args()
    with SparkContext(appName="arcline") as spark:
        parse_corpus(
            spark, args.program, args.source, args.target, args.model, args.partitions
        )


if __name__ == "__main__":
    main()
