"""links."""

import typer

app = typer.Typer()
