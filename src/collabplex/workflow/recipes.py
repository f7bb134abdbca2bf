"""The record of how each result was made. It lies in results/, and so travels with them.

A file's recipe is a hash of its job's code and settings and of the recipes of the job's inputs.
A file whose recorded recipe is not the present one, or that has none, is made anew.
"""

from collections.abc import Iterable
from pathlib import Path

RECIPES = Path("results/recipes.tsv")
UNFINISHED = "unfinished"


class Recipes(dict[str, str]):
    """The recipe of each file that the workflow has written, by the file's path."""

    def __init__(self) -> None:
        lines = RECIPES.read_text("utf-8").splitlines() if RECIPES.exists() else []
        # Later lines overrule earlier ones. One that a crash cut short matches no recipe.
        super().__init__(line.partition("\t")[::2] for line in lines)

    def record(self, files: Iterable[str], recipe: str) -> None:
        """Note the recipe of a job's files. Appending is safe beside another run in the folder."""
        entries = dict.fromkeys(map(str, files), recipe)
        self.update(entries)
        RECIPES.parent.mkdir(exist_ok=True)
        with RECIPES.open("a", encoding="utf-8") as file:
            file.write("".join(f"{path}\t{recipe}\n" for path in entries))
