import codecs

import pytest

from tablejob import Refused, extract_tables
from tablejob.text.charset import to_utf8

TEXTS = {
    "windows-1252": "Crème brûlée à 4,50 € – “très” bon, déjà goûté par le garçon",
    "windows-1251": "Расписание пригородных поездов на летний период, станция Берёзки",
    "shift_jis": "東京都内の図書館の開館時間と休館日についてお知らせします",
    "euc-jp": "東京都内の図書館の開館時間と休館日についてお知らせします",
    "gbk": "本市各区图书馆的开放时间以及节假日安排情况如下所示",
    "euc-kr": "시내 도서관의 개관 시간과 휴관일을 알려 드립니다",
    "koi8-r": "Расписание пригородных поездов на летний период",
}


def cell(body, charset=None):
    (table,) = extract_tables(body, charset=charset, detector="all", structure=False)
    return table.cells[0][0]


def page(content: bytes, head=""):
    return f"<html><head>{head}</head><table><tr><td>".encode() + content + b"</td></tr></table>"


@pytest.mark.parametrize("encoding", TEXTS)
@pytest.mark.parametrize("place", ["header", "meta", "http-equiv", "late meta", "xml", "nowhere"])
def test_the_text_is_exact_wherever_its_charset_is_declared(encoding, place):
    head = {
        "meta": f"<meta charset={encoding}>",
        "http-equiv": f"<META CONTENT='text/html; CHARSET={encoding}' HTTP-EQUIV=Content-Type>",
        "late meta": f"<style>{' ' * 5000}</style><meta charset='{encoding}'/>",
    }.get(place, "")
    prologue = f"<?xml version='1.0' encoding='{encoding}'?>" if place == "xml" else ""
    body = prologue.encode() + page(TEXTS[encoding].encode(encoding), head)
    assert cell(body, encoding if place == "header" else None) == TEXTS[encoding]


@pytest.mark.parametrize(
    ("label", "content", "text"),
    [
        ("iso-8859-1", b"\x80 \x93a\x94", "€ “a”"),
        ("us-ascii", b"caf\xe9 noir", "café noir"),
        ("latin1", b"a\x81b", "a\x81b"),
        ("x-cp1251", b"\xc4\xe0!", "Да!"),
        ("iso-8859-9", b"\x80\xf0!", "€ğ!"),
        ("tis-620", b"\x80\xa1", "€ก"),
        ("gb2312", "镕 €".encode("gbk", "ignore") + b"\x80", "镕 €"),
        ("gbk", "𠀀".encode("gb18030"), "𠀀"),
        ("x-sjis", "①髙".encode("cp932"), "①髙"),
        ("ks_c_5601-1987", "똠".encode("cp949"), "똠"),
        ("euc-jp", b"\xad\xa1\xa1\xc1", "①～"),
        ("big5", "碁€".encode("cp950"), "碁€"),
        ("iso-2022-jp", "時刻表".encode("iso2022_jp"), "時刻表"),
        ("iso-2022-jp", b"\x1b$B-!\x1b(B", "①"),
        ("koi8-u", b"\xae\xbe", "ўЎ"),
        (" UTF8 ", b"a\xffb", "a\ufffdb"),
    ],
)
def test_a_label_means_what_it_means_to_a_browser(label, content, text):
    assert cell(page(content), label) == text


@pytest.mark.parametrize("label", ["no-such", "", "base64", "utf-7", "idna", "\0", "кодировка"])
def test_a_label_that_browsers_do_not_know_gives_way_to_the_next(label):
    assert cell(page(b"\xc4\xe0!", "<meta charset=windows-1251>"), label) == "Да!"


def test_the_header_wins_over_the_meta_tag():
    assert cell(page(b"\xc4\xe0!", "<meta charset=windows-1252>"), "windows-1251") == "Да!"


@pytest.mark.parametrize(
    "inert",
    [
        "<!-- <meta charset=koi8-r> -->",
        "<script>write('<meta charset=koi8-r>')</script>",
        "<meta name=description content='about charset=koi8-r'>",
    ],
)
def test_what_only_looks_like_a_meta_tag_declares_nothing(inert):
    assert cell(page(b"\xc4\xe0!", f"{inert}<meta charset=windows-1251>")) == "Да!"


def test_a_meta_tag_cannot_declare_utf16():
    assert cell(page("é".encode() + b"\xff", "<meta charset=utf-16>")) == "é\ufffd"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("spare", [b"", b"\r\n"])
def test_a_byte_order_mark_wins_even_after_a_spare_line_end(encoding, spare):
    body = spare + "\ufeff<table><tr><td>Straße".encode(encoding)
    assert cell(body, "windows-1251") == "Straße"


def test_utf16_needs_no_mark_if_the_header_names_it():
    assert cell("<table><tr><td>Straße".encode("utf-16-le"), "utf-16") == "Straße"


def test_valid_utf8_wins_over_any_label_even_with_its_last_character_cut_off():
    body = "<meta charset=windows-1251><table><tr><td>Größe 日本".encode()[:-1]
    assert cell(body, "iso-8859-1") == "Größe 日"


def test_one_last_byte_that_could_begin_utf8_is_not_taken_for_it():
    assert cell(b"<table><tr><td>caf\xe9", "windows-1252") == "café"


def test_a_stray_byte_does_not_spoil_an_unlabelled_page_of_utf8():
    assert cell(page("Größe, Maße und Gewichte für Möbel".encode() + b"\xa9")).startswith("Größe")


def test_a_page_that_browsers_refuse_to_decode_is_refused_aloud():
    with pytest.raises(Refused, match="browsers refuse"):
        cell(page(b"\x1b$)C\x0e"), "iso-2022-kr")


def test_text_is_taken_as_it_is_whatever_it_declares():
    assert cell(codecs.BOM_UTF8.decode() + "<meta charset=koi8-r><table><td>Öl") == "Öl"


@pytest.mark.parametrize(
    ("label", "codec"),
    [*((each, each) for each in TEXTS), ("iso-2022-jp", "iso2022_jp"), ("gbk", "gb18030")],
)
def test_no_character_is_lost_between_the_blocks_of_a_long_page(label, codec):
    line = TEXTS.get(label, TEXTS["euc-jp"]) + ("𠀀" if codec == "gb18030" else "") + " x"
    for lead in range(5):
        text = "<" * lead + line * 700
        assert to_utf8(text.encode(codec), label).decode() == text
