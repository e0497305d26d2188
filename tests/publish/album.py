"""A small game with pictures, icons, backs, a deck for each seat and a card that its set-up makes."""

from pathlib import Path

from PIL import Image

RULES = """game album "Album" for 2..3 seats
card Sight { cost: number, text: text = "", art: picture = "" }
card Coin { worth: number }
zone deck of Sight: hidden
zone purse of Coin: per seat
zone throne of Coin
cards Sight from "album.csv" into deck
cards Coin from "coins.csv" into purse
icon "coin" for "gold"
back "art/back.png" for Sight
back "blue" for purse
phase main() { new Coin { name: "Crown", worth: 9 } into throne }
"""
CARDS = """name,cost,text,art,copies
Upright,3,"Gain 2 Gold.
A golden <img src=x>.",art/phone.jpg,1
Plain,1,,,2
שלום,2,שלום לכם!,,1
"""


def photograph(name, top="red", times=1):
    """Blue below, when it is the right way up. It is stored on its side, as a phone does."""
    image, exif = Image.new("RGB", (1500 * times, 1000 * times), "blue"), Image.Exif()
    image.paste(top, (0, 0, 600 * times, 1000 * times))
    exif[0x112], exif[0x10F] = 6, "SecretCam"
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    image.save(name, exif=exif)


def album(folder=Path()):
    photograph(folder / "art/phone.jpg")
    Image.new("RGB", (63, 88), "lime").save(folder / "art/back.png")
    files = {"album.rules": RULES, "album.csv": CARDS, "coins.csv": "name,worth,copies\nCopper,1,2\n"}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
