"""The command that tells who is who."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphstore.notices import log

from .common import CollectionName, Format, counted, emit, open_store, table

if TYPE_CHECKING:
    from graphstore.model.entities import CitedSentence, Entity, Portrait

app = typer.Typer()

_SHOWN = 30


@app.command()
def who(
    collection: CollectionName,
    name: Annotated[str | None, typer.Argument(help="Any form of a name. Without it, all are listed.")] = None,
    kind: Annotated[Literal["person", "organisation", "place"] | None, typer.Option(help="Only this kind.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help=f"Entities, or with NAME sentences. [default: {_SHOWN}, all as JSON; with NAME 5]"),
    ] = None,
    format: Format = "text",
) -> None:
    """List the people, organisations and places, or show what the reports tell of one."""
    with open_store() as store:
        if name is not None:
            found = store.who(collection, name, kind=kind, limit=limit or 5)
            from msgspec.structs import asdict

            details = asdict(found)
            emit({"entities": [details.pop("entity")], **details}, format, lambda: _portrait(found))
            return
        most = limit or (_SHOWN if format == "text" else None)
        cast = store.entities(collection, kind=kind, limit=most and most + 1)
    emit({"entities": cast[:most]}, format, lambda: _cast(cast[:most]))
    if most and len(cast) > most:
        log.info("Less important ones are left out; --limit shows more.")


def _cast(cast: "list[Entity]") -> str:
    rows = [(e.name, e.kind, e.texts, f"{e.role} [{e.role_document}]" if e.role else "") for e in cast]
    return table(("name", "kind", "texts", "role"), rows, widest=44) if rows else "No names found."


def _portrait(found: "Portrait") -> str:
    entity = found.entity
    numbers: dict[tuple[str, str | None], int] = {}

    def cited(sentence: "CitedSentence") -> str:
        return f"[{numbers.setdefault((sentence.document, sentence.source), len(numbers) + 1)}]"

    lines = [
        f"{entity.name} ({entity.kind})"
        + (f": {entity.role} {cited(found.role_sentence)}" if found.role_sentence else "")
    ]
    lines += [f"Also written: {'; '.join(entity.aliases)}"] * bool(entity.aliases)
    lines.append(f"Named in {counted(entity.sentences, 'sentence')} of {counted(entity.texts, 'distinct text')}.")
    sections = {
        "First mention": [found.first],
        "Last mention": [found.last] * (found.last != found.first),
        "Said": found.said,
        f"Said of {entity.name}": found.said_of,
    }
    for heading, sentences in sections.items():
        lines += ["", heading] * bool(sentences)
        lines += [f"  {(s.date or 'undated')[:10]:<10}  {s.text} {cited(s)}" for s in sentences]
    lines += ["", "Appears with"] * bool(found.appears_with)
    lines += [f"  {c.name}, in {counted(c.sentences, 'sentence')} {cited(c.example)}" for c in found.appears_with]
    sources = [f"  [{n}] {document}" + (f", {source}" if source else "") for (document, source), n in numbers.items()]
    return "\n".join([*lines, "", "Sources", *sources])
