import pytest

import admg
from admg.text.decoding import decode

WESTERN = ["", "ab", "é", "Größe -> Gewicht", '"§¶×" -> "½°"', "a,b\n€,“x”\n", "+ADw- -> b"]
WESTERN += ["# coding: latin-1\nü -> ö", "a,b\n" + "0,1\n" * 5000 + "très,1\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_western_text_comes_back_from_every_encoding(encoding):
    assert [decode(text.encode(encoding)) for text in WESTERN] == WESTERN


@pytest.mark.parametrize("text", ["a → b", "α ↔ β", "病 -> 薬", "Ã© -> b", "😀"])
def test_what_is_valid_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", b"\x81\x8d"])
def test_what_is_no_text_is_refused(content):
    with pytest.raises(admg.AdmgError, match="not text"):
        decode(content)
