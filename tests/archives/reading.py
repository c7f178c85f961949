"""Read bytes as an input, for the tests of this folder."""

from io import BytesIO
from typing import NamedTuple

from tablejob.archives.unpack import Origin, read_file
from tablejob.core.document import Document, Problem
from tablejob.core.tally import Tally
from tablejob.errors import InputFailed
from tablejob.settings import Settings


class Read(NamedTuple):
    documents: list[Document]
    problems: list[Problem]
    tally: Tally

    @property
    def bodies(self):
        return [document.body for document in self.documents]

    @property
    def reasons(self):
        return [problem.reason for problem in self.problems]


def read(data, name="test.warc.gz", part=(0, None), tables_only=False, **changes):
    found, tally = [], Tally()
    try:
        for item in read_file(
            BytesIO(data), Origin(name), Settings(**changes), tally, part, tables_only
        ):
            found.append(item)
    except InputFailed as error:
        tally.failed = True
        found.append(Problem(name, None, None, error.reason, error.detail))
    documents = [item for item in found if isinstance(item, Document)]
    return Read(documents, [item for item in found if isinstance(item, Problem)], tally)
