import os
import re
import shutil
import subprocess
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from selectolax.lexbor import LexborHTMLParser

from tablejob.report import survey
from tablejob.table import Span, Table
from tests.building import SAMPLE, archive, metrics_in, run_extract
from tests.corpus.corpora import change_metrics, ledger, table, write_corpus

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture
def report(cli, tmp_path):
    def parsed(run, *flags):
        assert cli("report", run, "--output", tmp_path / "report.html", *flags)[0] == 0
        return LexborHTMLParser((tmp_path / "report.html").read_text("utf-8"))

    return parsed


def texts(node, selector):
    return [found.text() for found in node.css(selector)]


def card(page, title):
    return next(each for each in page.css("section.card") if each.css_first("h3").text() == title)


def chart(page, title):
    return dict(
        zip(texts(card(page, title), "th"), texts(card(page, title), ".value"), strict=True)
    )


def hostile_corpus(folder, address):
    attack = f"\"'></td><script>document.title='run'</script><img src={address}>"
    everywhere = dict.fromkeys(("title", "host", "language", "kind", "table_id", "html"), attack)
    signals = dict.fromkeys(("license", "boilerplate", "text_language"), attack)
    signals["personal_data"] = [attack]
    return attack, write_corpus(
        folder,
        [
            table("script", [[attack[:60], "\u202eabc"]], url="javascript:alert(1)", **everywhere),
            table("quotes", url=f"{address}{attack}", sheet=attack, cell_range=attack),
            table("tidy", [[attack, "b"], [attack, attack]], row_roles=list("HD"), **signals),
            table("rejected", genuine=False, reason=attack, source=attack),
        ],
    )


def test_the_page_tells_the_funnel_the_reasons_and_the_time_of_a_run(report, tmp_path):
    run = tmp_path / "run"
    (tmp_path / "cut.warc.gz").write_bytes(archive("Rye", "Flax")[:-90])
    metrics = run_extract([SAMPLE, tmp_path / "cut.warc.gz"], run, detector="rl+cs+dg", keep="all")
    page, counts = report(run), metrics["counts"]
    steps = ("records", "pages", "pages_with_table", "tables", "leaf_tables", "genuine_tables")
    assert [*chart(page, "From records to genuine tables").values()] == [
        str(counts[s]) for s in steps
    ]
    assert chart(page, "Rejections by reason") == {
        k: str(n) for k, n in metrics["rejections"].items()
    }
    assert chart(page, "Errors by reason") == {"cut-off": "1"}
    assert "cut.warc.gz" in card(page, "One error of each reason").text()
    assert "parse" in chart(page, "Time by stage")
    assert {"sample.warc.gz", "damaged"} <= set(texts(card(page, "Slowest inputs"), "td"))
    assert texts(page, ".alert") == ["Not every input was read whole: 1 damaged of 2."]
    assert set(texts(page, "figure .warning")) == set(metrics["rejections"])


def test_the_charts_count_genuine_tables_only(report, tmp_path):
    tables = [table(f"host {n}", host=f"{n:02}.example", kind="matrix", score=1) for n in range(12)]
    long = table("long", ledger(range(11)), host="11.example", language="sv", score=0.75)
    page = report(write_corpus(tmp_path / "run", tables, [long, table("menu", genuine=False)]))
    assert chart(page, "Rows") == {"3–5": "12", "6–10": "0", "11–20": "1"}
    assert chart(page, "Columns") == {"2": "1", "3": "12"}
    assert chart(page, "Kinds") == {"matrix": "12", "unknown": "1"}
    assert chart(page, "Languages") == {"unknown": "12", "sv": "1"}
    assert chart(page, "Scores") == {"0.9–1.0": "12", "0.8–0.9": "0", "0.7–0.8": "1"}
    assert next(iter(chart(page, "Hosts").items())) == ("11.example", "2")
    assert texts(card(page, "Hosts"), ".note") == ["and 4 more, with 4 (31%)"]


