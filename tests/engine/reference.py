"""The meaning of patterns and contexts, written to be obvious and not to be fast.

A place is a token's index with what is left of the token: None between tokens, else the characters of its
surface or of its dictionary form that are still to be read.
"""

import unicodedata

from medrules.dsl import syntax
from medrules.text.tokens import END, START


class Reference:
    def __init__(self, sources):
        self.sources = sources

    def spans(self, clause, tokens):
        """Every `tokens[first:last]` that the clause matches, in its contexts."""
        return {
            (first, last)
            for first in range(len(tokens))
            for last in self.ends(clause.pattern, tokens, first)
            if first < last and all(self.holds(context, tokens, first, last) for context in clause.contexts)
        }

    def holds(self, context, tokens, first, last):
        if context.where == "before":
            found = bool(self.ends(context.pattern, tokens, last))
        else:
            found = any(first in self.ends(context.pattern, tokens, start) for start in range(first + 1))
        return found == context.wanted

    def ends(self, pattern, tokens, first):
        """A match starts and ends between tokens."""
        return {at for at, rest, _ in self.after(pattern, tokens, {(first, None, False)}) if rest is None}

    def after(self, pattern, tokens, places):
        match pattern:
            case syntax.Word():
                for char in self.sources.normaliser.key(pattern.text):
                    places = self.character(char.__eq__, tokens, places, in_base=True)
                return places
            case syntax.Chars():
                return self.character(lambda char: self.has(pattern, char), tokens, places, in_base=False)
            case syntax.Ref() if pattern.name in self.sources.patterns:
                return self.after(self.sources.patterns[pattern.name].pattern, tokens, places)
            case syntax.Ref():
                return self.after(syntax.Choice(tuple(self.sources.lists[pattern.name])), tokens, places)
            case syntax.Regex():
                return self.after(pattern.tree, tokens, places)
            case syntax.Sequence():
                for item in pattern.items:
                    places = self.after(item, tokens, places)
                return places
            case syntax.Choice():
                return {place for item in pattern.items for place in self.after(item, tokens, places)}
            case syntax.Repeat():
                reached = set()
                for count in range(1 + (pattern.most or sum(len(token.surface) + 2 for token in tokens))):
                    reached |= places if count >= pattern.least else set()
                    places = self.after(pattern.item, tokens, places)
                return reached
        return {
            (at + 1, None, False)
            for at, rest, _ in places
            if rest is None and self.passes(pattern, tokens, at)
        }

    def character(self, accepts, tokens, places, *, in_base):
        """A word reads a token as written or in its dictionary form, and a regex only as written."""
        reached = set()
        for at, rest, is_base in places:
            options = [(rest, is_base)] if rest else [(tokens[at].surface, False), (tokens[at].base, True)]
            for text, base in options:
                if text and accepts(text[0]) and (in_base or not base):
                    reached.add((at, text[1:], base) if text[1:] else (at + 1, None, False))
        return reached

    def has(self, chars, char):
        narrow = unicodedata.normalize("NFKC", char)
        return (
            any(low <= char <= high or low <= narrow <= high for low, high in chars.ranges) != chars.negated
        )

    def passes(self, pattern, tokens, at):
        token = tokens[at]
        match pattern:
            case syntax.Special():
                return {"any": bool(token.surface), "start": token is START, "end": token is END}[
                    pattern.name
                ]
            case syntax.Tag():
                tag = getattr(token, pattern.feature)
                return any(f"{tag}-".startswith(f"{value.text}-") for value in pattern.values)
        first, second = (at + 1 in self.ends(part, tokens, at) for part in (pattern.first, pattern.second))
        return first and second == pattern.wanted
