import hashlib

from tablejob.core.hashes import table_id
from tests.corpus.corpora import content_hash


def documented(text):
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def test_the_content_hash_is_as_documented():
    assert content_hash([["é", 'a"b'], ["", "1"]]) == documented('[["é","a\\"b"],["","1"]]')


def test_the_table_id_is_as_documented():
    assert table_id("<urn:uuid:1>", None, 3) == documented('["<urn:uuid:1>",null,3]')


def test_grids_with_the_same_text_in_another_shape_differ():
    shapes = ([["a", "b"]], [["a"], ["b"]], [["ab"]], [["a,b"]], [["a", "b", ""]])
    assert len({content_hash(cells) for cells in shapes}) == len(shapes)
