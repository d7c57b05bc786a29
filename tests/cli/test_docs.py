"""The README and the docs: their examples, their links and their list of codes.

An example's command must succeed unless `echo $?` follows it.
"""

import re
import shutil
import unittest

from examples import commands_of, pattern_of, run_on_terminal
from harness import COLLIDE, ROOT, SAMPLES, CliTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
END = "\x1e"


class Docs(CliTest):
    def test_examples_show_what_the_pages_say(self):
        for page in PAGES:
            steps = commands_of(page)
            folder = self.dir / page.stem
            shutil.copytree(SAMPLES, folder / "samples")
            script = "".join(
                f"{command}\nstatus=$?; printf '{END}%s{END}' $status; (exit $status)\n" for command, _ in steps
            )
            shown = run_on_terminal(script, folder, COLLIDE.parent).split(END)
            self.assertEqual(len(shown), 2 * len(steps) + 1, page.name)
            for i, (command, expected) in enumerate(steps):
                with self.subTest(page=page.name, command=command):
                    output, status = shown[2 * i : 2 * i + 2]
                    self.assertTrue(re.fullmatch(pattern_of(expected), output), "it shows\n" + output)
                    if i + 1 == len(steps) or steps[i + 1][0] != "echo $?":
                        self.assertEqual(status, "0")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{target}#{anchor}"):
                    path = page.parent / target if target else page
                    self.assertTrue(path.exists())
                    if anchor:
                        titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
                        self.assertIn(
                            anchor, [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
                        )

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"({page.relative_to(ROOT)})", PAGES[0].read_text())

    def test_every_diagnostic_code_is_listed(self):
        sources = "".join(path.read_text() for folder in ("lib", "cli") for path in (ROOT / folder).rglob("*.[ch]pp"))
        codes = set(re.findall(r'(?:Error\(|\.code = |warn\()\s*"([a-z0-9-]+)",', sources))
        self.assertGreater(len(codes), 10)
        pages = "".join(page.read_text() for page in PAGES)
        self.assertEqual([code for code in sorted(codes) if f"`{code}`" not in pages], [])


if __name__ == "__main__":
    unittest.main()
