"""For the installer: prints "on", or "off" if the box uses SPI's pins as plain ones.

Run by the installed Python, with the config file and the data folder as arguments.
"""

import sys
from pathlib import Path

from device.box.config import Config, load_config
from device.files.errors import FileError


def spi_setting(config_file: Path, data_dir: Path) -> str:
    try:
        config = load_config(config_file)
    except FileError as fault:
        print(f"{fault}. Until that is mended, the box uses its defaults.", file=sys.stderr)
        config = Config()
    return "off" if config.as_chosen(data_dir).pins_taken_from_spi() else "on"


if __name__ == "__main__":
    print(spi_setting(Path(sys.argv[1]), Path(sys.argv[2])))
