import sys

from corrigo_web import main

sys.exit(main())
