"""The steps of `lloyd grade`: load, grade, store and report."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from typing import Any

from checker.check.comparison import Verdict
from checker.cli import FAILED, INTERNAL_ERROR, INTERRUPTED, OK, print_error
from checker.cli.options import get_settings
from checker.grade.cache import CachingGrader
from checker.grade.conditions import merge_options, resolve_conditions
from checker.grade.grader import Grader, LocalGrader
from checker.grade.identity import filter_student_paths, list_blackboard_titles
from checker.grade.result import Result, sort_results
from checker.grade.store import Record, ResultStore
from checker.grade.update import MarksUpdate
from checker.reports.summary import print_class_summary, print_submission_summary
from checker.run.runner import Runner
from checker.run.sandbox.client import Sandbox
from checker.run.sandbox.protocol import SandboxError
from checker.submissions.discovery import Discovery
from checker.terminal import print_table, show_progress
from reference.formats import InputError


class GradePipeline:
    def __init__(self, options: Namespace, defaults: dict[str, Any], stack: ExitStack) -> None:
        """Load all input, and raise InputError for whatever must be refused before any grading."""
        self.options = options
        self.store = store = stack.enter_context(closing(ResultStore(options.out)))
        self.results_file = stack.enter_context(closing(ResultStore(None, options.results)))
        mark_options = merge_options(vars(options), defaults, store)
        self.conditions = resolve_conditions(store, options.tests, options.seed, mark_options)
        settings = get_settings(Namespace(**vars(options) | mark_options))
        self.settings = settings._replace(tolerance=self.conditions.tolerance)

        own_paths = [options.csv, options.html, options.results, options.tests, options.gradebook]
        own_paths += map(store.get_path, ("", "feedback", "backup")) if options.out else ()
        self.own_paths = [path for path in own_paths if path]
        self.zip_encoding = options.zip_encoding or store.state.get("zip_encoding")
        discovery = Discovery(
            options.paths,
            is_single=options.single,
            zip_encoding=self.zip_encoding,
            excluded_paths=self.own_paths,
            student_paths=filter_student_paths(options.paths, store),
            known_titles=list_blackboard_titles(store) if options.out else None,
        )
        self.notices, self.output = discovery.notices, None
        if options.out:
            from checker.reports.output_directory import OutputDirectory

            self.output = OutputDirectory(store, options.force)
            self.output.load_gradebook(options.gradebook, options.column, options.out_of)
            self.output.check_files(filter(None, [options.csv, options.html, options.results]))
        self.update = MarksUpdate(store, self.conditions, options.score, options.force)
        self.update.plan(discovery.submissions, set(options.paths), options.entry)

    def run(self, sandbox: Sandbox | None) -> int:
        """Return the exit status. Whatever ends the grading, what is finished gets reported."""
        try:
            with self.open_grader(sandbox) as grader:
                self.grade(grader)
        except KeyboardInterrupt:
            counts = f"{len(self.update.graded)} of {len(self.update.submissions)}"
            return print_error(f"interrupted, with {counts} submissions graded", INTERRUPTED)
        results = self.update.list_results()
        if any(result.is_judge_error for result in results):
            return INTERNAL_ERROR
        return OK if all(result.verdict is Verdict.AC for result in results) else FAILED

    def open_grader(self, sandbox: Sandbox | None) -> AbstractContextManager[Grader]:
        if not sandbox:
            from checker.grade.dask_grader import connect_to_cluster

            return connect_to_cluster(self.options.scheduler, self.settings)
        sandbox.wait_until_ready()
        hidden_paths = self.options.paths + self.own_paths
        return nullcontext(LocalGrader(Runner(sandbox, self.settings, hidden_paths)))

    def grade(self, grader: Grader) -> None:
        options, update, submissions = self.options, self.update, self.update.submissions
        if self.settings.python:
            try:
                grader.get_fingerprint("python")
            except SandboxError as error:
                raise InputError(f"--python: {error}") from None
        log = self.store.result_log or self.results_file.result_log
        stored = self.results_file.cached_results | self.store.cached_results
        cache = CachingGrader(grader, self.conditions.suite, self.settings, stored if log else None)
        if log and (count := sum(cache.get_key(s) in stored for s in submissions)):
            print_error(f"{count} of {len(submissions)} are in {log.path} already")
        total = len(submissions)
        has_bar = total > 1 and not (options.json and sys.stdout.isatty())
        try:
            with show_progress("grading", total, has_bar) as report_progress:
                for key, graded in cache.grade_all(submissions):
                    result = update.add_result(key, graded)
                    self.results_file.add_records([Record(result, key)])
                    self.print_json([result])
                    report_progress(len(update.graded), f"{len(update.graded)}/{total}")
            self.print_json(update.list_results()[total:])  # the rows that stand unchanged
        finally:
            if update.graded or not submissions:
                self.report(sort_results(update.list_results()))

    def print_json(self, results: Sequence[Result]) -> None:
        for result in results if self.options.json else ():
            print(result.to_json(), flush=True)

    def report(self, results: Sequence[Result]) -> None:
        with ExitStack() as stack:  # each step is made, the last first, even if another fails
            stack.callback(self.print_notices)
            if not self.options.json:
                stack.callback(self.print_summary, results)
            for name, path in ("report.html", self.options.html), ("marks.csv", self.options.csv):
                if path:
                    stack.callback(self.write_single_report, name, path, results)
            if self.update.commit() and self.output:
                self.store.update_state(zip_encoding=self.zip_encoding)
                self.output.write_reports(self.conditions)

    def write_single_report(self, name: str, path: str, results: Sequence[Result]) -> None:
        from checker.reports.output_directory import render_file, write_single_report

        write_single_report(path, render_file(name, results, self.conditions), self.notices)

    def print_summary(self, results: Sequence[Result]) -> None:
        if len(results) == 1 and not os.path.isdir(self.options.paths[0]):
            print_submission_summary(results[0])
        elif results:
            print_class_summary(results)
        if self.output:
            location = f"{self.options.out} ({len(self.store.history)} in all)"
            print_table([""], [f"marks, report and feedback: {location}"])

    def print_notices(self) -> None:
        output_notices = self.output.notices if self.output else []
        for notice in *self.notices, *output_notices, *self.update.notices:
            print_error(notice)
