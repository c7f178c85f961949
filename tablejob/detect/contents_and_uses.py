"""What a sampled cell may hold, and what a sampled column may be used for."""


class ContentKinds:
    def __init__(self) -> None:
        self.EMPTY, self.ICON, self.FIELD, self.SYMBOL = 0, 1, 2, 3
        self.NUMBER, self.MEASURE, self.MIXED, self.WORDS, self.PROSE = 4, 5, 6, 7, 8


class ColumnUses:
    def __init__(self) -> None:
        self.NOTHING, self.FIELDS, self.ICONS, self.MARKERS = 0, 1, 2, 3
        self.SERIALS, self.TICKS, self.VALUES = 4, 5, 6


Content, Use = ContentKinds(), ColumnUses()
