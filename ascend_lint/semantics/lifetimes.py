"""When objects end. Only those are kept track of whose class can bring an effect into play."""

from ascend_lint.semantics import functions, invocation, objects, templates, types
from ascend_lint.semantics.values import Array, Object, Scope, Value


def _carriers_in(made: Value | None, scope: Scope) -> list[Object]:
    if type(made) is Array and types.carries(made.element, scope.run):
        return [each for item in made.items.values() for each in _carriers_in(item, scope)]
    return [made] if type(made) is Object and types.carries(made.type, scope.run) else []


def last_for_block(made: Value, scope: Scope) -> None:
    if scope.frame:
        scope.frame.owned += _carriers_in(made, scope)


def last_for_statement(made: Value, scope: Scope) -> Value:
    """Make it a temporary."""
    if type(made) is Object and not made.is_constant:
        made.is_temporary = True
        if scope.frame and types.carries(made.type, scope.run):
            scope.frame.temporaries[made] = scope.run.flow.depth
    return made


def last_for_call(parameter: Object, given: Value, caller: Scope) -> None:
    """A parameter by value ends with the caller's statement, in place of any temporary that it was."""
    if caller.frame and types.carries(parameter.type, caller.run):
        if type(given) is Object and given.type is parameter.type:
            caller.frame.temporaries.pop(given, None)
        caller.frame.temporaries[parameter] = caller.run.flow.depth


def take_over(given: Value, scope: Scope) -> bool:
    """A temporary is built in the place that it initialises, and ends with that. Return whether it is one."""
    if type(given) is not Object or not given.is_temporary:
        return False
    given.is_temporary = False
    if scope.frame:
        scope.frame.temporaries.pop(given, None)
    return True


def end_statement(scope: Scope) -> None:
    while scope.frame and scope.frame.temporaries:
        made, depth = scope.frame.temporaries.popitem()
        # One from an arm of `?:` exists on some paths only.
        if depth == scope.run.flow.depth:
            _destroy(made, scope)


def end_locals(mark: int, scope: Scope) -> None:
    """Those declared since the frame had `mark` of them."""
    for each in reversed(scope.frame.owned[mark:]) if scope.frame else ():
        _destroy(each, scope)


def _destroy(made: Object, scope: Scope) -> None:
    for declared in templates.ancestry(made.type):
        if bound := functions.choose(functions.special_members(declared, "~"), None, []):
            invocation.invoke(bound, made, [], scope, None)
        for each in reversed(objects.fields_of(declared)):
            parts = () if each.variable.is_reference else _carriers_in(made.fields.get(each), scope)
            for part in reversed(parts):
                _destroy(part, scope)
