"""Writing exports among the player's own files, without costing them any."""

from collections.abc import Container, Mapping
from pathlib import Path
from uuid import uuid4

from oracle.errors import Illegal, StorageError


def save_files(folder: Path, files: Mapping[str, bytes], *, replace: bool = False, ours: Container[bytes] = ()) -> None:
    """Write all the files, or none if any would replace something else. `ours` is content that may be replaced."""
    try:
        paths = {folder / name: data for name, data in files.items()}
        if blocked := next((path for path in paths if path.exists() and not path.is_file()), None):
            raise Illegal(f"{blocked} is a folder or a device. Give the name of a file.")
        there = {path: path.read_bytes() for path in paths if path.exists()}
        theirs = [path for path, data in there.items() if data != paths[path] and data and data not in ours]
        if theirs and not replace:
            others = f" (and so would {len(theirs) - 1} more)" if theirs[1:] else ""
            raise Illegal(
                f"{theirs[0]} would be overwritten{others}. Nothing was written: choose another name, or --force."
            )
        for path, data in paths.items():
            if there.get(path) != data:
                _write(path, data)
    except OSError as error:
        raise StorageError(f"The export cannot be written in {folder}: {error.strerror}.") from error


def _write(path: Path, data: bytes) -> None:
    """A full disk leaves the old file, never half of the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
