"""The one repair that is certain: giving a wait the mode of its set."""

import re

from ascend_lint.checks.hits import origins
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.results import Edit

_BARE_WAIT = re.compile(r"(?:\w*\s*::\s*)*CrossCoreWaitFlag(?=\s*\()")


def mode_spelling(source: Use, wait: Use) -> str:
    """The set's own name for its mode, if that is a global above the wait; else the number."""
    written, call = source.event.arguments["mode"].written, wait.event.arguments["mode"].call
    named = origins(source.event.fields["mode"])
    if not written or not named or written.text != named[0].name:
        return str(source.mode)
    definition = named[0].at.site
    opened = call.file.code.count("{", 0, definition.start) - call.file.code.count("}", 0, definition.start)
    is_visible = definition.file is call.file and definition.start < call.start and not opened
    return written.text if is_visible else str(source.mode)


def wait_mode(wait: Use, source: Use, kernel: Kernel) -> Edit | None:
    """Nothing is offered in a macro, or where the mode is a name that other code may read."""
    chosen = wait.event.arguments["mode"]
    call = chosen.call
    callers = [each for each in kernel.uses if each.event.arguments["mode"].call[:3] == call[:3]]
    is_shared = (
        len({each.event.place for each in callers}) > 1 or wait.event.arguments["id"].call[:3] != call[:3]
    )
    if call.via or is_shared or call[:3] != wait.event.calls[0].site[:3]:
        return None
    mode = mode_spelling(source, wait)
    if chosen.written:
        return None if chosen.written.via else Edit(chosen.written.location, mode)
    name = _BARE_WAIT.match(call.file.code, call.start)
    return name and Edit(call._replace(start=name.end(), end=name.end()).location, f"<{mode}, PIPE_S>")
