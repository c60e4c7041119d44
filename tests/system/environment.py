import os
import subprocess
import sysconfig
import venv

from tests import needs
from tests.needs import ROOT
from tests.rig import hub_process


class Environment:
    """A virtual environment outside the checkout. It installs from local files only.

    It can import whatever is installed in the `lent` folders, and the checkout's dependencies.
    """

    def __init__(self, folder, *lent):
        venv.create(folder / "env", symlinks=True)
        [self.site] = (folder / "env").glob("lib/*/site-packages")
        # A folder added this way does not bring its link to the checkout.
        folders = [*map(str, lent), sysconfig.get_path("purelib")]
        (self.site / "dependencies.pth").write_text("\n".join(folders))
        self.folder, self.python = folder, folder / "env" / "bin" / "python"
        self.away = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": ""}}

    def install(self, *packages):
        uv = needs.program(str(ROOT / ".tools/uv/bin/uv"), "uv")
        flags = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache", "--quiet"]
        command = [uv, "pip", "install", "--python", self.python, *flags, *packages]
        subprocess.run(command, check=True, **self.away)

    def run(self, *arguments):
        return subprocess.check_output([self.python, *arguments], text=True, **self.away)

    def hub(self, *more, command="serve"):
        data = self.folder / "data"
        return hub_process(data, *more, command=command, python=self.python, **self.away)
