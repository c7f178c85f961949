"""The file of a trained model: gzipped JSON, never pickle."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from tablejob.errors import UsageError


class ModelFile(NamedTuple):
    """The model called `name`: the one that ships in `package`, or the user's at `path`."""

    name: str
    package: str
    format_version: int
    path: str | None = None

    def digest(self) -> str:
        return hashlib.sha256(self._bytes()).hexdigest()[:16]

    def load(self) -> dict[str, Any]:
        packed = self._bytes()
        try:
            content = json.loads(gzip.decompress(packed))
        except (OSError, EOFError, ValueError, zlib.error):
            content = None
        if not isinstance(content, dict) or content.get("model") != self.name:
            raise UsageError(f"{self.path} is no {self.name} model made by `tablejob train`.")
        if content.get("format_version") != self.format_version:
            raise UsageError(
                f"{self.path} has format version {content.get('format_version')}, but this "
                f"tablejob reads version {self.format_version}."
            )
        return content

    def save(self, content: Mapping[str, Any]) -> Path:
        """The same content gives the same bytes. With no `path`, the shipped model is replaced."""
        whole = {"model": self.name, "format_version": self.format_version, **content}
        text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        path = Path(self.path or str(self._shipped()))
        try:
            path.write_bytes(gzip.compress(text.encode(), mtime=0))
        except OSError as error:
            raise UsageError(f"Cannot write the model {path}: {error.strerror}.") from None
        return path

    def _shipped(self) -> Traversable:
        return resources.files(self.package) / f"{self.name}.json.gz"

    def _bytes(self) -> bytes:
        shipped = self._shipped()
        try:
            return (Path(self.path) if self.path else shipped).read_bytes()
        except OSError as error:
            place = self.path or shipped
            raise UsageError(f"Cannot read the model {place}: {error.strerror}.") from None
