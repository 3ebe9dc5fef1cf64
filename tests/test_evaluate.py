import csv
import io
import json
import shutil
import subprocess
import sys

import pytest

import casum
from casum import pipeline
from casum.cli import main
from casum.evaluation import trials
from casum.evaluation.benchmark import find_benchmark
from casum.evaluation.paper_tables import paper_tables
from casum.evaluation.rouge import METRICS, score
from casum.evaluation.significance import interval, p_value
from casum.methods import attention as methods
from casum.methods import swing
from casum.registry import OFFERED
from casum.settings import OPTIONS, Settings

TOWNS = ("Dorvash", "Kelmouth", "Ravenby")


def articles(town):
    return [
        f"A storm closed the harbour at {town} on Monday. Engineers repaired the harbour wall "
        "within three days. Local bakers gave bread to the stranded crews.",
        f"The harbour at {town} reopened after a storm. Ferries carried food to the island "
        "before dawn. Engineers said that the harbour wall needs new stone.",
    ]


def reference(town):
    return f"A storm closed the harbour at {town}, and zealous engineers repaired its wall."


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


@pytest.fixture
def root(tmp_path):
    for town in TOWNS:
        for number, text in enumerate(articles(town)):
            write(tmp_path / "topics" / town / "docs" / f"{number}.txt", text)
        write(tmp_path / "topics" / town / "refs" / "A.txt", reference(town))
    return tmp_path / "topics"


@pytest.fixture
def finished(tmp_path):
    for town in TOWNS:
        write(tmp_path / "out" / f"{town}.txt", reference(town))
    return tmp_path / "out"


