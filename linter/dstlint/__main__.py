from dstlint.cli import run

run()
