import sys
from importlib.util import find_spec

_EXTRA = ("argon2", "fastapi", "jinja2", "python_multipart", "uvicorn")


def main() -> None:
    if not all(map(find_spec, _EXTRA)):
        sys.exit('Clipduel needs the extra "duel". In the checkout, run: python3 scripts/start.py duel')
    from clipduel.cli import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
