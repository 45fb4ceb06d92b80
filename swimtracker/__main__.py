import multiprocessing
import sys

from swimtracker.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # in a bundle, a bulk import starts this same program again
    sys.exit(main())
