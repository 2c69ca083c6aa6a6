"""A script that was written for an earlier release must work in every later one."""

import runpy

import pytest
from support import DATA


@pytest.mark.shared
def test_the_script_of_the_second_release_works(capsys):
    runpy.run_path(str(DATA.parent / "release-2" / "script.py"))
    assert capsys.readouterr().out == "works\n"
