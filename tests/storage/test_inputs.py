import gzip
import os

import pytest

from tablejob import Settings, UsageError
from tablejob.pipeline.reading import find_inputs
from tablejob.storage.addresses import without_secrets
from tests.building import archive, page


def sources(*names, **changes):
    return [item.source for item in find_inputs(map(str, names), Settings(**changes))[0]]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye"))
    (tmp_path / "deep" / "b [1].html").write_text(page())
    (tmp_path / "deep" / "no-name").write_bytes(archive("Rye"))
    (tmp_path / "deep" / "only-a-name.warc").write_bytes(b"\x89PNG")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (tmp_path / "deep" / "up").symlink_to(tmp_path)
    return tmp_path


def test_a_folder_gives_what_its_name_or_its_bytes_make_ours_and_counts_the_rest(folder):
    found, skipped = find_inputs([str(folder)], Settings())
    names = [os.path.relpath(item.source, folder) for item in found]
    assert names == ["a.warc.gz", "deep/b [1].html", "deep/no-name", "deep/only-a-name.warc"]
    assert skipped == 1


def test_a_file_is_one_input_however_often_and_however_it_is_named(folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = ("a.warc.gz", folder / "*.gz", (folder / "a.warc.gz").as_uri(), "deep/../a.warc.gz")
    assert sources(*names) == [str(folder / "a.warc.gz")]


def test_a_name_with_brackets_is_a_file_before_it_is_a_glob(folder):
    assert sources(folder / "deep" / "b [1].html") == [str(folder / "deep" / "b [1].html")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("{}/absent.warc", "no file or folder"),
        ("{}/*.wacz", "No file matches"),
        ("{}", "no file to read"),
        ("ftp://127.0.0.1/a.warc", "Cannot use ftp://"),
    ],
)
def test_a_name_that_gives_no_input_is_a_wrong_call(tmp_path, name, message):
    with pytest.raises(UsageError, match=message):
        sources(name.format(tmp_path))


def test_relative_lines_of_a_listing_resolve_against_the_base_url_or_else_the_listing(tmp_path):
    listing = tmp_path / "some.paths.gz"
    listing.write_bytes(gzip.compress(b"\xef\xbb\xbfa/1.warc.gz\r\n\r\n# note\nhttp://127.0.0.1/2"))
    assert sources(listing, base_url="http://127.0.0.1/base") == [
        "http://127.0.0.1/base/a/1.warc.gz",
        "http://127.0.0.1/2",
    ]
    assert sources(listing)[0] == str(tmp_path / "a" / "1.warc.gz")


@pytest.mark.parametrize(
    ("name", "is_followed"),
    [("", False), ("*", False), ("**/*.gz", False), ("*.paths.gz", True), ("w.paths.gz", True)],
)
def test_a_listing_is_followed_only_when_it_is_asked_for(server, tmp_path, name, is_followed):
    (tmp_path / "a.warc.gz").write_bytes(archive("Rye"))
    (tmp_path / "w.paths.gz").write_bytes(gzip.compress(b"far.warc.gz"))
    found, skipped = find_inputs([f"{tmp_path}/{name}"], Settings(base_url=server.url))
    expected = f"{server.url}/far.warc.gz" if is_followed else str(tmp_path / "a.warc.gz")
    assert ([item.source for item in found], skipped) == ([expected], 0 if is_followed else 1)


def test_a_crawls_name_is_its_listing(server):
    line = "crawl-data/CC-MAIN-2025-47/segments/1/warc/0.warc.gz"
    server.files["/crawl-data/CC-MAIN-2025-47/warc.paths.gz"] = gzip.compress(line.encode())
    assert sources("CC-MAIN-2025-47", base_url=server.url + "/") == [f"{server.url}/{line}"]
    with pytest.raises(UsageError, match=r"Cannot read the listing .* 404"):
        sources("CC-MAIN-2099-01", base_url=server.url)


@pytest.fixture
def hundred(tmp_path):
    (tmp_path / "all.paths").write_text("".join(f"/data/{n:02}.warc\n" for n in range(100)))
    return tmp_path / "all.paths"


def test_shards_share_out_the_limited_inputs(hundred):
    shards = [sources(hundred, limit_inputs=10, shard=f"{n}/3") for n in range(3)]
    assert sorted(source for shard in shards for source in shard) == sources(hundred)[:10]
    assert list(map(len, shards)) == [4, 3, 3]


def test_a_sample_depends_on_its_seed_alone_and_a_larger_one_holds_it(hundred):
    sample = sources(hundred, sample_inputs=10, seed=1)
    assert len(sample) == 10
    assert (
        sample == sources(hundred, sample_inputs=10, seed=1) != sources(hundred, sample_inputs=10)
    )
    assert set(sample) < set(sources(hundred, sample_inputs=20, seed=1))


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://me:p@ss@host.example/a@b", "https://host.example/a@b"),
        (
            "https://h/a?id=1&X-Amz-Signature=abc&token=d",
            "https://h/a?id=1&X-Amz-Signature=***&token=***",
        ),
        ("failed for 'https://h/a?sig=abc' twice", "failed for 'https://h/a?sig=***' twice"),
    ],
)
def test_an_address_is_shown_without_its_secrets(address, shown):
    assert without_secrets(address) == shown
