"""What can go wrong, by how far it reaches: the call, the job, an input, or one page or table."""

# The reasons that make an input damaged or failed; the others concern one page or table.
DAMAGE_REASONS = ("cut-off", "corrupt", "wrong-length", "line-ends", "bad-range")
FAILURE_REASONS = ("missing", "forbidden", "unreadable", "download", "unknown-format", "no-html")
INPUT_REASONS = DAMAGE_REASONS + FAILURE_REASONS
# These damage the input too, when the workbook is a file of its own.
WORKBOOK_REASONS = ("bad-workbook", "bad-csv", "encrypted", "unsupported")


class TablejobError(Exception):
    """The base of every error that tablejob raises on purpose. Its message is for the user."""


class UsageError(TablejobError, ValueError):
    """The call was wrong, and nothing was done."""


class JobStopped(TablejobError):
    """Going on would be pointless or rude: the disk is full, or the server has banned us."""


class DamagedFile(OSError):
    """A file of an output came whole from its store, but is not what it should be."""

    @classmethod
    def at(cls, address: str, error: Exception) -> "DamagedFile":
        return cls(None, f"it is damaged ({str(error).strip()})", address)


class Unreadable(TablejobError):
    """Something that becomes a row of errors/: a short `reason`, and a sentence of `detail`."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class InputFailed(Unreadable):
    """An input cannot be read, or not any further."""


class Refused(Unreadable):
    """One page, workbook or table is unreadable or past a limit. Its input goes on."""

    @classmethod
    def too_large(cls, limit: int) -> "Refused":
        return cls("too-large", f"The document is larger than the limit of {limit:,} bytes.")
