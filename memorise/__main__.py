import sys

from memorise.cli import main

sys.exit(main())
