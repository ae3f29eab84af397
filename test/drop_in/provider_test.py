"""Makes the same EVP calls with and without the provider. The counts show which of them it answered."""

import sys
import unittest
from typing import Any

from installed import HERE, OPENSSL, InstalledTestCase, Outcome
from testing import edge_table, run


class ProviderTest(InstalledTestCase):
    def scenario(self, name: str) -> tuple[list[Any], Outcome]:
        """Gives each call's result. The errors that it raised have been compared too."""
        records, outcome = self.compare(self.with_provider, "evp_calls.py", name)
        return [record[1] for record in records], outcome

    def test_eddsa_tables(self) -> None:
        results, outcome = self.scenario("eddsa_tables")
        rows = edge_table("ed25519.tsv") + edge_table("ed448.tsv")
        self.assertEqual([result == 1 for result in results], [row["openssl"] == "1" for row in rows])
        self.assertEqual(outcome.count("answered"), results.count(0) + results.count(1))

    def test_ecdsa_table(self) -> None:
        results, outcome = self.scenario("ecdsa_table")
        self.assertGreater(min(results.count(-1), results.count(0), results.count(1)), 50)
        self.assertEqual(outcome.count("answered"), results.count(1))

    def test_digests(self) -> None:
        results, outcome = self.scenario("digests")
        self.assertEqual(results, [1, 0] * 4 * 13)
        self.assertEqual(outcome.count("answered"), 4 * 13)

    def test_other_curves_and_digests_stay_with_openssl(self) -> None:
        results, outcome = self.scenario("left_to_openssl")
        self.assertEqual(results[:3], [1, 1, 1])
        self.assertEqual(outcome.count("answered"), 0)

    def test_parameters(self) -> None:
        for name in ("eddsa_parameters", "ecdsa_parameters"):
            results, outcome = self.scenario(name)
            self.assertLessEqual({None, 0, 1}, set(results))
            self.assertGreater(min(outcome.count("answered"), outcome.count("passed_on")), 10)

    def test_contexts(self) -> None:
        results, outcome = self.scenario("contexts")
        self.assertEqual(results, [0, 1, 1, 1, 1])
        self.assertEqual(outcome.count("answered"), 4)

    def test_keys_still_work_after_a_verification(self) -> None:
        records, outcome = self.compare(self.with_provider, "evp_calls.py", "keys_after_verifying")
        self.assertEqual([record[1:] for record in records], [[1, 1, []]] * (7 * 4 + 5))
        self.assertEqual(outcome.count("answered"), 1 + 6 * 4)

    def test_library_contexts(self) -> None:
        results, outcome = self.scenario("library_contexts")
        self.assertEqual((results, outcome.count("answered")), ([1] * 4, 4))

    def with_cache(self, size: str) -> Outcome:
        variables = {**self.with_provider, "HALFSCALAR_CACHE_SIZE": size}
        return self.succeed(variables, sys.executable, "-B", HERE / "evp_calls.py", "fresh_objects")

    def test_cache_knows_a_key_in_a_new_object(self) -> None:
        results, outcome = self.scenario("fresh_objects")
        self.assertEqual(results, [1] * 200)
        self.assertGreater(outcome.count("cache_hits"), 0)

    def test_cache_size(self) -> None:
        self.assertEqual(self.with_cache("0").count("cache_hits"), 0)
        self.assertIn(self.with_cache("64k").count("cache_bytes"), range(4096, 65536))
        for wrong in ("M", "-1", "16MB", "99999999999999G"):
            outcome = self.with_cache(wrong)
            self.assertIn("HALFSCALAR_CACHE_SIZE is not a size", outcome.errors)
            self.assertGreater(outcome.count("cache_hits"), 0)

    def test_is_silent_unless_asked(self) -> None:
        for value in ("", "0"):
            outcome = self.succeed(
                {**self.with_provider, "HALFSCALAR_STATS": value}, OPENSSL, "list", "-providers"
            )
            self.assertRegex(outcome.output, r"name: halfscalar\s+version: \d\S+\s+status: active")
            self.assertEqual(outcome.errors, "")

    def test_is_not_fips(self) -> None:
        def is_offered(query: str) -> bool:
            options = "-signature-algorithms", "-propquery", query
            return "@ halfscalar" in self.succeed(self.with_provider, OPENSSL, "list", *options).output

        self.assertTrue(is_offered("halfscalar.verify=yes"))
        self.assertFalse(is_offered("fips=yes"))

    def test_needs_no_openssl_of_its_own(self) -> None:
        module = self.override.parent / "ossl-modules/halfscalar.so"
        self.assertEqual(self.exports(module), ["OSSL_provider_init"])
        self.assertNotIn("libcrypto", run("readelf", "--dynamic", module, cwd=HERE))


if __name__ == "__main__":
    unittest.main()
