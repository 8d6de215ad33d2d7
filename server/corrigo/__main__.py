import sys

from corrigo.cli import main

sys.exit(main())
