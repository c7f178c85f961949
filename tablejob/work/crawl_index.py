"""The captures of chosen hosts and languages in Common Crawl's columnar index.

Its files are only roughly sorted, so every footer is read, and every row group that its statistics
do not rule out.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from tablejob.errors import UsageError
from tablejob.output.parquet_reader import ParquetReader
from tablejob.settings import UNKNOWN_LANGUAGE, Settings
from tablejob.storage import listings
from tablejob.storage.addresses import without_secrets
from tablejob.storage.chosen_hosts import ChosenHosts, chosen_hosts
from tablejob.storage.index_keys import HostKeys
from tablejob.storage.opening import ranges_at
from tablejob.text.language import language_code
from tablejob.work.capture_rows import INDEX, capture_rows, naming_of, note, where_true

_KEY, _HOST = "url_surtkey", "url_host_name"

_keys_of = lru_cache(maxsize=1)(HostKeys)


def index_files(crawl: str, settings: Settings) -> list[str]:
    """Those of successful captures. The listing also has other subsets, and a bare folder."""
    try:
        addresses = listings.index_addresses(crawl, settings)
    except UsageError as error:
        whole = without_secrets(listings.listing_of_crawl(crawl, settings))
        raise UsageError(f"{error} To do without the index, name {whole} instead.") from None
    paths = {address: address.partition("?")[0] for address in addresses}
    files = [
        a for a, path in paths.items() if "/subset=warc/" in path and path.endswith(".parquet")
    ]
    if not files:
        raise UsageError(f"The index of {crawl} lists no Parquet file of the subset warc.")
    return files


def index_rows(address: str, settings: Settings) -> Iterator[pa.RecordBatch]:
    hosts, where, kept = chosen_hosts(settings), without_secrets(address), 0
    with ranges_at(address, settings) as ranges:
        reader = ParquetReader(ranges, where)
        naming_of(reader.columns, where)
        for group in range(reader.metadata.num_row_groups):
            for rows in _chosen_rows(reader, group, hosts, settings.language):
                captures = capture_rows(
                    rows, INDEX, where, None if _HOST in reader.columns else hosts
                )
                kept += captures.num_rows
                yield captures
    yield note(skipped=reader.metadata.num_rows - kept)


def _chosen_rows(
    reader: ParquetReader, group: int, hosts: ChosenHosts | None, languages: Collection[str]
) -> Iterator[pa.RecordBatch]:
    """The small column of hosts comes first, as it often shows that the others are not needed."""
    passing = None
    if hosts and hosts.wanted:
        bounds = reader.bounds(group, _KEY)
        if bounds and not _keys_of(hosts.wanted).may_lie_between(*bounds):
            return
    if hosts and _HOST in reader.columns:
        names = (rows[_HOST].cast(pa.string()) for rows in reader.batches(group, [_HOST]))
        passing = pa.chunked_array([where_true(each, hosts.passes) for each in names], pa.bool_())
        if not pc.any(passing).as_py():
            return
    start = 0
    for batch in reader.batches(group, INDEX):
        rows = batch
        if passing is not None:
            rows = rows.filter(passing.slice(start, batch.num_rows).combine_chunks())
        start += batch.num_rows
        if languages and INDEX.languages in reader.columns:
            listed = rows[INDEX.languages].cast(pa.string())
            rows = rows.filter(where_true(listed, partial(_may_be_in, languages)))
        if rows.num_rows:
            yield rows


def _may_be_in(wanted: Collection[str], listed: str | None) -> bool:
    """A page that the crawl could not place may still declare its language."""
    codes = [language_code(tag) or UNKNOWN_LANGUAGE for tag in (listed or "").split(",")]
    return codes[0] == UNKNOWN_LANGUAGE or any(code in wanted for code in codes)
