"""A set of words that grows without being copied."""

from typing import NamedTuple


class Used(NamedTuple):
    """A search tree, ordered by hash to stay shallow.

    Undo keeps every earlier state, so a frozenset here would make a long script's memory quadratic.
    """

    word: str = ""
    lower: "Used | None" = None
    higher: "Used | None" = None

    def has(self, word: str) -> bool:
        branch = self.lower if hash(word) < hash(self.word) else self.higher
        return word == self.word or (branch is not None and branch.has(word))

    def plus(self, word: str) -> "Used":
        if hash(word) < hash(self.word):
            return self._replace(lower=self.lower.plus(word) if self.lower else Used(word))
        return self._replace(higher=self.higher.plus(word) if self.higher else Used(word))
