import sys

from icnde.cli import main

sys.exit(main())
