"""Where a game is kept while it is played."""

import os
import time
from contextlib import suppress
from pathlib import Path

from superclub_dsl.app.play.session import Session
from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.saves import SaveFile
from superclub_dsl.frontends.cli.common import shell_line


def _spare_folder() -> Path:
    if chosen := os.environ.get("SUPERCLUB_DSL_SAVES"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("superclub-dsl", appauthor=False) / "saves"


def resume_command(path: Path, session: Session) -> str:
    words = ["superclub-dsl", "play", "--resume", str(path)]
    steps = session.rules.step_limit
    return shell_line([*words, "--max-steps", str(steps)] if steps > limits.STEPS else words)


class Archive:
    """Without a file of the person's choosing, a game is kept in their data folder from their first
    choice until it is over."""

    def __init__(self, session: Session, file: SaveFile | None) -> None:
        self.session, self.file = session, file
        self.spare: Path | None = None
        if file is None and session.people:
            name = f"{session.program.name[:40]}-{time.strftime('%Y%m%d-%H%M')}-{os.urandom(2).hex()}.jsonl"
            self.spare = _spare_folder() / name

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
