"""What dstlint is measured against: `read FOLDER` or `load FOLDER`."""

import os
import sys
from collections.abc import Iterator

ENDINGS = tuple(
    f".{ending}"
    for ending in "yaml yml json jsonc json5 toml sql tf tofu tfvars hcl nomad bicep bicepparam"
    " py ts mts cts js mjs cjs jsx tsx java kt go rb php cs ex exs sh bash groovy pp timer"
    " template j2".split()
)


def contents(folder: str) -> Iterator[bytes]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
        for name in names:
            path = os.path.join(parent, name)
            is_candidate = name.endswith(ENDINGS) or "cron" in name or "erfile" in name
            if is_candidate and os.path.isfile(path):
                with open(path, "rb") as file:
                    yield file.read()


def read(folder: str) -> int:
    """List, read and keyword-search."""
    texts = (data.lower() for data in contents(folder))
    return sum(b"schedule" in text or b"cron" in text or b"rate(" in text for text in texts)


def load(folder: str) -> int:
    import yaml

    return sum(len(list(yaml.load_all(data, yaml.CSafeLoader))) for data in contents(folder))


if __name__ == "__main__":
    print({"read": read, "load": load}[sys.argv[1]](sys.argv[2]))