def test_a_long_table_shows_its_header_its_notes_its_score_and_its_source(report, tmp_path):
    shown = table(
        "stock",
        [*ledger(range(100)), ["Source: us", "Source: us"]],
        row_roles=["H", *"D" * 100, "N"],
        spans=[Span(101, 0, 1, 2), Span(5, 1, 96, 1)],
        score=0.875,
        url="https://farm.example/?a=1&b=2",
    )
    (figure,) = report(write_corpus(tmp_path / "run", [shown])).css("figure")
    assert texts(figure, ".grid tr.header td") == ["Item", "Amount"]
    assert texts(figure, "tr.neither td[colspan='2']") == ["Source: us"]
    assert texts(figure, ".grid tr.gap") == ["93 more rows"]
    assert [cell.attributes["rowspan"] for cell in figure.css("[rowspan]")] == ["2"]
    assert texts(figure, ".badges span") == ["102 × 2", "score 0.88"]
    assert figure.css_first("a").attributes["href"] == "https://farm.example/?a=1&b=2"


def test_a_table_leads_with_its_tidy_view_be_it_stored_or_not(report, tmp_path):
    prices = [["Crop", "Price"], *([f"Crop {n}", f"${n},250"] for n in range(1, 10))]
    lacking = table("prices", prices, row_roles=["H", *"D" * 9])
    stored = Table.from_row({**lacking.to_row(), "tidy": lacking.tidy})
    for name, shown in ("lacking", lacking), ("stored", stored):
        (figure,) = report(write_corpus(tmp_path / name, [shown])).css("figure")
        view = figure.css_first("table")
        assert texts(view, "small") == ["text", "money, $"]
        assert view.css_first("td[title]").attributes["title"] == "1250"
        assert texts(view, "tr.gap") == ["2 more records"]
        assert len(figure.css("details table.grid")) == 1


def test_the_signals_are_charted_and_each_filter_keeps_what_the_page_says(report, cli, tmp_path):
    seen = {"row_roles": list("HDDD"), "empty_share": 0.0, "text_language": "en", "score": 1.0}
    tables = [
        table("a", **seen, personal_data=["email", "phone"], boilerplate="consent"),
        table("b", **seen, personal_data=["email"], published_at=datetime(2019, 5, 6, tzinfo=UTC)),
        table(
            "c", **seen, personal_data=[], license="https://creativecommons.org/x", robots="noai"
        ),
        table("lacking", [["1", ""], ["", "4"]], row_roles=list("DD"), language="sv"),
        table("menu", genuine=False),
    ]
    page = report(run := write_corpus(tmp_path / "run", tables))
    assert chart(page, "Personal data") == {"email": "2", "none seen": "2", "phone": "1"}
    assert chart(page, "Boilerplate") == {"none": "3", "consent": "1"}
    assert chart(page, "Year published") == {"not declared": "3", "2019": "1"}
    assert chart(page, "Licences")["https://creativecommons.org/x"] == "1"
    kept = chart(page, "What each filter would keep")
    assert {"--exclude-personal-data": "2", "--text-language en": "3"}.items() <= kept.items()
    for flag, count in kept.items():
        said = cli("export", run, "-o", tmp_path / "out", "--overwrite", *flag.split())[1]
        assert said.split()[1] == count, flag


def test_the_page_stays_small_however_large_a_table_is(report, tmp_path):
    huge = table("word " * 10_000, [["text " * 200] * 100] * 100)
    page = report(write_corpus(tmp_path / "run", [huge]))
    assert texts(page, ".left-out") == ["90 more columns"]
    assert len(page.html) < 40_000


def test_the_gallery_is_a_repeatable_draw_of_different_tables(report, tmp_path):
    run = write_corpus(tmp_path / "run", *([table(str(n)) for n in range(40)] for _ in range(2)))
    first, again, other = (texts(report(run, "--seed", s), "figure h3") for s in (0, 0, 1))
    assert len(set(first)) == 24 and first == again != other
    assert texts(report(run, "--gallery", 0), "figure") == []


@pytest.mark.parametrize("bound", ["_MOST_FILES", "_MOST_TABLES"])
def test_of_a_large_corpus_only_a_sample_is_read(report, tmp_path, monkeypatch, bound):
    monkeypatch.setattr(survey, bound, 3)
    page = report(write_corpus(tmp_path / "run", *([table(str(n))] for n in range(10))))
    assert "the 3 in 3 of the 10 files" in page.text()


