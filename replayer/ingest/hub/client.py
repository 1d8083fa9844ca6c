"""Lists and downloads one folder of a dataset, through huggingface-hub."""

import logging
import re
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import TypeVar

import httpx2
from huggingface_hub import RepoFile, errors, hf_hub_download, list_repo_tree
from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

from replayer.formats.layouts.allowlist import is_safe
from replayer.ingest.files import InputError

T = TypeVar("T")

_ADDRESS = re.compile(r"hf://datasets/(?P<repo>[\w.-]+/[\w.-]+)(/(?P<folder>.+))?")
_RATE_LIMIT_WINDOW_SECONDS = 300
_CAUSES = {
    errors.GatedRepoError: "the dataset is gated: ask for access on the hub, and set HF_TOKEN",
    errors.RepositoryNotFoundError: "there is no such dataset (a private one needs HF_TOKEN)",
    errors.RemoteEntryNotFoundError: "the dataset has nothing at that path",
}

# The library prints its own waits and retries, which the root logger would print again.
logging.getLogger("huggingface_hub").propagate = False


class UnreachableError(InputError):
    """No other request is likely to do better."""


class HubFolder:
    """Its files' paths start with its own name, as they do for a folder on disk."""

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        self.address = address.rstrip("/")
        match = _ADDRESS.fullmatch(self.address)
        if not (match and is_safe(self.address.removeprefix("hf://"))):
            raise InputError(f"{address}: expected hf://datasets/OWNER/NAME[/FOLDER]")
        self._repo, self._folder, self._warn = match["repo"], match["folder"], warn
        # Runs and agents are named after the folders above an hour, so a copy keeps them all.
        self._name = self._repo.partition("/")[2]
        self.place = PurePosixPath(self._name, self._folder or "")

    def list_files(self) -> list[str]:
        def listing() -> list[str]:
            tree = list_repo_tree(self._repo, self._folder, recursive=True, repo_type="dataset")
            return [f"{self._name}/{item.path}" for item in tree if isinstance(item, RepoFile)]

        above = f"{self.place.parent}/"
        return [path.removeprefix(above) for path in self._ask(listing, self.address)]

    def download(self, path: str, copy: Path) -> None:
        """Saves a file where `local_path` says. The library resumes a transfer that breaks off."""
        name = (self.place.parent / path).relative_to(self._name).as_posix()
        # The library keeps notes beside its downloads, under names that look like a run's.
        downloads = copy / f"{self._name}.downloads"

        def fetch() -> None:
            file = hf_hub_download(self._repo, name, repo_type="dataset", local_dir=downloads)
            Path(file).rename(self.local_path(path, copy))

        self._ask(fetch, f"hf://datasets/{self._repo}/{name}")

    def local_path(self, path: str, copy: Path) -> Path:
        """Where a file belongs in a copy of the dataset. Makes the folders above it."""
        file = copy / self.place.parent / path
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def _ask(self, request: Callable[[], T], about: str) -> T:
        """The library waits out a rate limit five times, and then gives up."""
        while True:
            try:
                return request()
            except (OSError, ValueError, httpx2.HTTPError) as error:
                # A download that cannot start reports only that the file is not on disk.
                hidden = isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__
                cause = hidden or error
                seconds = _rate_limit_seconds(cause)
                if seconds is None:
                    raise _explained(cause, about) from error
            self._warn(f"The hub's rate limit is reached. Waiting {seconds} s.")
            time.sleep(seconds)


def _rate_limit_seconds(error: BaseException) -> int | None:
    if not isinstance(error, errors.HfHubHTTPError) or isinstance(error, errors.EgressLimitError):
        return None
    if error.response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
        return None
    limit = parse_ratelimit_headers(error.response.headers)
    return limit.reset_in_seconds + 1 if limit else _RATE_LIMIT_WINDOW_SECONDS


def _explained(error: BaseException, about: str) -> InputError:
    if isinstance(error, httpx2.TransportError):
        advice = "Run the same command again to go on."
        return UnreachableError(f"{about}: cannot reach the hub ({error}). {advice}")
    causes = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
    return InputError(f"{about}: {next(causes, ' '.join(str(error).split()))}")
