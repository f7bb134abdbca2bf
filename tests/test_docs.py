import runpy

from support import ROOT


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "Run docs/generate.py"
