import sys

from venuecrawler.cli import main

sys.exit(main())
