import pytest

from tablejob.core.hosts import host_of


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://a-1.example/x@y/", "a-1.example"),
        ("http://A.Example/", "a.example"),
        ("http://a.example:80/", "a.example"),
        ("http://a.example?x/", "a.example"),
        ("http://a.example@b.example/", "b.example"),
        ("http://[::1]/", "::1"),
        ("http://[broken/", None),
        (None, None),
    ],
)
def test_the_host_is_in_lower_case_and_without_user_or_port(url, host):
    assert host_of(url) == host
