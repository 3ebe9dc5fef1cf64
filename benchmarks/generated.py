"""Made-up inputs of any size in the kinds that are not news. They are for timing, not reading."""

import csv
import datetime
import io
import itertools
import random
from collections.abc import Sequence
from email.message import EmailMessage

from benchmarks.inputs import FIRST_DAY, Article
from casum.reading.sources import Upload

_PEOPLE = ("Ann Lee", "Omar Haddad", "Rosa Diaz", "Tom Berg", "Mei Chen")


def _choices(*slots: str) -> list[list[str]]:
    return [slot.split("|") for slot in slots]


_PARTS = _choices(
    "battery|strap|screen|zip|lid|handle|cable|fabric|motor|manual|charger|packaging|lining|app"
)[0]
_PRAISE, _COMPLAINTS = _choices(
    "works well|feels sturdy|looks lovely|is easy to clean|fits perfectly|is very comfortable",
    "broke quickly|feels cheap|is far too small|stopped working|smells awful|is hard to use",
)
_ASIDES = _choices(
    "I bought it for|We keep it near|My sister takes it to|I mostly use it with|I compared it with",
    "the|our|my|an old|a new",
)
_FRENCH = _choices(
    "Selon|D'après|Pour",
    "le maire de|la police de|les habitants de|un médecin de|le préfet de|les pompiers de",
    "Lyon,|Nantes,|Lille,|Brest,|Rouen,|Nîmes,|Dijon,|Tours,|Metz,|Caen,|Reims,|Nancy,",
    "la tempête|la crue|l'incendie|la grève|la panne|le séisme|la sécheresse|l'explosion",
    "a détruit|a touché|a menacé|a isolé|a endommagé|a bloqué|a épargné",
    "plusieurs|de nombreuses|quelques|les dernières|toutes les|une dizaine de",
    "maisons|routes|fermes|écoles|usines|vignes|gares|églises|boutiques|lignes électriques",
    "dans la nuit de|au cours de la journée de|dès le matin de|pendant la soirée de",
    "lundi.|mardi.|mercredi.|jeudi.|vendredi.|samedi.|dimanche.",
)


def reviews(real: Sequence[Article], rows: int) -> Upload:
    """A CSV with ratings and dates. The articles' words give it a vocabulary of real size."""
    draw, table = random.Random(0), io.StringIO()
    words = [word for each in real for word in " ".join(each).split() if word.isalpha()]
    words = [word for word in words if word.islower() and len(word) > 4]
    writer = csv.writer(table)
    writer.writerow(["review", "rating", "date"])
    for _ in range(rows):
        rating = draw.choice((1, 2, 3, 4, 4, 5, 5, 5))
        verdicts = _PRAISE if rating > 3 else _COMPLAINTS
        sentences = [
            f"The {part} {draw.choice(verdicts)} after {draw.randint(2, 60)} days of "
            f"{draw.choice(words)}."
            for part in draw.sample(_PARTS, draw.randint(1, 3))
        ]
        sentences.append(" ".join([*map(draw.choice, _ASIDES), *draw.sample(words, 2)]) + ".")
        day = FIRST_DAY + datetime.timedelta(draw.randrange(365))
        writer.writerow([" ".join(sentences), rating, day])
    return Upload("reviews.csv", table.getvalue().encode())


def transcript(articles: Sequence[Article]) -> list[Upload]:
    """One meeting, in turns of one to four sentences."""
    draw, sentences, turns = random.Random(0), itertools.chain(*articles), []
    for person in itertools.cycle(_PEOPLE):
        if not (said := " ".join(itertools.islice(sentences, draw.randint(1, 4)))):
            break
        turns.append(f"{person}: {draw.choice(('', 'Yes. ', 'Okay, thank you. '))}{said}")
    return [Upload("meeting.txt", "\n".join(turns).encode())]


def emails(articles: Sequence[Article]) -> list[Upload]:
    """A thread in which each message quotes the one before."""
    uploads, quoted = [], ""
    for number, (person, article) in enumerate(zip(itertools.cycle(_PEOPLE), articles)):
        message = EmailMessage()
        message["From"] = f"{person} <{person.split()[0].lower()}@example.com>"
        message["Subject"] = "Re: " * bool(number) + "The latest"
        day = FIRST_DAY + datetime.timedelta(number)
        message["Date"] = datetime.datetime.combine(day, datetime.time(9), datetime.UTC)
        body = "\n\n".join(article)
        message.set_content(f"Hello all,\n\n{body}\n\nRegards,\n{person}\n\n{quoted}")
        quoted = f"On {day:%d %B %Y}, {person} wrote:\n> " + body.replace("\n", "\n> ")
        uploads.append(Upload(f"{number}.eml", bytes(message)))
    return uploads


def french(articles: Sequence[Article]) -> list[Upload]:
    """French articles with as many sentences as these."""
    draw = random.Random(sum(len(article[0]) for article in articles))
    texts = ("\n\n".join(" ".join(map(draw.choice, _FRENCH)) for _ in each) for each in articles)
    return [Upload(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
