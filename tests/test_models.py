import pytest

from tablejob import UsageError
from tablejob.core.model_file import ModelFile


def test_a_model_reads_back_and_the_same_content_has_the_same_digest(tmp_path):
    first, second = (ModelFile("toy", "tests", 1, str(tmp_path / name)) for name in "ab")
    first.save({"weights": [1]})
    second.save({"weights": [1]})
    assert (first.load()["weights"], first.digest()) == ([1], second.digest())
    second.save({"weights": [2]})
    assert first.digest() != second.digest()


@pytest.mark.parametrize(
    ("name", "version", "file", "message"),
    [
        ("toy", 1, "absent", "Cannot read the model .*No such file"),
        ("toy", 1, "text", "is no toy model"),
        ("other", 1, "toy", "is no other model"),
        ("toy", 2, "toy", "has format version 1"),
    ],
)
def test_a_wrong_model_is_refused_with_its_cause(tmp_path, name, version, file, message):
    ModelFile("toy", "tests", 1, str(tmp_path / "toy")).save({})
    (tmp_path / "text").write_text("{}")
    with pytest.raises(UsageError, match=message):
        ModelFile(name, "tests", version, str(tmp_path / file)).load()
