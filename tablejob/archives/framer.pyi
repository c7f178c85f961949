class Framer:
    def __init__(self, capacity: int) -> None: ...
    def member(self, block: bytes, block_start: int, start: int) -> tuple[bytes, int] | None:
        """The content and end of the member at `start`, if it is sound and wholly in `block`."""

    def record(
        self,
        block: bytes,
        block_start: int,
        start: int,
        stop: int,
        max_payload: int,
        max_skipped: int,
    ) -> tuple[int, tuple[int, int, int], tuple[str, bytes, bytes, int] | None]:
        """Read members from `start` up to the first record to hand over, or one that is declined.

        Records of up to `max_skipped` bytes that cannot give a table are skipped. Gives where
        reading ended; how many records, responses and pages were skipped; and the record's type,
        header, payload and offset.
        """