@pytest.fixture
def cli(capsys):
    def call(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        return capsys.readouterr()

    return call


@pytest.fixture
def evaluated(cli):
    def call(*arguments, status=0):
        return json.loads(cli("evaluate", *arguments, "--format", "json", status=status).out)

    return call


def test_scores_are_those_of_summarize(root, evaluated):
    report = evaluated(root, "--words", 20, "--method", "attention", "--method", "lead")
    assert list(report["methods"]) == ["attention", "lead"]
    for method, row in report["methods"].items():
        texts = {t: casum.summarize(root / t, words=20, method=method).text for t in TOWNS}
        expected = [score(texts[town], [reference(town)], 20) for town in TOWNS]
        for metric in METRICS:
            assert [row["topics"][t][metric] for t in TOWNS] == [e[metric] for e in expected]
            assert row[metric] == pytest.approx(sum(e[metric] for e in expected) / 3)
        assert row["seconds"] > 0
    assert "words:20" in report["signature"].split("|")


def test_the_summariser_never_sees_references(root, evaluated, monkeypatch):
    seen, run = [], pipeline.run
    monkeypatch.setattr(trials, "_load_models", lambda options: None)
    monkeypatch.setattr(pipeline, "run", lambda t, *a, **k: seen.append(t) or run(t, *a, **k))
    evaluated(root)
    assert len(seen) == 3
    assert not any("zealous" in document.text for topic in seen for document in topic.documents)


def test_finished_summaries_are_scored_alone_or_against_a_method(root, finished, evaluated):
    alone = evaluated(root, "--summaries", finished)["methods"]
    assert list(alone) == ["summaries"]
    assert (alone["summaries"]["rouge2"], alone["summaries"]["seconds"]) == (100, None)
    beside = evaluated(root, "--summaries", finished, "--method", "lead")["methods"]
    assert beside["lead"]["p"]["rouge2"] is None
    assert beside["summaries"]["p"]["rouge2"] == 0.25  # three wins of three, two-sided


def test_finished_summaries_need_no_documents_and_may_lie_among_the_topics(root, evaluated):
    (root / "out").mkdir()
    for town in TOWNS:
        shutil.rmtree(root / town / "docs")
        (root / "out" / f"{town}.txt").write_text(reference(town), "utf-16")
    report = evaluated(root, "--summaries", root / "out")
    assert (report["methods"]["summaries"]["rouge2"], report["left_out"]) == (100, {})


def test_an_unreadable_reference_is_refused(root, cli):
    (root / "Kelmouth" / "refs" / "B.txt").write_bytes(bytes(range(256)))
    assert "B.txt" in cli("evaluate", root, status=2).err


def test_a_missing_summary_is_refused_and_an_empty_one_scores_zero(root, finished, cli, evaluated):
    (finished / "Kelmouth.txt").unlink()
    assert "Kelmouth.txt" in cli("evaluate", root, "--summaries", finished, status=2).err
    write(finished / "Kelmouth.txt", "")
    row = evaluated(root, "--summaries", finished)["methods"]["summaries"]
    assert row["rouge1"] == pytest.approx(200 / 3)


def test_a_topic_without_references_is_named_in_the_output(root, cli):
    shutil.rmtree(root / "Kelmouth" / "refs")
    printed = cli("evaluate", root, "--method", "lead")
    assert "Left out Kelmouth: It has no references" in printed.out
    assert "Left out Kelmouth" in printed.err
    assert "topics:2" in printed.out


def test_a_topic_that_fails_is_left_out_of_every_row(root, finished, evaluated):
    shutil.rmtree(root / "Kelmouth" / "docs")
    write(root / "Kelmouth" / "docs" / "a.txt", f"The crew {'waited and ' * 9}sailed home.")
    arguments = "--method", "lead", "--summaries", finished, "--words", 15
    report = evaluated(root, *arguments, status=1)
    assert "lead failed" in report["left_out"]["Kelmouth"]
    assert all(list(row["topics"]) == ["Dorvash", "Ravenby"] for row in report["methods"].values())


def test_one_topic_has_no_interval_or_test(root, evaluated):
    report = evaluated(root / "Dorvash", "--method", "lead", "--method", "random")
    row = report["methods"]["random"]
    assert report["topics"] == ["Dorvash"]
    assert row["intervals"] == row["p"] == dict.fromkeys(METRICS)


def test_a_topics_query_is_used_unless_one_is_given(root, evaluated):
    def rouge1(*arguments):
        report = evaluated(root / "Dorvash", "--method", "pkutm", "--words", 10, *arguments)
        return report["methods"]["pkutm"]["rouge1"]

    storm, bread = rouge1("--query", "storm closed"), rouge1("--query", "bakers bread")
    write(root / "Dorvash" / "query.txt", "bakers bread")
    assert rouge1() == bread < storm == rouge1("--query", "storm closed")


def test_every_format_gives_the_same_scores(root, cli, evaluated, tmp_path):
    arguments = root, "--method", "lead", "--method", "lexrank", "--words", 20
    row = evaluated(*arguments)["methods"]["lexrank"]
    assert f"| {row['rouge2']:.1f} [" in cli("evaluate", *arguments).out.splitlines()[3]
    assert cli("evaluate", *arguments, "-o", tmp_path / "scores.csv").out == ""
    records = list(csv.DictReader(io.StringIO((tmp_path / "scores.csv").read_text())))
    assert [record["method"] for record in records] == ["lead", "lexrank"]
    assert float(records[1]["rouge2"]) == pytest.approx(row["rouge2"], abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent"], "absent: No such file"),
        (["topics/Dorvash/docs"], "no topic with references"),
        (["topics/Dorvash/docs/0.txt"], "Give a folder"),
        (["topics", "--method", "magic"], "magic"),
        (["topics", "--words", "0"], "--words"),
        (["topics", "--words", "1", "--method", "lead"], "No topic could be scored"),
        (["topics", "--summaries", "absent"], "absent is not a folder"),
        (["topics", "-o", "topics/Dorvash/refs/A.txt"], "inside a topic's folder"),
        (["topics", "--summaries", "out", "-o", "out/Dorvash.txt"], "would be lost"),
    ],
)
def test_bad_input_is_refused(arguments, cause, root, finished, cli, monkeypatch):
    monkeypatch.chdir(root.parent)
    printed = cli("evaluate", *arguments, status=2)
    assert cause in printed.err.splitlines()[-1]
    assert printed.out == ""


def test_scoring_loads_nothing_heavy_before_it_runs():
    code = "import sys, casum.cli; sys.exit(bool({'numpy', 'nltk'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_interval_is_seeded_and_about_two_standard_errors_wide():
    scores = [float(value) for value in range(100)]
    assert interval(scores, 1) == interval(scores, 1) != interval(scores, 2)
    assert interval(scores, 1) == pytest.approx((49.5 - 5.66, 49.5 + 5.66), abs=0.3)
    assert interval([7.0, 7.0, 7.0], 0) == (7, 7)


