import json

import pytest

from tablejob.training.value_scores import score_numbers, score_texts
from tests.building import gzipped, response
from tests.structure.tables import markup

URL = "https://ferries.example/report"
PAGE = markup("#Item|#2031|#2030", "Fares|$410|$380", "Fuel<sup>a</sup>|(35)|0", "Rent|12|11")


def test_evaluate_values_counts_what_is_right(cli, tmp_path):
    (tmp_path / "pages.warc.gz").write_bytes(gzipped(response(PAGE.encode(), url=URL)))
    label = {"url": URL, "table_index": 0, "numbers": [[410, 380], [-35], [12, 99]]}
    (tmp_path / "labels.jsonl").write_text(json.dumps({**label, "texts": [["Fuel"]]}))
    [scores] = json.loads(cli("evaluate", "values", tmp_path, "--json")[1]).values()
    assert [(share["right"], share["of"]) for share in scores.values()] == [
        (2, 3),
        (3, 5),
        (1, 1),
        (1, 1),
    ]


@pytest.mark.corpus
@pytest.mark.slow
def test_real_tables_keep_their_figures(data):
    shares = [*score_numbers(data / "filings").values(), *score_texts(data / "wikipedia").values()]
    for (right, of), floor in zip(shares, (0.98, 0.93, 0.98, 0.93), strict=True):
        assert right / of >= floor
