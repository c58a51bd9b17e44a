from ecsworld.cli import main

main()
