"""The Terraform files whose jobs a file bears on. It loads no parser unless there are any."""

from collections.abc import Collection

from dstlint.base.paths import folder_of, is_within
from dstlint.readers.core.context import Context

_CODE = (".tf", ".tofu", ".tf.json", ".tofu.json")


def of_file(context: Context, path: str) -> Collection[str]:
    """For code, a variable file, a Terragrunt file, or data that a module beside it may decode."""
    folder = folder_of(path)
    if path.endswith((".tfvars", ".tfvars.json")):
        from dstlint.readers.platforms.terraform import roots

        folders = context.derived(roots.modules_for, path)
    elif path.endswith(".hcl"):
        from dstlint.readers.platforms.terraform import terragrunt

        by_module = context.derived(terragrunt.units_by_module)
        folders = [
            each for each, units in by_module.items() if any(is_within(u, folder) for u in units)
        ]
    else:
        near = (folder,) if path.endswith(_CODE) else (folder, folder_of(folder))
        folders = [each for each in near if context.derived(_has_code, each)]
    return context.derived(_with_called, tuple(folders)) if folders else ()


def _has_code(context: Context, folder: str) -> bool:
    return any(name.endswith(_CODE) for name in context.names_in(folder))


def _with_called(context: Context, starts: tuple[str, ...]) -> list[str]:
    from dstlint.readers.platforms.terraform import deployments, module

    folders, files = list(starts), []
    for folder in folders:
        for path in context.derived(module.code_files, folder):
            files.append(path)
            folders += (
                called
                for called in context.derived(deployments.calls_in, path)
                if called not in folders
            )
    return files
