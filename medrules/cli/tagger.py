"""The --tagger option."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from medrules.engine.extractor import Extractor
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.text.display import printable

if TYPE_CHECKING:
    from argparse import _ActionsContainer

    from medrules.learn.tagging.extractor import TaggedExtractor


def add_tagger_argument(parser: "_ActionsContainer", purpose: str = "take spans from") -> None:
    parser.add_argument(
        "--tagger", metavar="MODEL", type=Path, help=f"{purpose} a model from `medrules train`"
    )


def load_tagged(args: Namespace, profile: str | None) -> "TaggedExtractor":
    from medrules.learn.tagging.extractor import load_tagger

    extractor = load_tagger(args.tagger, args.project, profile)
    if extractor.warning:
        print(printable(f"medrules: warning: {extractor.warning}"), file=sys.stderr)
    return extractor


def load_extractor(args: Namespace) -> Extractor:
    """With a model and no --profile, the profile is the model's: its features came from those rules."""
    if args.tagger:
        return load_tagged(args, args.named_profile)
    return Extractor(load_sources(find_project(args.project), args.profile))