def test_a_run_in_progress_is_counted_from_its_inputs(report, tmp_path):
    run = tmp_path / "run"
    run_extract(SAMPLE, run, detector="rl+cs+dg")
    change_metrics(run, finished=False, counts=dict.fromkeys(metrics_in(run)["counts"], 0))
    page = report(run)
    assert "in progress" in page.css_first(".alert").text()
    assert chart(page, "From records to genuine tables")["Pages"] == "8"


def test_an_empty_run_has_a_page_that_says_so(report, tmp_path):
    assert "There are no genuine tables." in report(write_corpus(tmp_path / "run")).text()


@pytest.mark.parametrize(
    ("folder", "output", "message"),
    [
        (".", "report.html", "is no output of tablejob"),
        ("run", "run/metrics.json", "would write over"),
        ("run", "run", "Is a directory"),
    ],
)
def test_a_wrong_call_gets_one_sentence(cli, tmp_path, folder, output, message):
    write_corpus(tmp_path / "run")
    status, _, complaint = cli("report", tmp_path / folder, "-o", tmp_path / output)
    assert status == 2 and message in complaint


def test_text_from_the_web_stays_text(report, tmp_path):
    attack, run = hostile_corpus(tmp_path / "run", "http://127.0.0.1:9/")
    page = report(run)
    assert page.css("script, img, [src], link") == []
    assert [link.attributes["href"] for link in page.css("a")] == [f"http://127.0.0.1:9/{attack}"]
    assert attack in texts(page, "figure h3")
    assert {attack[:60], "\ufffdabc"} <= set(texts(page, "figure td"))
    assert not re.search(r"url\(|@import", page.css_first("style").text())


@pytest.fixture
def listener():
    """The address of a server on this machine, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


def in_chromium(path, *flags):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    profile = f"--user-data-dir={path.parent / 'profile'}"
    command = [CHROMIUM, *QUIET.split(), *as_root, profile, *flags, "--dump-dom", path.as_uri()]
    done = subprocess.run(command, capture_output=True, check=True, timeout=180)
    return LexborHTMLParser(done.stdout.decode())


needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")


@pytest.mark.slow
@needs_chromium
def test_in_a_browser_the_page_runs_nothing_and_fetches_nothing(report, tmp_path, listener):
    address, asked = listener
    attack, run = hostile_corpus(tmp_path / "run", address)
    # What follows the page stands for a fault in the escaping, which its policy must contain.
    (tmp_path / "faulty.html").write_text(report(run).html + attack, "utf-8")
    page = in_chromium(tmp_path / "faulty.html")
    assert texts(page, "title") == ["run · tablejob report"]
    assert attack in texts(page, "figure h3")
    assert asked == []


MEASURE = """<script>
const colour = (selector) => getComputedStyle(document.querySelector(selector)).backgroundColor;
const widths = [...document.querySelectorAll(".bars")].filter((c) => c.innerText.includes("matrix"))
    .flatMap((chart) => [...chart.querySelectorAll("i")].map((bar) => bar.offsetWidth));
document.title = [
    document.documentElement.scrollWidth <= innerWidth,
    new Set([".grid tr.header", "tr.neither", ".grid tr:not([class])"].map(colour)).size,
    Math.round(widths[0] / widths[1]),
].join(" ");
</script>"""


@pytest.mark.slow
@needs_chromium
@pytest.mark.parametrize("width", [500, 1280])
def test_in_a_browser_the_page_fits_rows_are_coloured_and_bars_are_to_scale(
    report, tmp_path, width
):
    wide = {"cells": [["W" * 24] * 12] * 3, "row_roles": list("HDN"), "host": "w" * 200}
    tables = [table("W" * 300, **wide, kind=kind) for kind in ("matrix", "matrix", "entity")]
    page = report(write_corpus(tmp_path / "run", tables))
    page.css_first("meta[http-equiv=Content-Security-Policy]").decompose()
    (tmp_path / "measured.html").write_text(page.html + MEASURE, "utf-8")
    measured = in_chromium(tmp_path / "measured.html", f"--window-size={width},900")
    assert texts(measured, "title") == ["true 3 2"]
