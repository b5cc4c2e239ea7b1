"""reader."""

import typer

app = typer.Typer()
