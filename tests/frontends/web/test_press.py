"""What the browser prints, read back by poppler and Pillow."""

import io
import json
import os
import re
import select
import shutil
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.frontends.web.receiving import button, parts_of, share, unbundled, visit
from tests.publish.album import CARDS, album, photograph
from tests.support import cli, write

RED, BLUE, LIME = (255, 0, 0), (0, 0, 255), (0, 255, 0)


@pytest.fixture
def press(browser, folder):
    album()

    def run(out, *options):
        ran = cli("cards", "album.rules", "--out", out, *options)
        assert ran.status == 0, ran.err
        return unzipped(out) if out.endswith(".zip") else out

    return run


def unzipped(file):
    with zipfile.ZipFile(file) as archive:
        return {each: archive.read(each) for each in archive.namelist()}


def opened(content):
    return Image.open(io.BytesIO(content))


def poppler(*command):
    if not shutil.which(command[0]):
        pytest.skip("PDFs are read back by poppler, and it is not on PATH")
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def is_about(pixel, colour):
    return all(abs(a - b) < 40 for a, b in zip(pixel, colour, strict=False))


def millimetres_of(page, colour):
    """The box round all that has that colour, on a page of 20 pixels a millimetre."""
    distance = ImageChops.difference(page, Image.new("RGB", page.size, colour)).convert("L")
    return [each / 20 for each in distance.point(lambda level: 255 * (level < 25)).getbbox()]


def test_a_pdf_has_true_sizes_and_each_back_behind_its_face(press):
    write(
        "flat.html",
        '{% extends "sheet.html" %}{% block style %}.page .card, .card { background: red }{% endblock %}'
        "{% block face %}{% endblock %}",
    )
    pdf = press("a.pdf", "--backs", "--paper", "letter", "--rows", "album.csv:2", "--template", "flat.html")
    assert re.search(rb"Pages: +2\n.*612 x 792 pts", poppler("pdfinfo", pdf), re.DOTALL)
    assert b"Upright" in poppler("pdftotext", pdf, "-")
    assert [row.split()[12:14] for row in poppler("pdfimages", "-list", pdf).splitlines()[2:]] == [
        [b"300"] * 2
    ] * 2
    front, behind = (
        opened(poppler("pdftoppm", "-r", "508", "-H", "2100", "-f", n, "-l", n, pdf)) for n in "12"
    )
    left, top, right, bottom = millimetres_of(front, RED)
    assert [right - left, bottom - top] == pytest.approx([63, 88], abs=0.1)
    assert millimetres_of(behind, LIME) == pytest.approx([215.9 - right, top, 215.9 - left, bottom], abs=0.1)
    marks = (
        front.crop((0, round((top - 2) * 20), front.width, round((top - 2) * 20) + 1)).convert("L").tobytes()
    )
    found = [sum(each.span()) / 40 for each in re.finditer(rb"[\0-\x7f]+", marks)]
    assert found == pytest.approx([left + 63 * at for at in range(4)], abs=0.1)


@pytest.mark.parametrize(
    ("printer", "size"), [("gamecrafter", (825, 1125)), ("makeplayingcards", (822, 1122))]
)
def test_a_printer_gets_each_face_and_back_with_bleed(press, printer, size):
    files = press("a.zip", "--for", printer, "--rows", "album.csv:2", "--rows", "coins.csv:2")
    assert list(files) == [
        "deck_1/faces/1_Upright_x1.png",
        "deck_1/back.png",
        "deck_2/faces/1_Copper_x6.png",
        "deck_2/back.png",
    ]
    face, back, *_ = images = [*map(opened, files.values())]
    assert {(each.format, each.size, round(each.info["dpi"][0])) for each in images} == {("PNG", size, 300)}
    assert all(is_about(back.getpixel(at), LIME) for at in [(0, 0), (size[0] - 1, size[1] - 1)])
    assert is_about(face.getpixel((410, 230)), RED) and is_about(face.getpixel((410, 560)), BLUE)


def test_the_tabletop_object_names_each_cards_place_on_a_sheet(press):
    write(
        "tint.html",
        '{% extends "sheet.html" %}{% block face %}<div style="height: 100%; background: '
        'rgb({{ card.fields.get("cost", 0) * 3 }} 0 0)"></div>{% endblock %}',
    )
    rows = "name,cost\n" + "".join(f"{at},{at}\n" for at in range(55))
    write("album.csv", rows)
    options = ["--for", "tabletop", "--template", "tint.html", "--base-url", "https://example.org/a"]
    files = press("a.zip", *options)
    deck, *purses, crown = json.loads(files.pop("Album.json"))["ObjectStates"]
    assert [each["Name"] for each in (deck, *purses, crown)] == ["DeckCustom"] * 4 + ["Card"]
    assert (
        deck["DeckIDs"] == [each["CardID"] for each in deck["ContainedObjects"]]
        and len(deck["CustomDeck"]) == 2
    )
    images = {f"https://example.org/a/{name}": opened(content) for name, content in files.items()}
    for card in deck["ContainedObjects"]:
        number, place = divmod(card["CardID"], 100)
        entry = deck["CustomDeck"][str(number)]
        sheet, across, down = images[entry["FaceURL"]], entry["NumWidth"], entry["NumHeight"]
        assert 2 <= across <= 10 and 2 <= down <= 7 and max(sheet.size) <= 4096
        assert (entry["BackIsHidden"], entry["UniqueBack"]) == (True, False)
        middle = (place % across + 0.5) * sheet.width / across, (place // across + 0.5) * sheet.height / down
        assert sheet.getpixel(middle)[0] == pytest.approx(3 * int(card["Nickname"]), abs=1)
        assert is_about(images[entry["BackURL"]].getpixel((9, 9)), LIME)
    write("album.csv", rows.replace("54,54", "54,70"))
    assert len(set(files) - set(press("a.zip", *options))) == 1  # only that sheet has a new name


def test_text_too_long_is_an_error_on_its_row_and_nothing_is_fetched(press):
    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)

    asked = []
    with HTTPServer(("127.0.0.1", 0), Listener) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        there = f"http://127.0.0.1:{listener.server_port}/"
        write(
            "a.svg",
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="fetch(\'{there}\')">'
            f'<image href="{there}" width="9" height="9"/><style>@import "{there}";</style></svg>',
        )
        cards = CARDS.replace("Plain,1,,", f"Plain,1,<img src={there}> {'Shrinks. ' * 50},a.svg")
        write("album.csv", cards)
        press("a.pdf", "--rows", "album.csv:3")
        listener.shutdown()
    assert asked == []
    write("album.csv", cards.replace("Shrinks.", "Is far too long to be read. " * 3))
    [found] = cli("cards", "album.rules", "--out", "b.pdf", "--json").json["diagnostics"]
    assert (found["code"], found["line"]) == ("text-too-long", 3) and "`Plain`" in found["message"]
    assert not Path("b.pdf").exists()


