"""Where a game is kept while it is played."""

import os
import time
from contextlib import closing, suppress
from pathlib import Path

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.saves import SaveFile
from superclub_dsl.match.session import Session


def _spare_folder() -> Path:
    if chosen := os.environ.get("SUPERCLUB_DSL_SAVES"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("superclub-dsl", appauthor=False) / "saves"


def spare_path(session: Session) -> Path:
    name = f"{session.program.name[:40]}-{time.strftime('%Y%m%d-%H%M')}-{os.urandom(2).hex()}.jsonl"
    return _spare_folder() / name


def save_copy(session: Session, path: Path) -> None:
    """Write the game so far to a new file."""
    with closing(SaveFile.create(path, session.header)) as file:
        file.keep(session.log)


class Archive:
    """Without a file of the person's choosing, a game may be kept in a `spare` one, from their first
    choice until it is over."""

    def __init__(self, session: Session, file: SaveFile | None, spare: Path | None = None) -> None:
        self.session, self.file, self.spare = session, file, spare

    @property
    def lasting_path(self) -> str | None:
        """The file that will be there after `close`."""
        return str(self.file.path) if self.file and not (self.spare and self.session.over) else None

    def go_back_to(self, earlier: Session) -> None:
        if self.file:
            self.file.cut_back(len(earlier.log))
        self.session = earlier

    def keep(self) -> None:
        if self.spare is None:
            self.flush()
            return
        try:
            if self.file is None:
                with suppress(OSError):  # creating the file will say what is wrong
                    self.spare.parent.mkdir(parents=True, exist_ok=True)
                self.file = SaveFile.create(self.spare, self.session.header)
            self.flush()
        except RulesError as error:  # nobody asked for this file, so the game goes on without it
            self.session.warn(
                error.diagnostics[0], "so this game is not being kept; `--save FILE` chooses a place"
            )
            self.close()
            self.file = self.spare = None

    def flush(self) -> None:
        if self.file:
            self.file.keep(self.session.log)

    def close(self) -> None:
        if self.file:
            self.file.close()
            if self.spare and self.session.over:
                with suppress(OSError):
                    self.spare.unlink()
