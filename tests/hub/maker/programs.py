"""Stand-ins for the system's programs. They are alone on PATH, so no real one can run."""


class Programs:
    def __init__(self, folder, monkeypatch):
        self._folder, self._log = folder / "bin", folder / "ran"
        self._folder.mkdir()
        self._log.touch()
        monkeypatch.setenv("PATH", str(self._folder))

    def add(self, name, script=""):
        path = self._folder / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self._log}"\n{script}\n')
        path.chmod(0o755)

    def ran(self):
        return self._log.read_text().splitlines()
