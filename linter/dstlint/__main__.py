import sys

from dstlint.cli import main

sys.exit(main())
