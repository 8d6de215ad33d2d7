import os
from pathlib import Path

import pytest

from tests.lsp.editor import SERVER, environment


@pytest.fixture
def editor_environment(tmp_path):
    """Away from the user's own settings, with this installation's server first on the PATH."""
    path = os.pathsep.join([str(Path(SERVER).parent), os.environ["PATH"]])
    return environment(tmp_path) | {"PATH": path, "XDG_STATE_HOME": str(tmp_path / "state")}
