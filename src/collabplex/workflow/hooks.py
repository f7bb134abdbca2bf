"""All that reaches into Snakemake's internals, which is why its version is bounded from above."""

import json
import sys
from pathlib import Path
from typing import Any

from collabplex._core.paths import PACKAGE, WORKFLOW
from collabplex.workflow.fingerprints import code_fingerprint, digest
from collabplex.workflow.job import ERROR_MARK, LOGS
from collabplex.workflow.plan import Plan
from collabplex.workflow.recipes import RECIPES, UNFINISHED, Recipes


def complete_workflow(workflow: Any, plan: Plan) -> None:
    """Give each of our rules its log and its environment, and let recipes decide its reruns."""
    ours = {rule: script for rule in workflow.rules if (script := _our_script(rule))}
    for rule, script in ours.items():
        rule.conda_env = rule.conda_env or str(WORKFLOW / "envs/collabplex.yaml")
        if not rule.log:
            name = ".".join([rule.name, *(f"{{{name}}}" for name in sorted(rule.wildcard_names))])
            rule.log_modifier = workflow.modifier.path_modifier
            rule.set_log(f"{LOGS}/{script.parent.name}/{name}.log")

    # A job on a cluster reads the Snakefile again, but decides and records nothing.
    if not workflow.is_main_process:
        return
    for folder in plan.exports_that_are_read():
        print(f"The config reads {folder}, so it is not written anew.", file=sys.stderr)
    prepare_dag = workflow._prepare_dag

    def prepare_and_adapt(*arguments: Any, **keywords: Any) -> None:
        prepare_dag(*arguments, **keywords)
        _expand_export_folders(workflow.dag, plan)
        _RecipeKeeper(workflow.persistence, ours)

    workflow._prepare_dag = prepare_and_adapt


def _our_script(rule: Any) -> Path | None:
    script = Path(str(rule.basedir), rule.script or "").resolve()
    return script if script.is_relative_to((WORKFLOW / "scripts").resolve()) else None


def _expand_export_folders(dag: Any, plan: Plan) -> None:
    """Let a folder of exports stand for its files, as a target.

    It cannot be an output itself: Snakemake would delete it with all that a user saved there.
    """
    for folder, files in plan.exports().items():
        for asked in (dag.targetfiles, dag.forcefiles):
            if folder in asked:
                asked.remove(folder)
                asked.update(files)
        if folder in plan.exports_that_are_read() and dag.targetfiles.intersection(files):
            sys.exit(f"{ERROR_MARK}To write {folder} anew, let the config read a copy of it.")


class _RecipeKeeper:
    """Takes the place of four methods of Snakemake's store of metadata, for our rules' jobs.

    That store lies in the hidden .snakemake/, and where it is missing, Snakemake takes any
    existing file for current.
    """

    def __init__(self, store: Any, scripts: dict[Any, Path]) -> None:
        self._scripts, self._recipes = scripts, Recipes()
        self._running: dict[Any, str] = {}
        self._original = {}
        for name in ("has_metadata", "params_changed", "started", "finished"):
            self._original[name] = getattr(store, name)
            setattr(store, name, getattr(self, name))

    def has_metadata(self, job: Any) -> bool:
        return job.rule in self._scripts or bool(self._original["has_metadata"](job))

    def params_changed(self, job: Any, file: str | None = None) -> Any:
        if job.rule in self._scripts:
            made = [path for path in job.output if self._recipes.get(path) or Path(path).exists()]
            if made and {self._recipes.get(path) for path in made} != {self._recipe(job)}:
                return f"its settings, code or inputs are not those recorded in {RECIPES}"
        return self._original["params_changed"](job, file)

    def started(self, job: Any, *arguments: Any, **keywords: Any) -> None:
        if job.rule in self._scripts:
            # Taken now, since an input or a module may be edited while the job runs.
            self._running[job] = self._recipe(job)
            self._recipes.record(job.output, UNFINISHED)
        self._original["started"](job, *arguments, **keywords)

    async def finished(self, job: Any) -> None:
        await self._original["finished"](job)
        if job.rule in self._scripts:
            self._recipes.record(job.output, self._running.pop(job, "") or self._recipe(job))

    def _recipe(self, job: Any) -> str:
        parameters = json.dumps([dict(job.wildcards.items()), dict(job.params.items())])
        code = code_fingerprint(self._scripts[job.rule], parameters)
        return digest([code, parameters, *map(self._identity, job.input)])

    def _identity(self, file: str) -> str:
        """Tell an input by its own recipe, or by its content if it ships with the workflow."""
        if Path(file).is_relative_to(WORKFLOW) or Path(file).is_relative_to(PACKAGE):
            return Path(file).read_text("utf-8")
        return f"{file} {self._recipes.get(file)}"
