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
    return Page(markup, 200).tables


def rows_of(*rows):
    return tables_in(table(*rows))[0].rows


def verdicts(markup, detector="learned", **changes):
    return make_detector(Settings(detector=detector, **changes)).judge(tables_in(markup))


def genuine(markup, detector="learned", **changes):
    return [verdict.table for verdict in verdicts(markup, detector, **changes) if verdict.genuine]


def texts(found):
    return [[cell.text for cell in row.cells] for row in found.rows]
