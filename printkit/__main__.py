import sys


def main() -> None:
    try:
        from printkit.app.cli import app

        app.main()
    except KeyboardInterrupt:  # while the program was still loading
        sys.exit(130)


if __name__ == "__main__":
    main()
