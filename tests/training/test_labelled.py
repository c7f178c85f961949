import pytest

from tablejob import Settings, UsageError
from tablejob.training.labelled import labelled_pages
from tests.building import archive

RYE = '{"url": "http://farm.example/Rye", "table_index": 0}'


def labels_of(folder, text):
    (folder / "pages.warc.gz").write_bytes(archive("Rye", "Oats"))
    (folder / "labels.jsonl").write_text(text)
    return [list(labels) for _, labels in labelled_pages(folder, Settings())]


def test_each_page_comes_with_its_own_labels(tmp_path):
    assert labels_of(tmp_path, f"\ufeff{RYE}\r\n\r\n") == [[0], []]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "Line 2 .* is not JSON"),
        ('{"url": "x"}', "Line 2 .* lacks table_index"),
        (RYE.replace("Rye", "Teff"), "in no archive .*/Teff"),
    ],
)
def test_a_label_that_cannot_be_used_is_named(tmp_path, line, message):
    with pytest.raises(UsageError, match=message):
        labels_of(tmp_path, f"{RYE}\n{line}")
