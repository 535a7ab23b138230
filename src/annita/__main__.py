"""`python -m annita` is the `annita` command."""

from annita.cli import main

if __name__ == "__main__":
    main(prog_name="annita")
