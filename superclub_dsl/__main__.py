import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `python -m` puts the user's folder there, and nothing in it may be run

    from superclub_dsl.frontends.cli.main import main

    main()
