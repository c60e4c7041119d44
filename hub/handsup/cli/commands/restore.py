"""`handsup restore`."""

from contextlib import closing
from pathlib import Path

import click

from handsup.cli import options
from handsup.errors import HandsUpError
from handsup.store.backups import backups_in, restore
from handsup.store.folder import DataFolder


@click.command("restore")
@click.argument("backup", required=False, type=click.Path(dir_okay=False, path_type=Path))
@options.data
def command(backup: Path | None, data: Path) -> None:
    """Go back to a backup of the database, by default the newest.

    Stop the hub first. The database that is replaced is kept.
    """
    data = data.expanduser()
    with closing(DataFolder(data)) as folder:
        if backup is None:
            if not (backups := backups_in(data)):
                raise HandsUpError(f"There is no backup in {data / 'backups'}. Name a file.")
            backup = backups[-1]
        replaced = restore(folder, backup)
    click.echo(f"Restored {backup}.")
    if replaced:
        click.echo(f"The database that it replaced is kept in {replaced}.")
