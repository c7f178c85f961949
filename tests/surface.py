"""The public surface, a line for each fact that a user's program can depend on."""

import dataclasses
import inspect

import click

import tablejob
import tablejob.spark
from tablejob.cli import tablejob as command_line


def surface():
    for module in (tablejob, tablejob.spark):
        for name in module.__all__:
            yield from _of_value(f"{module.__name__}.{name}", getattr(module, name))
    yield from _of_command("tablejob", command_line)


def _of_value(name, value):
    yield name
    if inspect.isclass(value):
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-1])
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        for member in sorted({*dir(value), *(field.name for field in fields)}):
            if not member.startswith("_") and not hasattr(Exception, member):
                yield from _of_value(f"{name}.{member}", getattr(value, member, None))
        if inspect.isfunction(value.__init__):
            yield from _of_arguments(name, value)
    elif inspect.isroutine(value):
        yield from _of_arguments(name, value)


def _of_arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{name} takes any {each.kind.description} argument"
        elif each.name != "self":
            yield f"{name} takes {each.name}"
            if each.kind != each.KEYWORD_ONLY:
                yield f"{name} takes {each.name} at {place}"
            if each.default is each.empty:
                yield f"{name} needs {each.name}"


def _of_command(name, command):
    yield name
    for each in command.params:
        is_option = isinstance(each, click.Option)
        for flag in [*each.opts, *each.secondary_opts] if is_option else ["ARGUMENT"]:
            yield f"{name} {flag}{' VALUE' if is_option and not each.is_flag else ''}"
            yield from (f"{name} {flag} {choice}" for choice in getattr(each.type, "choices", ()))
            if each.required:
                yield f"{name} needs {flag}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from _of_command(f"{name} {word}", command.get_command(context, word))
