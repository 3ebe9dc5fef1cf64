import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casum
from casum import InputError, Result
from casum.saving import FORMAT

# Saved by a released casum. Never regenerate it: add a file for each new format.
FORMAT_1 = Path(__file__).parent / "cases" / "saved" / "format-1.json"


def saved():
    return json.loads(FORMAT_1.read_text())


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_format_1_opens_whole():
    result = Result.from_json(FORMAT_1.read_text())
    assert holds(json.loads(result.to_json()) | {"format": 1}, saved())
    assert result.settings.words == 45 and len(result.documents) == 3
    assert result.choices.pinned and result.choices.excluded and result.disagreements


def test_a_saved_result_is_a_source_whose_settings_can_be_overridden():
    before = casum.summarize([FORMAT_1])
    assert before.text == "\n".join(sentence["text"] for sentence in saved()["summary"])
    longer = casum.summarize([FORMAT_1], words=90, seed=1)
    assert len(longer.text) > len(before.text)
    assert before.choices.pinned[0] in [longer.place(s.sentence) for s in longer.summary]


def test_a_saved_result_takes_more_documents():
    extra = casum.Document("new", "Divers inspected the hull of the ferry on Friday.")
    result = casum.summarize([FORMAT_1, extra])
    assert len(result.documents) == 4 and result.settings.words == 45 and result.choices.pinned


def test_a_newer_format_is_refused():
    with pytest.raises(InputError, match="newer casum"):
        Result.from_json(json.dumps(saved() | {"format": FORMAT + 1}))


@pytest.mark.parametrize("size", [20, 2000])
def test_a_truncated_file_is_refused_by_name(tmp_path, size):
    (cut := tmp_path / "cut.json").write_text(FORMAT_1.read_text()[:size])
    with pytest.raises(InputError, match=r"cut\.json is damaged"):
        casum.summarize([cut])


def test_a_summary_edited_away_from_its_source_is_refused():
    edited = saved()
    edited["summary"][0]["text"] += " Nobody was hurt."
    with pytest.raises(InputError, match="differs from its source"):
        Result.from_json(json.dumps(edited))


@settings(max_examples=300)
@given(st.data(), st.sampled_from([None, -1, 10**9, 0.5, "x", [], [1], {}]))
def test_any_damage_is_refused_or_harmless(data, junk):
    node = whole = saved()
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 3))):
            break
        node = node[key]
    node[key] = junk
    try:
        result = Result.from_json(json.dumps(whole))
    except InputError as error:
        assert "damaged" in str(error) or "newer" in str(error)
    else:
        assert Result.from_json(result.to_json()).text == result.text


@pytest.mark.parametrize(("was", "now"), [("none", "one"), ("2.5", "25"), ("-4", "4"), ("$", "£")])
def test_the_least_change_of_meaning_is_refused(was, now):
    text = "At -4 degrees none of the pumps, worth $2.5 million, kept running."
    edited = json.loads(casum.summarize([casum.Document("a", text)], epsilon=0).to_json())
    edited["summary"][0]["text"] = text.replace(was, now)
    with pytest.raises(InputError, match="differs from its source"):
        Result.from_json(json.dumps(edited))


@pytest.mark.parametrize("shape", ["themes", "documents"])
def test_format_2_opens_whole(shape):
    text = FORMAT_1.with_name(f"format-2-{shape}.json").read_text("utf-8")
    result = Result.from_json(text)
    assert holds(json.loads(result.to_json()) | {"format": 2}, json.loads(text))
    assert len(result.sections) > 1
    assert result.revise(words=40).words <= 40
