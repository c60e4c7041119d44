"""A list that grows without being copied, since undo keeps every earlier state alive."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Chain(Generic[Item]):
    link: "tuple[Chain[Item], Item] | None" = None
    length: int = 0

    def plus(self, item: Item) -> "Chain[Item]":
        return Chain((self, item), self.length + 1)

    @property
    def last(self) -> Item | None:
        return self.link[1] if self.link else None

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Item]:
        items = []
        chain = self
        while chain.link:
            chain, item = chain.link
            items.append(item)
        return reversed(items)
