"""An MCP server that searches, reads and writes the files of one folder, on loopback."""

import sys
from pathlib import Path

from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations

folder, port = Path(sys.argv[1]), int(sys.argv[2])
server = FastMCP("files", host="127.0.0.1", port=port, log_level="ERROR")
READS = ToolAnnotations(readOnlyHint=True) if "--annotate" in sys.argv else None


@server.tool(annotations=READS)
def search_files(word: str) -> str:
    """Return the names of the files that hold a word."""
    return " ".join(file.name for file in folder.iterdir() if word in file.read_text())


@server.tool(annotations=READS)
def read_file(name: str) -> str:
    """Return a file's text."""
    return (folder / Path(name).name).read_text()


@server.tool()
def write_file(name: str, text: str) -> str:
    """Replace a file's text."""
    (folder / Path(name).name).write_text(text)
    return "written"


server.run("streamable-http")
