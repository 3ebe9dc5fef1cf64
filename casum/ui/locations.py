"""Where the pages, the samples and the command are, whether installed or in a checkout."""

import shlex
import shutil
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
FRONTEND = _PACKAGE / "frontend" if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parent
SAMPLES = FRONTEND / "sample_topics"


def runnable(command: str) -> str:
    """A `casum …` command that works in a new terminal, where no environment is activated."""
    program = shutil.which("casum", path=Path(sys.executable).parent)
    start = [program] if program else [sys.executable, "-m", "casum"]
    return shlex.join(start) + command.removeprefix("casum")
