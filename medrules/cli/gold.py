"""What the commands that read labelled text share."""

from argparse import ArgumentParser, Namespace

from medrules.cli.inputs import add_read_options, read_options
from medrules.learn.labelled import GoldFile, read_files


def add_gold_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "gold", metavar="GOLD", nargs="+", help="MedTxt XML, NTCIR-10 markup, brat, IOB or JSONL"
    )
    add_read_options(parser)


def gold_files(args: Namespace) -> list[GoldFile]:
    return read_files(args.gold, read_options(args))
