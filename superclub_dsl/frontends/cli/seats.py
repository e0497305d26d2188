"""Reading `--seats`."""

import click


def seat_names(written: str | None, *, people: bool) -> list[str] | None:
    from superclub_dsl.seating import seat_problems

    seats = None if written is None else [name.strip().lower() for name in written.split(",")]
    if problems := seat_problems(seats or [], people=people):
        raise click.BadParameter(f"{problems[0].message}; {problems[0].help}")
    return seats
