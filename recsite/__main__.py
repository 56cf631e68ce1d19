from recsite.cli import main

main()
