"""Lists of hosts, each of which stands for its subdomains too."""

from tablejob.core.hosts import canonical_host, host_named, is_among
from tablejob.storage.text_files import read_hosts

__all__ = ["canonical_host", "host_named", "is_among", "read_hosts"]
