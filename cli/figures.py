"""figures."""

import typer

app = typer.Typer()
