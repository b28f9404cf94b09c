"""Take the manual's screenshots: `python -m docs.illustrate`."""

from __future__ import annotations

from pathlib import Path

from tests import rig

IMAGES = Path(__file__).parent / "images"
# For each image: its link, and the keys that are then pressed or the buttons, in brackets.
SHOTS = {
    "partition": ("example=figure-1a&closed=1", []),
    "separation": ("example=collider&closed=1", []),
    "fit": ("example=simulated&closed=1", []),
    "fixing": ("example=verma&closed=1&lens=fixing&fixed=3&model=nested", []),
    "effect": ("example=back-door&closed=1", []),
    "gallery": ("example=figure-2b", ["g"]),
    "presenting": ("example=m-bias&closed=1", ["p", "h", "Space"]),
    "exercise": ("example=figure-1a&closed=1&h=3,4&ask=tail", ["[Check]"]),
}


def main() -> None:
    with rig.admg_serve() as server, rig.chromium() as browser:
        for name, (link, keys) in SHOTS.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{server.url}#{link}")
            page.wait_for_selector("[data-vertex]")
            for key in keys:
                page.wait_for_selector("[data-settled]")
                if key.startswith("["):
                    page.get_by_role("button", name=key[1:-1]).click()
                else:
                    page.keyboard.press(key)
            page.wait_for_timeout(500)
            page.wait_for_selector(".running", state="detached")
            page.mouse.move(5, 300)
            page.wait_for_timeout(1500)
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
