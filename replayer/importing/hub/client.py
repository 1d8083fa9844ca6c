"""Lists and downloads one folder of a dataset, through huggingface-hub."""

import hashlib
import logging
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import TypeVar

import httpx2
from huggingface_hub import RepoFile, constants, errors, hf_hub_download, list_repo_tree
from huggingface_hub.utils import (  # type: ignore[attr-defined]
    HfUri,
    parse_hf_uri,
    parse_ratelimit_headers,
)

from replayer.formats.layouts.allowlist import is_safe
from replayer.importing.files import InputError

T = TypeVar("T")

_OTHER_TAB = re.compile(r"(?<!hf:/)(/datasets/[^/]+/[^/]+)/(viewer|discussions|commits)\b.*")
_EXPECTED = "expected hf://datasets/OWNER/NAME[@REVISION][/FOLDER], or a link to a dataset's page"
_RATE_LIMIT_WINDOW_SECONDS = 300
_CAUSES = {
    errors.GatedRepoError: "the dataset is gated: ask for access on the hub, and set HF_TOKEN",
    errors.RepositoryNotFoundError: "there is no such dataset (a private one needs HF_TOKEN)",
    errors.RemoteEntryNotFoundError: "the dataset has nothing at that path, or only a file",
    errors.RevisionNotFoundError: "the dataset has no such branch, tag or commit",
}

# The library prints its own waits and retries, which the root logger would print again.
logging.getLogger("huggingface_hub").propagate = False


class UnreachableError(InputError):
    """The hub cannot be reached, so further requests would fail too."""


class HubFolder:
    """A folder on the hub. Its files' paths start with its own name, as on disk."""

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        self.address, self._warn = address.rstrip("/"), warn
        uri = _parsed(self.address)
        self._repo, self._folder, self._revision = uri.id, uri.path_in_repo or None, uri.revision
        # Runs and agents are named after the folders above an hour, so a copy keeps them all.
        self._name = self._repo.partition("/")[2]
        self.place = PurePosixPath(self._name, self._folder or "")

    def list_files(self) -> dict[str, RepoFile]:
        def listing() -> list[RepoFile]:
            tree = list_repo_tree(
                self._repo,
                self._folder,
                recursive=True,
                revision=self._revision,
                repo_type="dataset",
            )
            return [item for item in tree if isinstance(item, RepoFile)]

        above, files = f"{self.place.parent}/", self._ask(listing, self.address)
        return {f"{self._name}/{file.path}".removeprefix(above): file for file in files}

    def hash_of(self, folder: str, files: Iterable[RepoFile]) -> str:
        """The folder's address, a space, and a hash that changes when its files do."""
        listed = sorted((file.path, file.blob_id, file.lfs and file.lfs.sha256) for file in files)
        digest = hashlib.sha256(repr(listed).encode()).hexdigest()
        return f"{self._repo}:{self.place.parent / folder} {digest}"

    def download(self, path: str, copy: Path) -> None:
        """Saves a file where `local_path` says. The library resumes a transfer that breaks off."""
        name = (self.place.parent / path).relative_to(self._name).as_posix()
        # The library keeps notes beside its downloads, under names that look like a run's.
        downloads = copy / f"{self._name}.downloads"

        def fetch() -> None:
            file = hf_hub_download(
                self._repo, name, revision=self._revision, repo_type="dataset", local_dir=downloads
            )
            Path(file).rename(self.local_path(path, copy))

        self._ask(fetch, f"hf://datasets/{self._repo}/{name}")

    def local_path(self, path: str, copy: Path) -> Path:
        """Where a file belongs in a copy of the dataset. Makes the folders above it."""
        file = copy / self.place.parent / path
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def _ask(self, request: Callable[[], T], about: str) -> T:
        """Retries for as long as the hub limits the rate. The library gives up after five tries."""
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


def _parsed(address: str) -> HfUri:
    """Reads the dataset that an address names. Requests go to the hub, whatever the link's host."""
    with suppress(ValueError):
        uri = parse_hf_uri(_OTHER_TAB.sub(r"\1", address), constants.ENDPOINT)
        if uri.type == "dataset" and is_safe(f"{uri.id}/{uri.path_in_repo}".rstrip("/")):
            return uri
    raise InputError(f"{address}: {_EXPECTED}")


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
