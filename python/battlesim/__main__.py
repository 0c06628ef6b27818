"""`python -m battlesim` is the command."""

import sys

from _battlesim import main

sys.exit(main())
