"""Other people's parsers read the JUnit and SARIF reports, awkward ids included."""

import json
import shutil
import subprocess
import unittest

from harness import CliTest
from suites import AWKWARD, rect, suite

# Debian installs its Python packages for this interpreter, which need not be the one that runs the tests.
SYSTEM_PYTHON = "/usr/bin/python3"

READ_JUNIT = """
import json, junitparser
print(json.dumps([[case.classname, case.name, [[type(r).__name__, r.message] for r in case.result]]
                  for suite in junitparser.JUnitXml.fromfile("report.xml") for case in suite]))
"""

# The classes are generated from the SARIF 2.1.0 schema, and refuse unknown and missing properties.
READ_SARIF = """
import attr, json, sarif_om as om
CLASSES = {"runs": om.Run, "tool": om.Tool, "driver": om.ToolComponent, "rules": om.ReportingDescriptor,
           "shortDescription": om.MultiformatMessageString, "invocations": om.Invocation, "results": om.Result,
           "message": om.Message, "locations": om.Location, "physicalLocation": om.PhysicalLocation,
           "fullDescription": om.MultiformatMessageString, "help": om.MultiformatMessageString,
           "artifactLocation": om.ArtifactLocation, "region": om.Region, "logicalLocations": om.LogicalLocation}
def build(kind, value):
    if isinstance(value, list):
        return [build(kind, item) for item in value]
    names = {field.metadata["schema_property_name"]: field.name for field in attr.fields(kind)}
    return kind(**{names[key]: build(CLASSES[key], item) if key in CLASSES else item for key, item in value.items()})
run = build(om.SarifLog, json.load(open("report.sarif", encoding="utf-8"))).runs[0]
print(json.dumps([[run.tool.driver.rules[r.rule_index].id, [l.name for l in r.locations[0].logical_locations or []]]
                  for r in run.results]))
"""


class ResultReadersTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a&b.json", [rect(AWKWARD, 0, 0, 4, 4), rect("b", 3, 0, 4, 4)])
        self.write("broken.json", "{")
        self.write("collide.json", suite({"rule": "no-overlap"}, {"rule": "exists"}, files=["*.json"], name='<"t">'))
        self.collide("test", "--junit", "report.xml", "--sarif", "report.sarif", status=2)

    def read_with(self, module, script):
        if (
            not shutil.which(SYSTEM_PYTHON)
            or subprocess.run([SYSTEM_PYTHON, "-c", f"import {module}"], check=False).returncode
        ):
            self.skipTest(f"{module} is not installed")
        return json.loads(
            subprocess.run([SYSTEM_PYTHON, "-c", script], cwd=self.dir, stdout=subprocess.PIPE, check=True).stdout
        )

    @unittest.skipUnless(shutil.which("xmllint"), "xmllint is not installed")
    def test_xmllint(self):
        count = subprocess.run(
            ["xmllint", "--xpath", "count(//testcase)", self.dir / "report.xml"], capture_output=True, check=True
        )
        self.assertEqual(count.stdout.strip(), b"3")

    def test_junitparser(self):
        failed, passed, broken = self.read_with("junitparser", READ_JUNIT)
        self.assertEqual((failed[0], failed[1], failed[2][0][0]), ('<"t">', "a&b.json: no-overlap", "Failure"))
        self.assertIn("a<b>&\"c' ]]> {0}", failed[2][0][1])
        self.assertIn("é😀", failed[2][0][1])
        self.assertEqual((passed[2], broken[2][0][0]), ([], "Error"))

    def test_sarif_object_model(self):
        self.assertEqual(self.read_with("sarif_om", READ_SARIF), [["no-overlap", [AWKWARD]], ["bad-syntax", []]])


if __name__ == "__main__":
    unittest.main()
