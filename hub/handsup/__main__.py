from handsup.cli import main

main()
