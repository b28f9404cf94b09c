"""The script that `panel serve` runs for each visitor."""

from admg_explorer import Explorer

Explorer().servable()
