"""The public cases, through the binary."""

import json
import unittest

from harness import SHARED, CliTest, needs_shared


@needs_shared
class PublicCases(CliTest):
    def test_pairs_of_shapes(self):
        for case in json.loads((SHARED / "cases/contacts.json").read_text()):
            with self.subTest(case["name"]):
                contacts = self.json("check", "-", stdin=case["shapes"])["contacts"]
                self.assertEqual([c["kind"] for c in contacts], [case["kind"]] if case["kind"] else [])
                for field in ("depth", "normal"):
                    if field in case:
                        self.assertEqual(contacts[0][field], case[field])

    def test_real_outlines(self):
        answers = json.loads((SHARED / "cases/real-outlines.answers.json").read_text())
        contacts = self.json("check", SHARED / "cases/real-outlines.scene.json")["contacts"]
        found = {(c["a"], c["b"]): c for c in contacts}
        self.assertEqual(set(found), {(a["a"], a["b"]) for a in answers})
        self.assertTrue(all(c.get("exact", True) for c in contacts))
        for answer in answers:
            if "depth" in answer:
                self.assertAlmostEqual(
                    found[answer["a"], answer["b"]]["depth"], answer["depth"], delta=1e-4, msg=answer
                )


if __name__ == "__main__":
    unittest.main()
