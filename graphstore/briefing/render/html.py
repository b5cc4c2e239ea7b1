"""HTML that needs no script and no other file."""

from html import escape

from graphstore.briefing.render.layout import Inline, blocks, title
from graphstore.model.briefings import BriefingRecord

_STYLE = """
.briefing { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere }
.briefing h1 { font-size: 1.6em; margin: 0 }
.briefing h2 { font-size: 1.2em; margin: 1.8em 0 0; padding-top: .6em; border-top: 1px solid #8885 }
.briefing h2.heading, .briefing h3 { font-size: .8em; margin: 2em 0 .5em; letter-spacing: .06em;
  text-transform: uppercase }
.briefing p { margin: .3em 0 }
.briefing .line { font: 1.15em/1.55 Georgia, serif; margin: .9em 0 }
.briefing .line:has(.day) { padding-left: 5.6rem; position: relative }
.briefing .day { position: absolute; left: 0; top: .45em; font: 13px system-ui, sans-serif; opacity: .72 }
.briefing .note { padding: .4em .8em; border-left: 3px solid #c80; background: #cc880018 }
.briefing .overview, .briefing .added, .briefing .why { opacity: .72 }
.briefing .added { display: inline-block }
.briefing .why { font-size: .85em; margin: 0 0 0 1.5em }
.briefing .source { font-size: .9em }
.briefing .source:target { background: #cc880030 }
.briefing a { color: #2a6fc9; text-decoration: none }
.briefing .citation { font: 13px system-ui, sans-serif }
"""


def page(briefing: BriefingRecord) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title(briefing))}</title>\n{fragment(briefing)}\n</html>"
    )


def fragment(briefing: BriefingRecord) -> str:
    """The briefing alone, for a notebook."""
    tags = {"story": "h2", "heading": "h3" if briefing.stories else "h2"}
    lines = [f"<style>{_STYLE}</style>", '<article class="briefing">', f"<h1>{escape(title(briefing))}</h1>"]
    for block in blocks(briefing):
        tag = tags.get(block.kind, "p")
        anchor = f' id="source-{block.spans[0].number}"' if block.kind == "source" else ""
        lines.append(f'<{tag} class="{block.kind}"{anchor}>{"".join(map(_marked, block.spans))}</{tag}>')
    return "\n".join([*lines, "</article>"])


def _marked(span: Inline) -> str:
    # A notebook would typeset what stands between two dollar signs of one text node.
    text = escape(span.text).replace("$", "<span>$</span>")
    match span.style:
        case "label":
            return f"<b>{text}</b>"
        case "day":
            return f'<span class="day">{text}</span> '
        case "added":
            return f'<span class="added">{text}</span>'
        case "citation":
            return f'<a class="citation" href="#source-{span.number}">{text}</a>'
        case "link":
            return f'<a href="{escape(span.text)}" rel="noreferrer">{text}</a>'
    return text
