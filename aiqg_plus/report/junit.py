"""JUnit XML: a suite for each case and a test for each check, never one for each output."""

from typing import Any
from xml.etree import ElementTree

from junit_xml import TestCase, TestSuite

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.findings import plural
from aiqg_plus.report.base import Report
from aiqg_plus.report.escape import printable
from aiqg_plus.report.figures import figure_lines
from aiqg_plus.report.render import group_lines, plain
from aiqg_plus.report.summary_lines import mention_lines
from aiqg_plus.report.terminal import error_lines
from aiqg_plus.results.verdict import CaseVerdict, CheckVerdict, RunVerdict

_GROUPS_A_TEST = 20
_MENTIONS_A_TEST = 20
# GitLab reads files of up to 30 MB.
_DETAIL_CHARACTERS = 8_000_000


class JUnitReport(Report):
    def __init__(self, path: str) -> None:
        self.path = path
        self._room = _DETAIL_CHARACTERS

    def finish(self, run: RunVerdict) -> None:
        suites = [
            TestSuite(printable(case.name), [test for check in case.checks for test in self._tests(case, check, run)])
            for case in run.cases
        ]
        if run.errors:
            test = TestCase("run", "gate")
            details = "".join(plain(error_lines(error)) for error in run.errors)
            test.add_error_info(printable(run.errors[0].message), details)
            suites.append(TestSuite("gate", [test]))
        # The root that junit-xml makes has no name and no count of skipped tests.
        root = ElementTree.Element("testsuites", name="gate")
        root.extend(suite.build_xml_doc() for suite in suites)
        for count in ("tests", "failures", "errors", "skipped"):
            root.set(count, str(sum(int(suite.attrib[count]) for suite in root)))
        # Readers want a time everywhere; junit-xml leaves out a zero, and a verdict has no clock.
        for element in (root, *root.iter("testcase")):
            element.set("time", "0")
        ElementTree.indent(root)
        write_file(self.path, ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))

    def _tests(self, case: CaseVerdict, check: CheckVerdict, run: RunVerdict) -> list[Any]:
        groups = [group for group in case.groups if group.check == check.rule.name]
        at = next((example.finding.at for group in groups for example in group.examples), None)
        file = printable(at.file if at else case.info.file).replace("\\", "/")
        test = TestCase(printable(check.rule.name), printable(case.name), file=file, line=at.line if at else None)
        message = printable(groups[0].examples[0].finding.message if groups else check.reason)
        details = printable(f"{check.rule.name}: {check.reason}") + "\n\n"
        shown = groups[:_GROUPS_A_TEST] if self._room > 0 else []
        details += "".join(plain(group_lines(group, case.info, run.selection)) for group in shown)
        if len(shown) < len(groups):
            details += "Some findings are left out here; --results has them all.\n"
        self._room -= len(details)
        known = f"{plural(check.change.known, 'known finding')} in the baseline"
        if check.status == "error":
            test.add_error_info(message, details)
        elif check.status == "fail":
            test.add_failure_info(message, details, groups[0].code if groups else None)
        elif check.change.known:
            test.add_skipped_info(known, details)
        elif groups:
            test.stdout = details
        mentions = map(" ".join, mention_lines(case, _MENTIONS_A_TEST, check.rule.name))
        if notes := "".join(printable(line) + "\n" for line in [*figure_lines(check), *mentions]):
            test.stdout = (test.stdout or "") + notes
        if check.change.known and not test.is_skipped():
            skipped = TestCase(printable(f"{check.rule.name} (known)"), test.classname, file=file)
            skipped.add_skipped_info(known)
            return [test, skipped]
        return [test]
