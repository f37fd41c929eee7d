"""Downloading from the Hugging Face Hub: the only code that opens a connection."""

import io
from functools import partial
from pathlib import Path
from typing import Any

from dictate.callbacks import Progress
from dictate.errors import DictateError
from dictate.pretrained.conversion import family_of

_SMALL_FILES = (".json", ".txt", ".model", ".spm")


class NotOnHub(DictateError):
    """The Hub answered, and will not give us this model."""


def download(name: str, folder: Path, progress: Progress) -> str:
    """Fetch a checkpoint into `folder`, keeping what an earlier try got. Returns its licence."""
    import huggingface_hub as hub
    from huggingface_hub.errors import HFValidationError
    from tqdm import tqdm

    task = f"Downloading {name}"

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(**options)

        def display(self, *_: Any, **__: Any) -> None:
            # Only the weights take long enough to be worth a bar.
            if self.total and self.total > 10e6:
                progress(task, self.n, self.total)

    hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    listing = None
    try:
        listing = hub.model_info(name, timeout=30)
        names = [file.rfilename for file in listing.siblings or () if "/" not in file.rfilename]
        weights = [file for file in names if file.startswith("model") and "safetensors" in file]
        weights = weights or [file for file in names if file.startswith("pytorch_model")]
        get = partial(hub.hf_hub_download, revision=listing.sha, local_dir=folder, tqdm_class=Bar)
        for file in names:
            if file.endswith(_SMALL_FILES) and "fp32" not in file:
                get(name, file)
        # A model that cannot be run is refused before its weights come.
        family_of(folder, name)
        for file in weights:
            # Some repositories hold the same weights a second time, at double the size.
            if "fp32" not in file:
                get(name, file)
    except DictateError:
        raise
    except HFValidationError as error:
        raise NotOnHub(f"No model {name}: it is neither a folder nor a Hub name.") from error
    except Exception as error:
        # The client's connection errors come from whichever HTTP library it is built on.
        if status := _refusal(error, listed=listing is not None):
            raise NotOnHub(
                f"No model {name}: it is not a folder, and the Hub does not offer it "
                f"(HTTP {status})."
            ) from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise DictateError(f"{name} is not installed and cannot be downloaded: {cause}") from error
    progress(task, 1, 1)
    return str((listing.card_data and listing.card_data.get("license")) or "unknown")


def _refusal(error: Exception, *, listed: bool) -> int | None:
    """The status, if asking again will not help. A stale token also gives 401, and a firewall
    before the file servers 403."""
    from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

    if not isinstance(error, HfHubHTTPError):
        return None
    status = error.response.status_code
    lasting = isinstance(error, RepositoryNotFoundError) or (status in (403, 404) and not listed)
    return status if lasting else None
