"""What MkDocs needs to make of the Markdown pages a site that works from a folder, with no server."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files


def on_files(files: Files, config: MkDocsConfig) -> Files:
    changes = (Path(config.docs_dir).parent / "CHANGELOG.md").read_text(encoding="utf-8")
    files.append(File.generated(config, "changelog.md", content=changes.replace("](docs/", "](")))
    return files


def on_page_content(html: str, **_: object) -> str:
    """A bar in a table's cell is written with a backslash, which Python-Markdown leaves in code."""
    return re.sub(r"<td>.*?</td>", lambda cell: cell[0].replace("\\|", "|"), html)


@event_priority(-100)  # type: ignore[untyped-decorator, unused-ignore]
def on_post_build(config: MkDocsConfig) -> None:
    """A page that is opened from a folder may load a script, but may not fetch JSON."""
    index = Path(config.site_dir, "search/search_index.json")
    script = f"const searchIndex = {index.read_text(encoding='utf-8')};"
    index.with_suffix(".js").write_text(script, encoding="utf-8")
    index.unlink()
