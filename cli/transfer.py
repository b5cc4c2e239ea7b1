"""transfer."""

import typer

app = typer.Typer()
