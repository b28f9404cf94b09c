"""Other programs that tests use."""

import os
import shutil

import pytest


def need(program):
    """Skip a test that lacks a program, except in CI, which installs them all."""
    if not (found := shutil.which(program)):
        assert not os.environ.get("CI"), f"CI must install {program}"
        pytest.skip(f"{program} is not installed")
    return found
