"""Markup and verdicts for the tests of the detectors."""

from tablejob.detect.detectors import make_detector
from tablejob.html.page import Page
from tablejob.settings import Settings


def tr(*cells, tag="td", wrap="{}"):
    return "<tr>" + "".join(f"<{tag}>{wrap.format(cell)}</{tag}>" for cell in cells) + "</tr>"


def table(*rows):
    """Each row is markup, or the cells of a plain row."""
    return (
        "<table>" + "".join(row if isinstance(row, str) else tr(*row) for row in rows) + "</table>"
    )


def link(text):
    return f'<a href="/{text}">{text}</a>'


def tables_in(markup):
    return Page(markup.encode(), 200).tables()


def rows_of(*rows):
    """The markup of a table, and its rows in that."""
    found = tables_in(table(*rows))[0]
    return found.markup, found.rows()


def verdicts(markup, detector="learned", **changes):
    return make_detector(Settings(detector=detector, **changes)).judge(tables_in(markup))


def genuine(markup, detector="learned", **changes):
    return [verdict.table for verdict in verdicts(markup, detector, **changes) if verdict.genuine]


def texts(found):
    markup = found.markup
    spans = (range(markup.first_cell[row], markup.end_cell[row]) for row in found.rows().to_list())
    return [list(map(markup.text_of, cells)) for cells in spans]
