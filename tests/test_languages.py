"""Documents that are not in English."""

import json
import pickle

import pytest
from briefing_inputs import (
    STORM,
    check_promises,
    printed,
    reviews,
    sentence_with,
    static_vectors_alone,  # noqa: F401
)
from hypothesis import given, settings
from hypothesis import strategies as st

import casum
from casum import Document, InputError
from casum.cli import main
from casum.evaluation.rouge import score
from casum.languages.choice import language_of

# A date line for 3 March 2031, and two sentences.
FLOODS = {
    "fr": ("Paris, le 3 mars 2031", "La rivière a inondé la ville.", "Les écoles sont fermées."),
    "de": ("Stand: 3. März 2031", "Der Fluss hat die Stadt überflutet.", "Die Schulen sind zu."),
    "es": (
        "Madrid, 3 de marzo de 2031",
        "El río inundó la ciudad durante la noche.",
        "Las escuelas siguen cerradas.",
    ),
    "pt": ("3 de março de 2031", "O rio inundou a cidade à noite.", "As escolas não vão abrir."),
    "it": ("3 marzo 2031", "Il fiume ha allagato la città.", "Le scuole sono ancora chiuse."),
    "nl": ("3 maart 2031", "De rivier heeft de stad overstroomd.", "De scholen blijven dicht."),
    "ru": ("3 марта 2031 года", "Ночью река затопила город.", "Все школы будут закрыты."),
    "cs": ("3. března 2031", "Řeka v noci zaplavila město.", "Všechny školy zůstávají zavřené."),
    "el": ("3 Μαρτίου 2031", "Το ποτάμι πλημμύρισε την πόλη.", "Τα σχολεία είναι κλειστά."),
    "ar": ("3 آذار 2031", "غمر النهر المدينة خلال الليل.", "أغلقت المدارس أبوابها في المنطقة."),
    "he": ("3 במרץ 2031", "הנהר הציף את העיר במהלך הלילה.", "בתי הספר נשארו סגורים."),
    "hi": ("3 मार्च 2031", "रात में नदी का पानी शहर में घुस गया।", "सभी स्कूल बंद हैं।"),
    "nb": ("3. mars 2031", "Elva flommet over byen i løpet av natten.", "Skolene er ikke åpne nå."),
    "ko": ("2031년 3월 3일", "밤사이 강물이 도시를 덮쳤습니다.", "모든 학교가 문을 닫았습니다."),
}
FRENCH = [
    Document(
        "crue.txt",
        "Crue à Valmont\n12 janvier 2031\n\nLa rivière a inondé le centre de Valmont pendant la "
        "nuit. Près de 80 000 habitants sont privés d'électricité. Les pompiers ont évacué "
        "l'hôpital de la ville.",
    ),
    Document(
        "décrue.txt",
        "Décrue à Valmont\n15 janvier 2031\n\nLa rivière a commencé à baisser à Valmont. Le "
        "courant est revenu chez 80\u202f000 habitants de la ville. Les écoles de la vallée "
        "rouvriront lundi prochain.",
    ),
]
CHINESE = Document("洪水.txt", "洪水淹没了市中心。八万居民失去电力。消防员疏散了医院里的所有病人。")
SHAPES = ("list", "theme", "date", "document")


@pytest.fixture(scope="module")
def french():
    return casum.summarize(FRENCH)


@pytest.fixture(scope="module")
def mixed():
    return casum.summarize([*FRENCH, *STORM, CHINESE], words=60)


@pytest.fixture(scope="module")
def shaped(french, mixed):
    return {by: [each.revise(by=by) for each in (french, mixed)] for by in SHAPES}


def languages(result):
    return [each["language"] for each in json.loads(result.to_json())["documents"]]


@pytest.mark.parametrize("code", FLOODS)
def test_each_language_is_told_dated_split_and_printed_whole(code):
    date, *sentences = FLOODS[code]
    result = casum.summarize(Document("a.txt", f"{date}\n\n{' '.join(sentences)}"), by="date")
    assert languages(result) == [code] and result.sections[0].date == "2031-03-03"
    assert [line.text for line in result.summary] == sentences
    assert "printed whole" in " ".join(result.notices)
    check_promises(result)


@pytest.mark.parametrize(
    "head", ["Attentat du 13 novembre 2015", "Le 3 mars 2024, tout a brûlé.", "mars 2024"]
)
def test_a_date_that_is_only_mentioned_is_not_the_documents(head):
    text = f"{head}\n\n{' '.join(FLOODS['fr'][1:])}"
    assert casum.summarize(Document("a.txt", text)).documents[0].date is None


