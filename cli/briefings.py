"""briefings."""

import typer

app = typer.Typer()
