"""A result that is a dict, and shows itself as its page in a notebook."""
import contextlib
import functools
import html
import importlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._program import Scenario, ask


class Result(dict[str, Any]):
    """What `--format json` prints. `page` is what `--html` writes.

    It is copied, pickled and written as YAML as a plain dict, so what is stored opens without this
    package.
    """

    page = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's styles and scripts apart from the notebook's."""
        if not self.page:
            return None
        return (f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self.page)}"'
                ' title="slicesim" style="width: 100%; height: 40em; border: 0"></iframe>')


@functools.cache
def _register_with_pyyaml() -> None:
    """PyYAML, where it is installed, writes no subclass of dict as a mapping unless told to."""
    with contextlib.suppress(ImportError):
        known = importlib.import_module("yaml.representer")
        for representer in (known.SafeRepresenter, known.Representer):
            representer.add_multi_representer(
                Result, lambda dumper, result: dumper.represent_data(dict(result)))


def ask_with_page(command: str, operands: Sequence[Scenario], flags: Sequence[str]) -> Result:
    """The page comes from the same run, since the scenario's files may be gone when it is shown."""
    _register_with_pyyaml()
    with tempfile.TemporaryDirectory(prefix="slicesim-") as folder:
        page = Path(folder) / "page.html"
        result = Result(ask(command, operands, [*flags, f"--html={page}"]))
        result.page = page.read_text(encoding="utf-8")
    return result
