"""The features of one case for a `Forest`: numbered by their order, and named in a model file."""

from tablejob.core.buffers import new_floats


class Features:
    def __init__(self, room: int) -> None:
        self.values = new_floats(room)
        self.names: list[str] = []

    def put(self, name: str, value: float) -> None:
        self.values[len(self.names)] = value
        self.names.append(name)

    def get(self, name: str) -> float:
        return self.values[self.names.index(name)]

    def to_dict(self) -> dict[str, float]:
        return {name: self.values[place] for place, name in enumerate(self.names)}
