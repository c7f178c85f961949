import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq
import pytest

from tablejob import Settings, TablejobError, UsageError, read_corpus
from tests.building import SAMPLE, rows_in, run_extract
from tests.corpus.corpora import ledger, table, write_corpus


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(
        tmp_path_factory.mktemp("corpus"),
        [
            table("farm", host="farm.example", language="en", kind="relational", score=0.9),
            table("shop", host="shop.farm.example", language="de", kind="entity", score=0.6),
            table("menu", host="farm.example", genuine=False, reason="low-score", score=0.1),
        ],
        [
            table("long", ledger(range(30)), host="nofarm.example", robots="noindex, NoAI"),
            table("books", host="xn--bcher-kva.example.", robots="noimageai", language="de"),
            table("sheet", [["a"]], sheet="Sheet1"),
        ],
    )


@pytest.mark.filterwarnings("ignore:The filter")
@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "farm shop long books sheet"),
        ({"keep": "all", "limit": 4}, "farm shop menu long"),
        ({"keep": "rejected"}, "menu"),
        ({"kind": "entity"}, "shop"),
        ({"kind": ["entity", "relational"]}, "farm shop"),
        ({"kind": []}, ""),
        ({"language": "de-AT"}, "shop books"),
        ({"language": "deu", "limit": 1}, "shop"),
        ({"host": "Farm.example"}, "farm shop"),
        ({"host": "https://shop.farm.example:8080/cart"}, "shop"),
        ({"host": "bücher.example"}, "books"),
        ({"exclude_hosts": {"*.farm.example"}}, "long books sheet"),
        ({"exclude_hosts": []}, "farm shop long books sheet"),
        ({"exclude_noai": True}, "farm shop books sheet"),
        ({"min_rows": 31}, "long"),
        ({"max_rows": 4, "min_cols": 3}, "farm shop books"),
        ({"max_cols": 1}, "sheet"),
        ({"min_score": 0.9}, "farm"),
        ({"max_score": 0.6}, "shop"),
        ({"min_rows": np.int64(31), "min_cols": 0, "exclude_noai": 0}, "long"),
        ({"language": np.array(["en", "unknown"])}, "farm long sheet"),
        ({"host": "nofarm.example", "hosts": ["shop.farm.example"]}, "shop long"),
        ({"limit": 0}, ""),
        ({"limit": 10**30, "kind": "entity"}, "shop"),
        ({"language": None, "limit": 1}, "farm"),
    ],
)
def test_filters_choose_the_tables(corpus, filters, expected):
    assert [found.page_title for found in read_corpus(corpus, **filters)] == expected.split()


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"langauge": "en"}, "no filter 'langauge' .did you mean 'language'"),
        ({"kind": "list"}, "kind must be 'relational' or 'entity' or 'matrix', not 'list'"),
        ({"language": "English"}, "code such as 'en'"),
        ({"host": "a.example b.example"}, "Expected a host"),
        ({"host": 7}, "must be text, not 7"),
        ({"min_rows": -1}, "at least 0"),
        ({"min_rows": 1.5}, "whole number"),
        ({"has_header": "yes"}, "true or false"),
        ({"max_empty_share": 30}, "at most 1"),
        ({"min_rows": 5, "max_rows": 4}, "min_rows is greater than max_rows"),
        ({"min_score": 50}, "at most 1"),
    ],
)
def test_a_wrong_filter_is_refused_at_the_call(corpus, filters, message):
    with pytest.raises(UsageError, match=message):
        read_corpus(corpus, **filters)


@pytest.fixture(scope="module")
def signalled(tmp_path_factory):
    def one(name, roles="HDDD", **signals):
        usual = {"text_language": "en", "empty_share": 0.0, "personal_data": []}
        return table(name, row_roles=list(roles), **{**usual, **signals})

    mails = [["Name", "Mail"], ["Ann", "ann@farm.example"], ["Bob", ""]]
    return write_corpus(
        tmp_path_factory.mktemp("signalled"),
        [
            one("free", license="https://creativecommons.org/licenses/BY/4.0/"),
            one("cookies", boilerplate="consent", text_language="de"),
            one("phones", personal_data=["phone"], license="https://farm.example/terms"),
            table("old", mails, row_roles=list("HDD")),
            one("sparse", "DDDD", empty_share=0.6, text_language=None),
            one("facts", "DDDD", sideways=True),
        ],
    )


