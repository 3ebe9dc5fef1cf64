"""Small invented topics of each genre, and the checks that hold for a summary of any shape."""

import csv
import io

import pytest

from casum import Document, Result, models

# Each point, with its rating and its tellings.
POINTS = {
    "battery": (
        1,
        [
            "The battery died after two weeks and will not charge.",
            "The battery died after two weeks and will not charge.",
            "The battery died after two weeks and will not charge.",
            "My battery stopped charging after a month, which is terrible.",
            "The battery is awful and will not hold a charge.",
        ],
    ),
    "bass": (
        5,
        [
            "The bass is deep and the music sounds wonderful.",
            "Music sounds rich, with lovely deep bass.",
            "I love the deep bass when I play music.",
            "The deep bass makes all my music sound great.",
            "Great deep bass for loud music at parties.",
            "The music has excellent bass and clear treble.",
        ],
    ),
    "delivery": (
        4,
        [
            "Delivery was fast and the parcel arrived a day early.",
            "The parcel arrived early, so I am happy with the fast delivery.",
            "Shipping was fast and my parcel arrived in perfect shape.",
            "The delivery was great and the parcel arrived quickly.",
        ],
    ),
    "none": (3, ["My aunt keeps hers beside a cactus.", "Purple would suit our hallway."]),
}
RATES = {"2031-01-20": "1.25", "2031-03-18": "1.75", "2031-05-06": "2.50", "2031-06-24": "3.25"}
STORM = [
    Document(
        "first.txt",
        "A storm closed the harbour at Tillow on Monday. Waves broke the northern sea wall in "
        "three places. Ferry services to the islands were cancelled.",
        "Storm shuts harbour",
        "2031-02-03",
    ),
    Document(
        "second.txt",
        "Engineers began repairing the sea wall at Tillow with granite blocks. A storm closed the "
        "harbour at Tillow on Monday. The council opened a shelter in the school gymnasium.",
        "Repairs begin",
        "2031-02-05",
    ),
    Document(
        "third.txt",
        "Fishing boats returned to Tillow after divers cleared the channel. Ferry services to the "
        "islands were cancelled. Insurers expect claims from about forty shops.",
        "Boats return",
        "2031-02-09",
    ),
    Document("notes.txt", "Volunteers collected driftwood from the beaches around Tillow."),
]


def reviews(folder, extra=()):
    """The praise of delivery is from March, and all else from January."""
    rows = [
        (text, rating, "Mini" if number % 2 else "Max", f"2031-0{3 if rating == 4 else 1}-15")
        for rating, texts in POINTS.values()
        for number, text in enumerate(texts)
    ]
    return table(folder / "reviews.csv", [("review", "rating", "product", "date"), *rows, *extra])


def table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def statements():
    return [
        Document(
            f"statement-{day}.txt",
            "Employment has grown steadily in recent months. Inflation remains above the goal of "
            "the Board.\n\nThe Board seeks stable prices over the longer run. The Board decided to "
            f"raise the policy rate to {rate} percent. The Board will keep watching wages and "
            "energy markets." + " A drought has pushed up the cost of grain." * (rate >= "2.50"),
            date=day,
        )
        for day, rate in RATES.items()
    ]


@pytest.fixture(scope="module", autouse=True)
def static_vectors_alone():
    """The same themes on every machine, and no download."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(models.Model, "folder", lambda model: None)
        patch.setattr(models, "fetch", lambda wanted: [])
        yield


def section_text(result, section):
    return " ".join(result.summary[line].text for line in section.lines)


def printed(result):
    return [line.sentence for line in result.summary]


def sentence_with(result, words):
    return next(i for i, text in enumerate(result.topic.texts) if words in text)


def check_promises(result):
    """Every word is from its source, the budget is kept, and saving loses nothing."""

    def letters(text):
        return [each for each in text.casefold() if each.isalnum()]

    words = 0
    for line in result.summary:
        sentence = result.sentences[line.sentence]
        source = result.documents[sentence.document].text
        assert all(sentence.span[0] <= a < b <= sentence.span[1] for a, b in line.kept)
        assert letters(line.text) == letters("".join(source[a:b] for a, b in line.kept))
        words += len(line.text.split()) + len((sentence.speaker or "").split())
    assert 0 < words == result.words <= result.settings.words
    assert len(set(printed(result))) == len(result.summary)
    if result.sections or result.settings.by != "list":
        assert [i for each in result.sections for i in each.lines] == [*range(len(result.summary))]
    for section in result.sections:
        assert section.title and (section.date is None or result.settings.by == "date")
        own = {result.sentences[result.summary[i].sentence].document for i in section.lines}
        assert own and own <= set(section.documents)
    again = Result.from_json(result.to_json())
    assert (again.text, again.sections) == (result.text, result.sections)
    assert again.to_json() == result.to_json()
