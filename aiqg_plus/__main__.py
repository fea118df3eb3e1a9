"""Where the `gate` command begins."""

import gc


def main() -> None:
    # Neither imports nor parsed JSON leave cycles, and looking for them every 700 objects slows both.
    gc.set_threshold(200_000)
    from aiqg_plus import cli

    cli.main()


if __name__ == "__main__":
    main()