@pytest.mark.filterwarnings("ignore:The filter")
@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"text_language": "deu"}, "cookies"),
        ({"text_language": ["de", "unknown"], "min_cols": 3}, "cookies sparse"),
        ({"has_header": True}, "free cookies phones old facts"),
        ({"max_empty_share": 0.25}, "free cookies phones old facts"),
        ({"max_empty_share": 0.2}, "free cookies phones facts"),
        ({"exclude_boilerplate": True}, "free phones old sparse facts"),
        ({"exclude_personal_data": True}, "free cookies sparse facts"),
        ({"exclude_personal_data": True, "min_rows": 99}, ""),
        ({"license": "licenses/by/"}, "free"),
        ({"license": ["/terms", "creativecommons"]}, "free phones"),
        ({"license": ".*"}, ""),
    ],
)
def test_signals_choose_the_tables_and_are_worked_out_where_lacking(signalled, filters, expected):
    assert [found.page_title for found in read_corpus(signalled, **filters)] == expected.split()


def test_a_null_is_counted_only_where_no_other_filter_fails_the_table(corpus):
    with pytest.warns(UserWarning) as caught:
        list(read_corpus(corpus, language="de", min_score=0.5, min_cols=2))
    assert [str(each.message).partition(";")[0] for each in caught] == [
        "The filter language left out 1 table that has no language",
        "The filter min_score left out 2 tables that have no score.",
    ]


def test_a_file_of_hosts_is_read_and_its_name_never_taken_for_a_host(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hosts.txt").write_text("farm.example\nnofarm.example\n")
    left = read_corpus(corpus, exclude_hosts=tmp_path / "hosts.txt")
    assert [found.page_title for found in left] == ["books", "sheet"]
    with pytest.raises(UsageError, match="a Path for a file"):
        read_corpus(corpus, exclude_hosts="hosts.txt")


def test_the_tables_of_a_run_come_back_as_they_were_written(tmp_path):
    run_extract(SAMPLE, tmp_path, detector="rl+cs+dg", keep="all")
    found = {each.table_id: each.to_row() for each in read_corpus(tmp_path, keep="all")}
    assert len(found) > 5
    assert found == {row["table_id"]: row for row in rows_in(tmp_path)}


def test_an_empty_run_has_no_tables(tmp_path):
    assert list(read_corpus(write_corpus(tmp_path))) == []


def test_a_run_in_progress_is_read_with_a_warning(tmp_path):
    write_corpus(tmp_path, [table("early")], finished=False)
    with pytest.warns(UserWarning, match="in progress or was interrupted"):
        assert [found.page_title for found in read_corpus(tmp_path)] == ["early"]


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    with pytest.raises(UsageError, match="is no output of tablejob"):
        read_corpus(tmp_path)


def test_a_run_that_has_lost_its_tables_is_not_taken_for_an_empty_one(tmp_path):
    (write_corpus(tmp_path) / "tables" / "empty.parquet").unlink()
    with pytest.raises(UsageError, match="is incomplete"):
        read_corpus(tmp_path)


def test_kinds_cannot_be_asked_of_a_run_without_structure(tmp_path):
    write_corpus(tmp_path, [table("bare")], settings=Settings(structure=False))
    with pytest.raises(UsageError, match="--no-structure"):
        read_corpus(tmp_path, kind="entity")


def test_files_are_read_only_when_their_turn_comes_and_a_damaged_one_is_named(tmp_path):
    write_corpus(tmp_path, [table("first")], [table("second")])
    (tmp_path / "tables" / "0001.parquet").write_bytes(b"PAR1 cut off")
    tables = read_corpus(tmp_path)
    assert next(tables).page_title == "first"
    with pytest.raises(TablejobError, match=r"0001\.parquet: it is damaged"):
        next(tables)


def test_a_column_that_is_newer_than_the_corpus_is_null(tmp_path):
    path = write_corpus(tmp_path, [table("old", notes=["A note"])]) / "tables" / "0000.parquet"
    pq.write_table(pq.read_table(path).drop_columns(["notes"]), path)
    assert [(found.page_title, found.notes) for found in read_corpus(tmp_path)] == [("old", None)]


def test_reading_never_loads_spark(corpus):
    program = (
        "import sys, tablejob;"
        "print(len(list(tablejob.read_corpus(sys.argv[1]))), 'pyspark' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program, corpus], text=True)
    assert said.split() == ["5", "False"]
