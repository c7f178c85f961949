from tablejob.cli import main

main()
