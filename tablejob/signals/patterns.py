"""The patterns of personal data, with their checksums."""

import ipaddress
import re
from collections.abc import Iterator

KINDS = ("email", "phone", "iban", "card", "ip")

_EMAIL = re.compile(r"[\w+-]@(?:[\w-]{1,63}\.){1,8}(?!png|jpe?g|gif|svg|webp)[^\W\d_]{2,24}\b")
_PHONE_WORD = re.compile(
    r"phone|\b(?:t[eé]l(?:[eé]fon[eo]?)?|fax|mobile?|handy|whatsapp|тел(?:ефон)?|факс)\b"
    r"|電話|电话|手机|传真|전화|연락처",
    re.IGNORECASE,
)
_RUN = re.compile(r"(?<![\w.,/=#-])[+(]{0,2}\d(?:[ ()./\-–]{0,3}\d){6,18}(?![\w%]|[.,:]\d)")
# With its country; as North America writes it; or with a trunk prefix and in groups.
_PHONE = re.compile(
    r"\(?\+[1-9][^.]*|\+\d{1,3}(?:\.\d+){2,}"
    r"|(?:1[-. ])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])\d{3}[-. ]\d{4}"
    r"|\(?0[1-9]\d{0,3}\)?[-/ ]{1,3}\d{3,}(?:[- ]\d{2,})*|0[1-9](?:[ .]\d\d){4}"
)
_DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?\b|\d\d?[-./]\d\d?[-./]\d{2,4}\b(?![-./]\d)")
_CARD = re.compile(
    r"(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|6[25]\d\d|35\d\d)([ -]?)\d{4}\1\d{4}\1\d{4}"
    r"|3[47]\d\d([ -]?)\d{6}\2\d{5}"
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b", re.ASCII)
_IP = re.compile(
    r"(?<![\w.:])(?:\d{1,3}(?:\.\d{1,3}){3}(?!\.?\w)|[23][\da-f]{3}:[\da-f:]{4,34})", re.I
)
_SHORTEST_IBAN = 15


def is_phone_label(text: str) -> bool:
    return _PHONE_WORD.search(text) is not None


def kinds_in(text: str, is_labelled_phone: bool) -> Iterator[str]:
    if "@" in text and _EMAIL.search(text):
        yield "email"
    if any(map(_has_iban, _IBAN.findall(text))):
        yield "iban"
        text = _IBAN.sub("", text)
    if any(map(_is_address, _IP.findall(text))):
        yield "ip"
    for match in _RUN.finditer(text):
        run, digits = match[0], "".join(filter(str.isdecimal, match[0]))
        if _CARD.fullmatch(run) and _passes_luhn(digits):
            yield "card"
        elif len(digits) <= 15 and not _DATE.match(run):
            is_called = is_labelled_phone or is_phone_label(text[: match.start()][-16:])
            if is_called or (len(digits) >= 9 and _PHONE.fullmatch(run)):
                yield "phone"


def _has_iban(written: str) -> bool:
    """Its last group may be a word that follows it."""
    return _is_iban(written) or _is_iban(written.rpartition(" ")[0])


def _is_iban(written: str) -> bool:
    code = written.replace(" ", "")
    if len(code) < _SHORTEST_IBAN:
        return False
    return int("".join(str(int(sign, 36)) for sign in code[4:] + code[:4])) % 97 == 1


def _passes_luhn(digits: str) -> bool:
    doubled = [int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits))]
    return sum(sum(divmod(number, 10)) for number in doubled) % 10 == 0


def _is_address(written: str) -> bool:
    """Versions and paragraphs are numbered alike, but with small numbers; amounts in threes."""
    try:
        address = ipaddress.ip_address(written)
    except ValueError:
        return False
    if address.is_loopback or address.is_reserved:
        return False
    parts = address.packed
    return address.version == 6 or (parts[0] >= 10 and max(parts) > 30)
