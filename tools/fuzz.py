"""Feed damaged files to the rule parser, the lexicon loader and the readers, for a bounded time.

    python tools/fuzz.py [--seconds 60] [--seed 0] [--only rules lexicons readers] [--findings DIR]

A finding is an exception other than a diagnostic, a broken invariant, or a slow case. Each distinct one is
shrunk and printed, to be turned into a test. The exit code is 1 if there are any.
"""

import argparse
import random
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from fuzz_targets import TARGETS, Case, Target

_SLOW_SECONDS = 3.0
_SHRINK_SECONDS = 3.0
_CHARACTERS = "\0\t\n\r\x1b\"'\\#,;:<>&[]{}()|+!*@?%/^$-=~ 0　“”＠𠮷²٣ﾞ\u3099\x85\u2028\ufeff\ud800"
_WORDS = (
    rb'-1 1e999 null {64} {2,1} "" "\ud800" "\U99999999" \u0000 *a !!python/name:os '
    rb"<![CDATA[ <!-- &#0; &#xD800; <article> </c> -DOCSTART-"
)
_FRAGMENTS = [
    *(char.encode(errors="surrogatepass") for char in _CHARACTERS),
    *_WORDS.split(),
    *(b"\xff", b"\x81", b"9" * 30, b"9" * 5000, b"&a ", b"? ", b"---\n", b"%YAML 9.9\n"),
    *(b"<!DOCTYPE a [", b'sep="\n'),
]


def mutate(data: bytes, donor: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        # Most cuts fall between words or characters, so that the damage gets past the decoder.
        places = [it.start() for it in re.finditer(rb"\b|[^\x80-\xbf\w]", data[:20_000])] or [0]
        start = chance.choice(places) if chance.random() < 0.9 else chance.randrange(len(data) + 1)
        end = chance.choice([start, *[place for place in places if place >= start][:4]])
        words = re.findall(rb"[\w-]+|\S+|.*\n", donor[:20_000]) or [b""]
        middle = chance.choice(
            [
                b"",
                chance.choice(_FRAGMENTS),
                chance.choice(_FRAGMENTS),
                chance.choice(words),
                chance.choice(words),
                chance.choice(donor.splitlines(keepends=True) or [b""]),
                (data[start:end][:20] or chance.choice(_FRAGMENTS)[:20]) * chance.choice((2, 2, 50, 3000)),
            ]
        )
        data = data[:start] + middle + (data[end:] if chance.random() < 0.97 else b"")
    return data


def fault(check: Callable[[Case], None], case: Case) -> str | None:
    """What tells one finding from another."""
    began = time.process_time()
    try:
        check(case)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if "medrules" in Path(frame.filename).parts] or frames
        place = own[0] if isinstance(error, RecursionError) else own[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return f"slow {case.name}" if time.process_time() - began > _SLOW_SECONDS else None


def shrink(check: Callable[[Case], None], case: Case, found: str) -> Case:
    deadline = time.monotonic() + _SHRINK_SECONDS
    step = len(case.data) // 2
    while step:
        at = 0
        while at < len(case.data) and time.monotonic() < deadline:
            smaller = Case(case.name, case.data[:at] + case.data[at + step :])
            case, at = (smaller, at) if fault(check, smaller) == found else (case, at + step)
        step //= 2
    return case


def fuzz(target: Target, seconds: float, chance: random.Random) -> tuple[int, dict[str, Case]]:
    findings: dict[str, Case] = {}
    deadline = time.process_time() + seconds
    count = 0
    while time.process_time() < deadline:
        seed, donor = chance.choice(target.seeds), chance.choice(target.seeds)
        case = Case(seed.name, mutate(seed.data, donor.data, chance))
        count += 1
        if (found := fault(target.check, case)) and found not in findings:
            findings[found] = shrink(target.check, case, found)
    return count, findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--findings", metavar="DIR", type=Path, help="save each finding here")
    args = parser.parse_args()
    total = 0
    for name in args.only:
        with tempfile.TemporaryDirectory() as scratch:
            count, findings = fuzz(TARGETS[name](Path(scratch)), args.seconds, random.Random(args.seed))
        print(f"{name}: {count:,} cases, {len(findings)} findings", flush=True)
        for found, case in findings.items():
            total += 1
            print(f"  {total}. {found}: {case.name} {case.data[:200].decode(errors='backslashreplace')!r}")
            if args.findings:
                args.findings.mkdir(parents=True, exist_ok=True)
                (args.findings / f"{total}-{case.name}").write_bytes(case.data)
    return int(bool(total))


if __name__ == "__main__":
    sys.exit(main())
