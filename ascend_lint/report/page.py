"""The page that `flags --html` writes. It loads nothing, so it can be mailed or attached to a review."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256

from ascend_lint.report.drawing import Drawing, calls_at, text
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import place
from ascend_lint.results import Diagram, Finding, FlagTable, Location

_CONTEXT_LINES = 3
_MOST_OPEN = 5
_MOST_BUILDS = 3
_LONGEST_LINE = 200

_STYLE = """
body { font: 14px/1.45 system-ui, sans-serif; color: #1f2328; margin: 20px 24px 220px; }
h1 { font-size: 20px; margin: 0; }
p { color: #59636e; margin: 4px 0 10px; max-width: 960px; }
details { border-top: 1px solid #d1d9e0; padding: 10px 0; overflow-x: auto; }
summary { cursor: pointer; }
summary small { color: #59636e; font-size: 13px; }
li { color: #b3121f; max-width: 920px; }
svg text { font: 11px ui-monospace, "DejaVu Sans Mono", monospace; fill: #1f2328; }
.lane rect { fill: #f3f5f7; }
.lane text { font: 600 15px system-ui, sans-serif; text-anchor: middle; }
.loop rect { fill: #fff; fill-opacity: .5; stroke: #8c959f; }
.loop text, .call .detail { font-size: 10px; fill: #59636e; }
.call { cursor: default; outline: none; }
.set rect { fill: #ddf0ff; stroke: #2f7fd1; }
.wait rect { fill: #fff6d6; stroke: #b58900; }
.barrier rect { fill: #ece3fb; stroke: #8250df; }
.call.faulty rect { stroke: #d1242f; stroke-width: 2.5; }
.call.lit rect { stroke-width: 3; }
.arrow { fill: none; stroke: #57606a; stroke-width: 1.3; marker-end: url(#head); }
.arrow.later { stroke-dasharray: 5 4; }
.arrow.faulty { stroke: #d1242f; stroke-width: 2.2; marker-end: url(#red-head); }
svg:has(.lit) .arrow:not(.lit) { opacity: .15; }
.source { position: fixed; left: 0; right: 0; bottom: 0; margin: 0; padding: 8px 24px; overflow: hidden;
  font-size: 12px; color: #e6edf3; background: #1f2328; pointer-events: none; }
.source mark { color: inherit; background: #4d4420; }
"""

_SCRIPT = """
function show(event) {
  document.querySelectorAll(".lit").forEach(each => each.classList.remove("lit"));
  document.querySelectorAll(".source:not([hidden])").forEach(each => { each.hidden = true; });
  const shape = event.target.closest("[data-source]");
  if (!shape) return;
  document.getElementById(shape.dataset.source).hidden = false;
  const call = shape.dataset.call, picture = shape.closest("svg");
  for (const arrow of picture.querySelectorAll(`[data-from="${call}"], [data-to="${call}"]`)) {
    const ends = `[data-call="${arrow.dataset.from}"], [data-call="${arrow.dataset.to}"]`;
    [arrow, ...picture.querySelectorAll(ends)].forEach(each => each.classList.add("lit"));
  }
}
document.addEventListener("mouseover", show);
document.addEventListener("focusin", show);
"""

_LEGEND = (
    "Each lane is one core, with its calls in source order. An arrow leads from a set to the wait that it"
    " answers, and is dashed where that wait comes in a later round. Red marks a finding. Point at a call"
    " to see its source."
)


def render_page(tables: Sequence[FlagTable], findings: Sequence[Finding], sources: Sources) -> str:
    excerpts: dict[Location, str] = {}
    drawn = [(each, each.diagram) for each in tables if each.diagram and each.diagram.calls]
    sections = [
        _section(table, diagram, findings, excerpts, len(drawn) <= _MOST_OPEN) for table, diagram in drawn
    ]
    script_hash = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'"
    heads = _head("head", "#57606a") + _head("red-head", "#d1242f")
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>Cross-core handshakes</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>Cross-core handshakes</h1>\n<p>{_LEGEND if drawn else 'No kernel here uses a flag.'}</p>",
        f'<svg width="0" height="0" display="block">{heads}</svg>',
        *sections,
        *(_excerpt(name, at, sources) for at, name in excerpts.items()),
        f"<script>{_SCRIPT}</script>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _head(name: str, colour: str) -> str:
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9" refX="9"'
        f' refY="4.5" orient="auto"><path d="M0 0L9 4.5L0 9z" fill="{colour}"/></marker>'
    )


def _section(
    table: FlagTable,
    diagram: Diagram,
    findings: Sequence[Finding],
    excerpts: dict[Location, str],
    is_open: bool,
) -> str:
    own = [
        each
        for each in findings
        if not set(each.chips).isdisjoint(table.chips)
        and (each.location == table.location or calls_at(diagram, [each.location]))
    ]
    drawing = Drawing(diagram, own, lambda at: excerpts.setdefault(at, f"source-{len(excerpts)}"))
    builds = [*table.builds[:_MOST_BUILDS], *["…"] * (len(table.builds) > _MOST_BUILDS)]
    facts = " · ".join(filter(None, (place(table.location), ", ".join(table.chips), "; ".join(builds))))
    items = "".join(
        f"<li>{text(f'{each.level}[{each.rule}]: {each.message} (line {each.location.line})')}</li>"
        for each in own
    )
    return (
        f"<details{' open' * bool(is_open or own)}>\n"
        f"<summary><b>{text(table.kernel)}</b> <small>{text(facts)}</small></summary>\n"
        f"<ul>{items}</ul>\n{drawing.svg()}\n</details>"
    )


def _excerpt(name: str, at: Location, sources: Sources) -> str:
    lines = "\n".join(_numbered(at, sources))
    return f'<pre class="source" id="{name}" hidden><b>{text(place(at))}</b>\n{lines}</pre>'


def _numbered(at: Location, sources: Sources) -> Iterator[str]:
    last = min(at.line + _CONTEXT_LINES, len(sources.lines(at.path)))
    for number in range(max(1, at.line - _CONTEXT_LINES), last + 1):
        line = f"{number:>5}  {text(sources.line(at.path, number).expandtabs(4).rstrip()[:_LONGEST_LINE])}"
        yield f"<mark>{line}</mark>" if number == at.line else line
