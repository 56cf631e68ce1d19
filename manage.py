#!/usr/bin/env python
from recsite.cli import main

if __name__ == "__main__":
    main()
