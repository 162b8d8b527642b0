"""An upgrade changes recipes and sources. It may cost each winner one compile, and no more."""

import sqlite3
from contextlib import closing

import gftune

WINNERS = """
SELECT operation, variant, min(seconds) FROM results JOIN subjects ON id = subject
WHERE open_final_at > 0 GROUP BY subject, shape
"""
PLANS = {"mul": {"size": 8192}, "fold": {"size": 4096}, "ntt": {"size": 16384}}


def assert_winners_serve(path, winners):
    context = gftune.Context("host", database=path)
    for operation, options in PLANS.items():
        plan = gftune.Plan(context, operation, **options)
        assert plan.origin == "tuned"
        assert set(winners[operation].split(",")) <= set(plan.variant.split(","))


def test_released_winners_outlive_every_change_of_recipe(root, tmp_path, monkeypatch):
    path = tmp_path / "gftune.db"
    model = gftune.Context("host", database=":memory:").device_name
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript((root / "tests/released/tuned.sql").read_text())
        database.execute("UPDATE subjects SET model = ?", (model,))
        winners = {row[0]: row[1] for row in database.execute(WINNERS)}
        for _ in ("this release", "a later one"):
            assert_winners_serve(path, winners)
            with monkeypatch.context() as patch:
                patch.setenv("CC", "false")
                assert_winners_serve(path, winners)
            database.execute("UPDATE results SET recipe = 'earlier'")
            database.execute("UPDATE builds SET recipe = 'earlier', source = 'earlier'")
