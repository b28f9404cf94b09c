"""Take the manual's screenshots: `python -m docs.illustrate`."""

from __future__ import annotations

from pathlib import Path

from tests import rig

IMAGES = Path(__file__).parent / "images"
# For each image: the example that it shows, and the keys that are then pressed.
SHOTS = {
    "partition": ("figure-1a", []),
    "separation": ("collider", []),
    "fit": ("simulated", []),
    "gallery": ("figure-2b", ["g"]),
    "presenting": ("m-bias", ["p", "h", "Space"]),
}


def main() -> None:
    with rig.admg_serve() as server, rig.chromium() as browser:
        for name, (example, keys) in SHOTS.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.url)
            page.get_by_role("button", name="Examples").click()
            page.locator(f'[data-example="{example}"]').click()
            page.get_by_label("Close the note").click()
            page.wait_for_selector(".row")
            for key in keys:
                page.wait_for_selector("[data-settled]")
                page.keyboard.press(key)
            page.wait_for_selector(".running", state="detached")
            page.mouse.move(5, 300)
            page.wait_for_timeout(1500)
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
