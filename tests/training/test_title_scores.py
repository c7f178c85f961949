import pytest

from tablejob import UsageError
from tablejob.html.candidates import Candidates
from tablejob.html.page import Page
from tablejob.html.ranking import Ranking
from tablejob.training.title_scores import TRAINING_SETS, cross_validated, score_titles
from tablejob.training.title_sets import TitledTable, is_right, read_titled
from tablejob.training.title_weights import fit_weights


@pytest.mark.parametrize(
    ("title", "label", "expected"),
    [
        ("SOILS:", {"titles": ["Farm", "Soils"]}, True),
        ("Our soils", {"titles": ["Soils"], "none_ok": True}, False),
        (None, {"titles": ["Soils"], "none_ok": True}, True),
        (None, {"titles": ["Soils"]}, False),
        ("Soils by field", {"title": "Our soils\nby field"}, True),
        ("Soils", {"title": "Our soils\nby field"}, False),
    ],
)
def test_a_title_is_held_against_either_form_of_label(title, label, expected):
    assert is_right(title, label) is expected


@pytest.mark.parametrize("wanted", ["Farm", "Soils", None])
def test_the_weights_learn_what_the_labels_prefer(wanted):
    page = Page(b"<h2>Farm</h2><p>Soils</p><table><tr><td>clay</table>", 9)
    candidates = Candidates(page.tables()[0])
    texts = [*candidates.texts, None]
    weights = fit_weights([TitledTable("a", True, candidates, [t == wanted for t in texts])])
    assert texts[Ranking(weights).best(candidates)] == wanted


def test_a_set_without_titles_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"labels\.jsonl"):
        score_titles(tmp_path)


@pytest.mark.corpus
@pytest.mark.slow
def test_the_documented_figures_hold_on_unseen_sites(data):
    web, wang_hu = cross_validated([read_titled(data / name) for name in TRAINING_SETS])
    assert sum(web) / len(web) >= 0.85
    assert sum(wang_hu) / len(wang_hu) >= 0.755
