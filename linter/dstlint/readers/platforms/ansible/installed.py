"""The crontabs and timers that an Ansible role installs. Other files load none of its reader."""

from dstlint.model.schedule import Schedule
from dstlint.readers.core.context import Context


def as_installed(context: Context, path: str, schedules: list[Schedule]) -> list[Schedule]:
    if not (schedules and {"files", "templates"} & set(path.split("/"))):
        return schedules
    from dstlint.readers.platforms.ansible import layout, templates

    role = layout.role_of(context, path)
    return schedules if role is None else templates.installed(context, role, path, schedules)
