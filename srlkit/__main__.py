from srlkit.cli import main

main()