def test_the_test_is_paired():
    baseline = [10.0 * topic for topic in range(10)]
    assert p_value([value + 0.1 for value in baseline], baseline, 0) == pytest.approx(2 / 2**10)
    assert p_value(baseline[::-1], baseline, 0) == p_value(baseline, baseline, 0) == 1


def test_reproduce_prints_both_tables_and_trains_each_network_once(root, cli, monkeypatch):
    trainings, train = [], methods.train

    def counted(counts, prior, settings, *rest):
        trainings.append(settings.epochs)
        return train(counts, prior, settings, *rest)

    monkeypatch.setattr(methods, "train", counted)
    quick = "--epochs", 2, "--hidden", 8, "--words", 20
    shutil.rmtree(root / "Ravenby")
    report = json.loads(cli("reproduce", root, *quick, "--format", "json").out)
    ablations, systems = (table["methods"] for table in report["tables"].values())
    assert (len(ablations), len(systems)) == (10, 12)
    assert ablations["AttenC-dot-gru"] == systems["C-Attention (paper preset)"]
    assert ablations["without coarse compression"]["settings"]["epsilon"] == 0
    assert "preset" not in systems["casum (default preset)"]["settings"]
    assert trainings.count(2) == 2 * 7  # six architectures, and casum's own
    assert systems["SWING"]["settings"] == {
        "words": 20,
        "epochs": 2,
        "hidden": 8,
        "method": "swing",
    }


def test_one_topic_is_too_few_for_swing(root, cli):
    printed = cli("reproduce", root / "Dorvash", "--epochs", 1, "--hidden", 8)
    assert "Left out SWING" in printed.err
    assert "ABS-Phrase" in printed.out and "SWING" not in printed.out
    assert "two or more" in cli("evaluate", root / "Dorvash", "--method", "swing", status=2).err


@pytest.mark.parametrize(
    ("method", "reason"), [("abs-phrase", "what no source said"), ("swing", "human summaries")]
)
def test_some_methods_are_only_scored(method, reason, root, cli, tmp_path):
    assert reason in cli("summarize", root / "Dorvash", "--method", method, status=2).err
    assert reason in cli("batch", root, "-o", tmp_path / "out", "--method", method, status=2).err
    with pytest.raises(casum.InputError, match=reason):
        casum.summarize(root / "Dorvash", method=method)
    assert method not in [*OFFERED, *OPTIONS["method"].choices]


def test_swing_learns_from_the_references_of_the_other_topics_only(root, evaluated, monkeypatch):
    lessons, regress = [], swing.regress
    monkeypatch.setattr(
        swing, "regress", lambda x, y, unseen: lessons.append(list(y)) or regress(x, y, unseen)
    )
    evaluated(root, "--method", "swing")
    write(root / "Dorvash" / "refs" / "A.txt", "Local bakers gave bread to the stranded crews.")
    evaluated(root, "--method", "swing")
    unchanged = [one == other for one, other in zip(lessons[:3], lessons[3:], strict=True)]
    assert unchanged == [True, False, False]


def test_swing_uses_categories_only_if_every_topic_has_one(root, cli, monkeypatch):
    widths, regress = [], swing.regress
    monkeypatch.setattr(
        swing, "regress", lambda x, y, unseen: widths.append(x.shape[1]) or regress(x, y, unseen)
    )
    for rows in ("Dorvash,storm", "Dorvash,storm\nKelmouth,storm\n\nRavenby,port\n"):
        write(root / "categories.csv", rows)
        cli("evaluate", root, "--method", "swing")
    assert widths == [3, 3, 3, 5, 5, 5]
    write(root / "categories.csv", "Dorvash storm")
    assert "categories.csv" in cli("evaluate", root, "--method", "swing", status=2).err


def test_the_ablations_can_vary_casums_own_recipe():
    ablations, systems = paper_tables({"preset": "default"}).values()
    assert Settings().revise(**ablations["AttenC-dot-lstm"]) == Settings(cell="lstm")
    assert Settings().revise(**systems["C-Attention (paper preset)"]).hidden == 500