def test_a_title_and_a_date_line_are_not_body(french):
    assert [(each.title, each.date) for each in french.documents] == [
        ("Crue à Valmont", "2031-01-12"),
        ("Décrue à Valmont", "2031-01-15"),
    ]
    assert len(french.sentences) == 6


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("fr", ["M. Roy en a vu 25.", "Il a dit «\u00a0non\u00a0».", "« Oui. »", "Il rit."]),
        ("fr", ["12. Les écoles ferment.", "J. Roy est là."]),
        ("de", ["Am 13. Januar kam Dr. Weber z.B. nach Köln.", "Das war 2010.", "Dann ging er."]),
        ("es", ["El Sr. Ruiz llegó.", "¿Qué pasó?", "¡Nada!"]),
        ("ru", ["А. С. Пушкин жил в Москве.", "Он уехал."]),
        ("ar", ["وصل الوفد في 2004.", "هل انتهى؟", "نعم."]),
    ],
)
def test_sentences_end_where_the_language_ends_them(code, sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in language_of(code).sentences(text, 0, len(text))] == sentences


@pytest.mark.parametrize("mark", [" ", "\u00a0", "\u202f", "\u2009", "’", ""])
def test_a_number_in_groups_is_one_word(mark):
    stems = language_of("fr").content_stems(f"En 2010 1{mark}280{mark}000 et 12 2024")
    assert stems == ["2010", "1280000", "12", "2024"]


def test_terms_are_whole_words_and_no_stop_words(french):
    terms = {each.term for each in french.terms}
    assert {"rivière", "électricité", "80 000"} <= terms
    assert not terms & {"000", "80", "la", "l", "d"}


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="English finds every text's words")
def test_a_number_in_groups_is_one_word_in_a_mostly_english_topic(mixed):
    assert "000" not in {each.term for each in mixed.terms}


def test_each_language_of_a_topic_has_its_section(mixed):
    codes = languages(mixed)
    assert {s.title: {codes[i] for i in s.documents} for s in mixed.sections} == {
        "English": {"en"},
        "French": {"fr"},
    }
    assert any(CHINESE.name in each and "Chinese" in each for each in mixed.notices)


def test_a_language_with_no_room_is_named(mixed):
    assert "Nothing in French" in " ".join(mixed.revise(words=12).notices)


def test_pins_in_one_language_may_take_the_share_of_another(mixed):
    pins = [sentence_with(mixed, each) for each in ("Waves", "Engineers", "Fishing")]
    assert set(pins) <= set(printed(mixed.revise(pinned=pins, words=36)))


def test_no_row_of_a_table_is_dropped_for_its_language(tmp_path):
    spanish = "La batería dejó de funcionar después de dos semanas y no carga."
    extra = [(text, 1, "Max", "2031-04-01") for text in (spanish, "Meh meh")]
    result = casum.summarize(reviews(tmp_path, extra), words=60)
    assert languages(result) == ["en"] * 17 + ["es", "en"]
    assert f"Spanish\n{spanish}" in result.text


def test_chinese_is_refused_by_name(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text(CHINESE.text, encoding="utf-8")
    assert main(["summarize", str(path)]) != 0
    out, error = capsys.readouterr()
    assert not out and "Chinese" in error and "Translate" in error


@pytest.mark.parametrize(
    ("given", "code"), [("IT", "it"), ("pt-BR", "pt"), ("en_GB", "en"), ("no", "nb")]
)
def test_the_language_can_be_given(tmp_path, capsys, given, code):
    (path := tmp_path / "a.txt").write_text(" ".join(FLOODS["es"][1:]), encoding="utf-8")
    options = ["--language", given, "--format", "json", "--method", "lead"]
    assert main(["summarize", str(path), *options]) == 0
    assert json.loads(capsys.readouterr().out)["documents"][0]["language"] == code


@pytest.mark.parametrize("code", ["zh", "zho", "ja", "xx", "mul", "qq", "french", "punctuation"])
def test_a_language_that_cannot_be_served_is_refused(french, code):
    with pytest.raises(InputError, match="ISO 639"):
        french.revise(language=code)


@pytest.mark.parametrize("code", ["ru", "el", "ar", "he", "hi", "cs"])
def test_rouge_counts_whole_words_in_any_alphabet(code):
    first, second = FLOODS[code][1:]
    reference = f"{first} {second}"
    assert set(score(reference, [reference], 100).values()) == {100}
    part, whole = len(first.split()), len(reference.split())
    assert score(first, [reference], 100)["rouge1"] == pytest.approx(200 * part / (part + whole))


def test_a_result_can_be_pickled_and_then_revised(mixed):
    assert pickle.loads(pickle.dumps(mixed)).revise(words=40).text == mixed.revise(words=40).text


@pytest.mark.parametrize("by", SHAPES)
@settings(max_examples=10)
@given(words=st.integers(25, 120), pins=st.sets(st.integers(0, 15), max_size=2))
def test_any_summary_is_traceable_fits_and_is_saved_whole(shaped, by, words, pins):
    for result in shaped[by]:
        own = {pin % len(result.sentences) for pin in pins}
        revised = result.revise(words=words, pinned=sorted(own))
        assert own <= set(printed(revised))
        check_promises(revised)
