"""`python -m justly`."""

import sys

from justly.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