def newswire(folder, town):
    for number, text in enumerate(articles(town)):
        name = f"XYZ19990{number + 1}01.0001"
        write(
            folder / name,
            f"<DOC>\n<DOCNO> {name} </DOCNO>\n<TEXT>\n<P>\n{text}\n</P>\n</TEXT>\n</DOC>\n",
        )


@pytest.fixture
def duc(tmp_path):
    """Made up, in the layout of DUC 2006."""
    for number, town in enumerate(TOWNS, 1):
        newswire(tmp_path / "duc" / "docs" / f"D060{number}A", town)
    for number, town in enumerate(TOWNS[:2], 1):
        for writer in "AB":
            name = f"D060{number}.M.250.A.{writer}"
            write(tmp_path / "duc" / "eval" / "ROUGE" / "models" / name, reference(town))
            write(tmp_path / "duc" / "eval" / "BE" / "models" / name, "storm closed subj")
    write(tmp_path / "duc" / "eval" / "ROUGE" / "peers" / "D0601.M.250.A.C", "A peer.")
    write(
        tmp_path / "duc" / "duc2006_topics.sgml",
        "<topic>\n<num> D0601A </num>\n<title> Storms &amp; ports </title>\n\n"
        "<narr>\nWho repaired\nthe wall?\n</narr>\n</topic>\n",
    )
    return tmp_path / "duc"


def test_ducs_layout(duc, evaluated):
    first, second = find_benchmark(duc).entries
    assert (first.query, second.query) == ("Storms & ports Who repaired the wall?", "")
    assert first.references == (reference("Dorvash"),) * 2
    report = evaluated(duc, "--method", "lead")
    assert (report["topics"], list(report["left_out"])) == (["D0601A", "D0602A"], ["D0603A"])
    assert report["methods"]["lead"]["rouge2"] > 10


def test_tacs_layout_leaves_out_the_update_sets(tmp_path, evaluated):
    for part, town in zip("AB", TOWNS, strict=False):
        newswire(tmp_path / "docs" / "D1101A" / f"D1101A-{part}", town)
        write(tmp_path / "models" / f"D1101-{part}.M.100.A.B", reference(town))
    write(
        tmp_path / "test_topics.xml",
        '<topics>\n<topic id = "D1101A" category = "1">\n<title> Harbour storm </title>\n'
        '<docsetA id = "D1101A-A"></docsetA>\n</topic>\n</topics>',
    )
    benchmark = find_benchmark(tmp_path)
    [entry] = benchmark.entries
    assert (entry.name, entry.query) == ("D1101A-A", "Harbour storm")
    assert benchmark.categories == {"D1101A-A": "1"}
    assert (entry.references, benchmark.left_out) == ((reference("Dorvash"),), {})
    assert "words:100" in evaluated(tmp_path, "--method", "lead")["signature"]


def test_duc_2004s_layout_through_links(tmp_path):
    newswire(tmp_path / "shipped" / "d30001t", "Dorvash")
    write(tmp_path / "root" / "models" / "D30001.M.100.T.A", reference("Dorvash"))
    write(tmp_path / "root" / "models" / "D30001.P.10.T.A.XYZ19990101.0001", "A headline")
    (tmp_path / "root" / "docs").symlink_to(tmp_path / "shipped")
    (tmp_path / "root" / "loop").symlink_to(tmp_path / "root")
    [entry] = find_benchmark(tmp_path / "root").entries
    assert (entry.name, entry.references) == ("d30001t", (reference("Dorvash"),))


def test_nist_tasks_are_never_mixed(duc):
    newswire(duc / "update" / "D0601A-A", "Dorvash")
    write(duc / "update" / "models" / "D0601-A.M.100.A.A", reference("Dorvash"))
    with pytest.raises(casum.InputError, match="100 and 250 words"):
        find_benchmark(duc)
    assert [entry.name for entry in find_benchmark(duc, 100).entries] == ["D0601A-A"]
    write(duc / "second" / "ROUGE" / "models" / "D0601.M.250.A.A", "Another summary.")
    with pytest.raises(casum.InputError, match="differ"):
        find_benchmark(duc, 250)
