"""The `neko-engine` command."""

import argparse
import asyncio
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from yarl import URL

from . import bug_report, self_description, settings
from .addon import background_tasks, options
from .api.authentication import is_loopback
from .api.server import listen
from .check import recordings
from .check.report import Outcome, check
from .engine import NAME, VERSION, Engine
from .private_link.port import PORT, PrivatePort

_LOGGER = logging.getLogger(__name__)

CONNECT_TIMEOUT_S = 5
ADDON_DATA = Path("/data")
_COMMANDS = """commands:
  serve  serve the models (the default)
  check  try the running engine's models, or start an engine for that if none is listening
  addon  serve as Home Assistant's add-on
"""


def main() -> None:
    """Run a command until it is done, or until SIGTERM or SIGINT."""
    parser = _parser()
    arguments = parser.parse_args()
    if arguments.recordings and arguments.command != "check":
        parser.error("--recordings is for check")
    if arguments.report and arguments.command != "check":
        parser.error("--report is for check")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    usual = logging.ERROR if arguments.command == "check" else logging.INFO
    logging.getLogger(__package__).setLevel(logging.DEBUG if arguments.verbose else usual)
    loop = asyncio.new_event_loop()
    task = loop.create_task(_RUN[arguments.command](arguments))
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, task.cancel)
    try:
        status = loop.run_until_complete(task)
    except asyncio.CancelledError:
        status = 130 if arguments.command == "check" else 0
    except (settings.SettingsError, recordings.RecordingsError) as err:
        parser.exit(2, f"{NAME}: {err}\n")
    except (OSError, OverflowError) as err:
        verb = "reach" if arguments.command == "check" else "listen on"
        parser.exit(1, f"{NAME}: cannot {verb} {arguments.host}:{arguments.port}: {err}\n")
    # A thread inside a model cannot be interrupted, and an ordinary exit would wait for it.
    logging.shutdown()
    os._exit(status)


def _parser() -> argparse.ArgumentParser:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(
        NAME,
        description="Neko's models on one OpenAI-style port.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("command", nargs="?", choices=_RUN, default="serve")
    add("--config", type=Path, metavar="FILE", help="the settings, in YAML")
    add(
        "--host",
        default="127.0.0.1",
        help="for plain HTTP; any but loopback needs a key (default: %(default)s)",
    )
    add("--port", type=int, default=4100, help="(default: %(default)s)")
    add(
        "--models-dir",
        type=Path,
        default=cache / "neko/models",
        metavar="DIR",
        help="where downloads are kept (default: %(default)s)",
    )
    add(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="keeps the certificate, and holds the add-on's options.json"
        f" (default: ~/.local/state/{NAME}; for addon, {ADDON_DATA})",
    )
    add("--verbose", action="store_true", help="log the models' errors, which may quote speech")
    add("--version", action="version", version=VERSION)
    add = parser.add_argument_group("for a Home Assistant on another machine").add_argument
    add("--private", action="store_true", help="also serve over TLS, and print the address")
    add("--private-host", default="0.0.0.0", metavar="HOST", help="(default: %(default)s)")
    add("--private-port", type=int, default=PORT, metavar="PORT", help="(default: %(default)s)")
    add = parser.add_argument_group("for check").add_argument
    add("--report", type=Path, metavar="FILE", help="write a report with no secrets, for a bug")
    add(
        "--recordings",
        type=Path,
        metavar="DIR",
        help=f"compare the recognisers on the sound files that its {recordings.LIST} lists",
    )
    add = parser.add_argument_group("for addon").add_argument
    add("--supervisor", default="http://supervisor", metavar="URL", help="the Supervisor's API")
    return parser


async def _serve(arguments: argparse.Namespace) -> int:
    chosen, private = settings.load(arguments.config), _private_port(arguments)
    if arguments.private and not chosen.api_key:
        raise settings.SettingsError("set api_key or NEKO_API_KEY to use --private")
    async with _running(chosen, arguments) as (engine, url):
        if not is_loopback(arguments.host):
            _LOGGER.warning(
                "%s is not encrypted. For another machine, use --private in place of --host", url
            )
        if arguments.private:
            await private.serve(engine, chosen.api_key)
            return 1
        return await asyncio.Future[int]()


async def _addon(arguments: argparse.Namespace) -> int:
    chosen = options.load(_data_dir(arguments))
    async with _running(chosen.settings, arguments) as (engine, url):
        await background_tasks.run(
            chosen, arguments.supervisor, engine, url, _private_port(arguments)
        )
        return await asyncio.Future[int]()


def _data_dir(arguments: argparse.Namespace) -> Path:
    """Not beside the models: a cache may be emptied, and backups leave it out."""
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return Path(
        arguments.data_dir or (ADDON_DATA if arguments.command == "addon" else state / NAME)
    )


def _private_port(arguments: argparse.Namespace) -> PrivatePort:
    return PrivatePort(arguments.private_host, arguments.private_port, _data_dir(arguments))


async def _check(arguments: argparse.Namespace) -> int:
    chosen, file = settings.load(arguments.config), arguments.report
    own = recordings.load(arguments.recordings) if arguments.recordings else []
    if file:
        _try_to_write(file)
    outcome = await _check_an_engine(chosen, own, arguments)
    if file:
        known = chosen if arguments.config else None  # or defaults would pass for the engine's
        engine = outcome.engine or await asyncio.to_thread(self_description.of_engine, known)
        _save(file, bug_report.as_text(engine | self_description.of_checks(outcome.results)), "w")
        print(f"\nWrote {file}, which holds no secrets, names or speech.", flush=True)
    return 0 if outcome.passed else 1


def _try_to_write(file: Path) -> None:
    """Fail now rather than after minutes of checks, and leave no empty report behind."""
    is_new = not os.path.lexists(file)
    _save(file, "", "a")
    if is_new:
        file.unlink()


def _save(file: Path, text: str, mode: str) -> None:
    try:
        with file.open(mode, encoding="utf-8") as stream:
            stream.write(text)
    except OSError as err:
        raise settings.SettingsError(f"--report: cannot write {file}: {err.strerror}") from err


async def _check_an_engine(
    chosen: settings.Settings, own: list[recordings.Recording], arguments: argparse.Namespace
) -> Outcome:
    """A second Gemma beside a running one would not fit in a Pi."""
    host, port = arguments.host, arguments.port
    try:
        (await asyncio.to_thread(socket.create_connection, (host, port), CONNECT_TIMEOUT_S)).close()
    except ConnectionRefusedError:
        if not is_loopback(host):
            raise
        print(f"Nothing is listening on {host}:{port}, so this starts an engine.", flush=True)
        arguments.port = 0  # the usual one stays free for a service that starts meanwhile
        async with _running(chosen, arguments) as (_, url):
            return await check(str(url), chosen.api_key, own)
    url = URL.build(scheme="http", host=host, port=port)
    return await check(str(url), chosen.api_key, own)


@asynccontextmanager
async def _running(
    chosen: settings.Settings, arguments: argparse.Namespace
) -> AsyncIterator[tuple[Engine, URL]]:
    if not chosen.api_key and not is_loopback(arguments.host):
        raise settings.SettingsError("set api_key or NEKO_API_KEY to listen beyond loopback")
    engine = Engine(chosen, arguments.models_dir)
    async with (
        listen(engine, chosen.api_key, arguments.host, arguments.port) as url,
        asyncio.TaskGroup() as tasks,
    ):
        running = tasks.create_task(engine.run())
        _LOGGER.info("Listening on %s", url)
        yield engine, URL(url)
        running.cancel()


_RUN = {"serve": _serve, "check": _check, "addon": _addon}