DROP = """(cell, [name, text]) => {
  const dataTransfer = new DataTransfer(), jpeg = { type: "image/jpeg" };
  dataTransfer.items.add(new File([Uint8Array.from(text, each => each.charCodeAt())], name, jpeg));
  cell.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop_photograph(page, row, file):
    photograph(file, "lime", times=2)
    page.locator(f"#cards-{row}-0").evaluate(DROP, ["My shot.jpg", file.read_bytes().decode("latin-1")])


@pytest.mark.skipif(os.name != "posix", reason="it needs a shell script and a named pipe")
def test_a_browser_that_a_script_started_is_ended_too(built, folder, monkeypatch):
    album()
    os.mkfifo("held")
    held = os.open("held", os.O_RDONLY | os.O_NONBLOCK)
    write("browser", "#!/bin/sh\nexec 3>held\nsleep 100 &\n").chmod(0o700)
    monkeypatch.setenv("SUPERCLUB_DSL_BROWSER", str(folder / "browser"))
    assert "ended too soon" in cli("cards", "album.rules", "--out", "a.pdf").err
    assert select.select([held], [], [], 30)[0] and os.read(held, 1) == b""  # nobody holds it open
    os.close(held)


def test_a_dropped_picture_gets_a_field_and_the_selected_rows_are_printed(visitor, tmp_path):
    album(visitor.folder)
    page = visitor.open("cards?file=coins.csv", game="album.rules")
    expect(page.locator("aside .card-face")).to_contain_text("Copper")
    drop_photograph(page, 0, tmp_path / "shot.jpg")
    expect(page.locator("#cards-0-3 img")).to_be_visible()
    expect(page.locator("aside .card-face img.picture")).to_be_visible()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert "Copper,1,2,pictures/My_shot.jpg" in visitor.read("coins.csv")
    assert b"SecretCam" not in (visitor.folder / "pictures/My_shot.jpg").read_bytes()

    page.get_by_label("Card list").select_option(label="album.csv")
    page.locator("#cards-1-0").click()
    page.keyboard.press("Shift+ArrowDown")
    button(page, "Print").click()
    page.get_by_label("Made for").select_option("gamecrafter")
    expect(page.locator(".print-images .drawn")).to_have_count(3)
    with page.expect_download() as caught:
        button(page, "Download 3 cards").click()
    assert list(unzipped(caught.value.path())) == ["faces/1_Plain_x2.png", "faces/2_שלום_x1.png", "back.png"]
    page.get_by_label("Which cards").select_option("list")
    page.get_by_role("switch", name="Only changed since the last print").check()
    expect(button(page, "Download 1 card")).to_be_enabled()


def test_a_shared_file_shows_takes_prints_and_passes_on_pictures(shared, receiver, folder):
    album()
    write(
        "album.rules", Path("album.rules").read_text().replace("phase main", "phase unused")
    )  # so no bot is trained
    page = receiver.open(share(["album.rules"], folder / "sent.html"))
    picture = page.locator(".shared-cards .card-face img.picture").first
    expect(picture).to_have_js_property("naturalWidth", 900)
    visit(page, "Cards")
    expect(page.locator("aside .card-face")).to_contain_text("Upright", timeout=120_000)
    drop_photograph(page, 1, folder / "shot.jpg")
    expect(page.locator("#cards-1-3 img")).to_be_visible(timeout=120_000)
    button(page, "Print").click()
    page.get_by_label("Made for").select_option("makeplayingcards")
    face = opened(receiver.download(button(page, "Download 4 cards"))["faces/2_Plain_x2.png"])
    assert is_about(face.getpixel((410, 230)), LIME) and is_about(face.getpixel((410, 900)), BLUE)
    page.keyboard.press("Escape")
    button(page, "Share").click()
    Path("again.html").write_bytes(receiver.download(button(page, "Download album.html"))["album.html"])
    sent = unbundled(parts_of(Path("again.html"))["files"])
    assert opened(sent["pictures/My_shot.jpg"]).size == (900, 1350) and "art/phone.jpg" in sent
