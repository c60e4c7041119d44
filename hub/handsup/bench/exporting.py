"""Somebody who downloads the whole history, over and over."""

import http.client
import threading
from contextlib import closing

from handsup.bench.hub_process import HubProcess
from handsup.errors import HandsUpError

PATH = "/api/v1/history/rounds.csv"


class Downloads:
    def __init__(self, hub: HubProcess) -> None:
        self._hub = hub
        self._bytes = 0
        self._failure = ""
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="downloads", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping = True
        self._thread.join()

    def megabytes(self) -> float:
        """So far. Refuses if the export failed, since the hub would then have had an easy time."""
        if self._failure or not self._bytes:
            raise HandsUpError(f"The hub did not export its history: {self._failure or 'no data'}")
        return self._bytes / 1e6

    def _run(self) -> None:
        try:
            while not self._stopping and not self._failure:
                self._download()
        except (OSError, http.client.HTTPException) as error:
            self._failure = repr(error)

    def _download(self) -> None:
        with closing(self._hub.connect()) as connection:
            connection.request("GET", PATH, headers=self._hub.headers)
            with connection.getresponse() as response:
                if response.status != 200:
                    self._failure = response.read().decode()
                while not self._stopping and (data := response.read1(1 << 16)):
                    self._bytes += len(data)
