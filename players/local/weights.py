"""Gets the weights: one download and conversion per machine, whose progress any process can read."""

import io
import json
import logging
import os
import shutil
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from tqdm import tqdm

from players.local.catalogue import LocalModel, configured

logger = logging.getLogger(__name__)

REPORT_EVERY = 0.25


class Stage(StrEnum):
    ABSENT = "absent"
    DOWNLOADING = "downloading"
    CONVERTING = "converting"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Status:
    stage: Stage
    percent: int = 0
    reason: str = ""

    @property
    def busy(self) -> bool:
        return self.stage in (Stage.DOWNLOADING, Stage.CONVERTING)


class Unavailable(Exception):
    """The weights could not be had. The message says why."""


_starting = threading.Lock()
_fetches: dict[Path, threading.Thread] = {}
# Kept in memory too, since the failure may be that nothing can be written.
_failures: dict[Path, Status] = {}


def status() -> Status:
    model = configured()
    if os.path.isdir(model.folder):
        return Status(Stage.READY)
    recorded = _recorded(model)
    if _fetching_here(model):
        return recorded if recorded.busy else Status(Stage.DOWNLOADING)
    if recorded.busy and _fetching_elsewhere(model):
        return recorded
    if recorded.stage == Stage.FAILED:
        return recorded
    if os.path.isdir(model.folder):  # It was finished while we looked.
        return Status(Stage.READY)
    return _failures.get(model.folder, Status(Stage.ABSENT))


def start() -> None:
    """Begins or retries in the background, with a bar on stderr, unless the weights are here or coming."""
    model = configured()
    with _starting:
        if not os.path.isdir(model.folder) and not _fetching_here(model):
            _fetches[model.folder] = threading.Thread(target=_fetch_with_bar, args=[model], daemon=True)
            _fetches[model.folder].start()


def wait() -> None:
    """Gets the weights if need be. Raises Unavailable."""
    start()
    if fetch := _fetches.get(configured().folder):
        fetch.join()
    if (now := status()).stage != Stage.READY:
        raise Unavailable(f"The local model is not available. {now.reason}")


def discard() -> Unavailable:
    """Throws away converted weights that will not load, so that a retry makes them afresh."""
    model = configured()
    shutil.rmtree(model.folder, ignore_errors=True)
    _fail(model, reason := "Its files could not be loaded. A retry will make them again.")
    return Unavailable(f"The local model is not available. {reason}")


def _fetching_here(model: LocalModel) -> bool:
    return model.folder in _fetches and _fetches[model.folder].is_alive()


def _fetching_elsewhere(model: LocalModel) -> bool:
    """The system drops a lock when its holder dies, so a killed download does not look busy for ever."""
    try:
        with FileLock(model.folder.with_suffix(".lock"), timeout=0):
            return False
    except Timeout:
        return True


def _recorded(model: LocalModel) -> Status:
    try:
        fields = json.loads(model.folder.with_suffix(".json").read_text())
    except (OSError, ValueError):
        return Status(Stage.ABSENT)
    return Status(Stage(fields["stage"]), fields["percent"], fields["reason"])


def _record(model: LocalModel, now: Status) -> None:
    draft = model.folder.with_suffix(".draft")
    draft.write_text(json.dumps(asdict(now)))
    draft.replace(model.folder.with_suffix(".json"))


def _fail(model: LocalModel, reason: str) -> None:
    _failures[model.folder] = Status(Stage.FAILED, reason=reason)
    with suppress(OSError):
        _record(model, _failures[model.folder])


def _fetch_with_bar(model: LocalModel) -> None:
    """The bar follows the status file, so it also shows a download that another process is making."""
    fetch = threading.Thread(target=_fetch, args=[model], daemon=True)
    fetch.start()
    with tqdm(desc=f"Getting {model.name}", total=100, bar_format="{desc} {percentage:3.0f}%|{bar}|") as bar:
        while fetch.is_alive():
            now = _recorded(model)
            if now.busy and now.percent != bar.n:
                bar.n = now.percent
                bar.set_description_str(f"{now.stage.capitalize()} {model.name}")
            fetch.join(REPORT_EVERY)
        if os.path.isdir(model.folder):
            bar.n = 100


def _fetch(model: LocalModel) -> None:
    try:
        model.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(model.folder.with_suffix(".lock")):
            if not model.folder.is_dir():
                _install(model)
    except Exception as error:
        logger.debug("Could not get %s", model.name, exc_info=True)
        _fail(model, _explain(error))


def _install(model: LocalModel) -> None:
    from players.local.convert import convert

    _record(model, Status(Stage.DOWNLOADING))
    source = _download(model)
    partial = model.folder.with_suffix(".partial")
    try:
        for done in convert(source, partial, model.bits):
            _record(model, Status(Stage.CONVERTING, int(100 * done)))
        partial.rename(model.folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _download(model: LocalModel) -> Path:
    from huggingface_hub import hf_hub_download

    class Reporter(tqdm):  # type: ignore[type-arg]
        """A progress bar that writes to the status file instead of the terminal."""

        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), file=io.StringIO(), mininterval=REPORT_EVERY)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            _record(model, Status(Stage.DOWNLOADING, min(100, int(100 * self.n / model.download_bytes))))

    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        path = hf_hub_download(model.repository, name, revision=model.revision, tqdm_class=Reporter)
    return Path(path).parent


def _explain(error: Exception) -> str:
    """A reason fit for a public page: no paths and no addresses."""
    from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

    for cause in (error, error.__cause__):
        if isinstance(cause, HfHubHTTPError):
            return f"Hugging Face refused the download (HTTP {cause.response.status_code})."
    if isinstance(error, LocalEntryNotFoundError):
        return "Hugging Face could not be reached. Check the server's internet connection."
    if isinstance(error, OSError) and error.strerror:
        return f"The model could not be saved: {error.strerror.lower()}."
    return f"The download was cut off or damaged ({type(error).__name__})."
