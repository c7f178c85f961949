"""A small crawl in Common Crawl's layout, and what a whole run of it gives."""

import json
import random
from functools import cache

from sample import mirror
from tests.building import gzipped, harvest, page, record, response

# Each page's address, the `lang` that it declares, and the crawl's guesses.
PAGES = [
    ("https://farm.example/a", None, "en"),
    ("https://www.farm.example/b", "de", "en,de"),
    ("http://WWW2.Farm.Example/C", None, "de"),
    ("https://barn.farm.example/d", None, "fr,de"),
    ("http://farm.example:8080/e", "en", None),
    ("https://shop.www.farm.example./f%20g?x=1", "de-AT", None),
    ("https://farm.example.org/g", None, "en"),
    ("https://farm-shop.example/h", "fr", "fr"),
    ("https://myfarm.example/i", None, "de"),
    ("https://xn--bcher-kva.example/j", "de", "de"),
    ("https://bücher.example/k", None, "de"),
    ("http://10.20.30.40:81/l", None, None),
    ("https://aaa.example/m", None, "en"),
    ("https://zzz.example/n", None, "en"),
]
ARCHIVES = 3
_ISO_3 = {"en": "eng", "de": "deu", "fr": "fra"}


def _capture(url, lang, guesses, word):
    body = page(word).replace("<html>", f'<html lang="{lang}">' if lang else "<html>")
    found = [{"code": code, "code-iso-639-3": _ISO_3[code]} for code in guesses.split(",") if code]
    notes = f"languages-cld2: {json.dumps({'languages': found})}\r\n".encode()
    metadata = record("metadata", notes, url, "application/warc-fields")
    return [record("request", b"GET / HTTP/1.1\r\n\r\n", url), response(body, url), metadata]


def filler(size, seed=0):
    """An image of the farm, which no filter wants and which does not pack."""
    url, kind = f"https://farm.example/{seed}.png", {"Content-Type": "image/png"}
    return response(b"\x89PNG" + random.Random(seed).randbytes(size), url, kind)


@cache
def archives():
    sheet = "\n".join(",".join(row) for row in harvest("Flax"))
    made = {}
    for number in range(ARCHIVES):
        records = [
            each
            for at, (url, lang, guesses) in enumerate(PAGES)
            for each in _capture(f"{url}{number}", lang, guesses or "", f"Rye {number}.{at}")
        ]
        records[9:9] = [filler(70_000, number)]
        records += [
            response(page("Lost"), f"https://farm.example/lost{number}", status="404 Not Found"),
            response("<p>No table</p>", f"https://farm.example/plain{number}"),
            response(sheet, f"https://farm.example/{number}.csv", {"Content-Type": "text/plain"}),
        ]
        made[f"CC-MAIN-20251106-{number:05}.warc.gz"] = gzipped(*records)
    return made


def files_of(root):
    return {f"/{p.relative_to(root)}": p.read_bytes() for p in root.rglob("*") if p.is_file()}


def listing(base):
    return f"{base}/crawl-data/{mirror.CRAWL}/warc.paths.gz"
