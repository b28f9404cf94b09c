"""Print every table, or those that are named."""

import sys

from benchmarks import effects, fitting, lab, levels, library, nested, page, separation
from benchmarks.timing import print_table

TABLES = {
    "page": page.edit_to_paint,
    "frames": page.frames,
    "first-visit": page.first_visit,
    "commands": library.commands,
    "growth": library.growth,
    "counts": library.counts,
    "queries": separation.queries,
    "separators": separation.separators,
    "fits": fitting.against_admgs2,
    "large-fits": fitting.at_scale,
    "loading": fitting.loading,
    "other-models": fitting.other_models,
    "nested-heads": nested.listing,
    "nested-counts": nested.counting,
    "nested-fits": nested.fits,
    "adjustment": effects.adjustment,
    "identification": effects.identification,
    "effect-sizes": effects.at_scale,
    "effect-coverage": effects.coverage,
    "levels": levels.rejection_rates,
    "level-cases": levels.single_cases,
    "classroom": lab.classroom,
    "visits": lab.visits,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TABLES):
        sys.exit(f"There is no table {unknown.pop()}. Choose from: {', '.join(TABLES)}.")
    for name in sys.argv[1:] or TABLES:
        print_table(TABLES[name]())
