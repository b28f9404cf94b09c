import pytest
from hypothesis import HealthCheck, settings

import admg

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _docstrings_can_parse(doctest_namespace):
    doctest_namespace["parse"] = admg.parse
