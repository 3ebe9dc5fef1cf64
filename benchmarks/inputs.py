"""Topics of a given size, built from a folder of real ones without repeating a sentence."""

import datetime
import html
import itertools
import random
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from casum import Document, InputError, pipeline

Article = list[str]
"""Its sentences."""
FIRST_DAY = datetime.date(2024, 1, 1)


def english_news(root: Path) -> tuple[list[Path], list[Article]]:
    """The topics in `root` that are English news, and their articles."""
    seen: set[str] = set()
    folders, articles = [], []
    for folder in sorted(path for path in root.iterdir() if path.is_dir()):
        topic = pipeline.analysed(pipeline.gather([folder], {})).topic
        if (topic.language.code, topic.genre.name) != ("en", "news"):
            continue
        folders.append(folder)
        numbered = zip(topic.sentences, topic.texts, strict=True)
        for _, group in itertools.groupby(numbered, lambda pair: pair[0].document):
            fresh = [text for _, text in group if text not in seen and text[-1] in '."”']
            seen.update(fresh)
            articles += [list(dict.fromkeys(fresh))] if fresh else []
    if not articles:
        raise InputError(f"{root} holds no topic of English news. Give a folder of topic folders.")
    return folders, articles


def articles_of(real: Sequence[Article], sentences: int, skip: int = 0) -> list[Article]:
    """The real articles from the `skip`th on, and recombined ones once those run out."""
    skip %= len(real)
    chosen = []
    for article in itertools.chain(real[skip:], real[:skip], _recombined(real)):
        chosen.append(article[:sentences])
        if (sentences := sentences - len(article)) <= 0:
            break
    return chosen


def as_documents(articles: Sequence[Article]) -> list[Document]:
    """One a day, going round the year again if there are more."""
    return [
        Document(f"{i}.txt", "\n\n".join(each), date=str(FIRST_DAY + datetime.timedelta(i % 365)))
        for i, each in enumerate(articles)
    ]


def as_html(sentences: Sequence[str]) -> bytes:
    menu = "".join(f'<li><a href="/{i}">Section {i}</a></li>' for i in range(60))
    body = "".join(f"<p>{html.escape(sentence)}</p>" for sentence in sentences)
    page = f"<title>News</title><nav><ul>{menu}</ul></nav><div><h1>News</h1>{body}</div>"
    return f'<!doctype html><html><meta charset="utf-8">{page}</html>'.encode()


def as_pdf(sentences: Sequence[str]) -> bytes:
    """Pages of 50 lines. It has no cross-reference table, which readers rebuild."""
    lines = textwrap.wrap(" ".join(sentences), 95)
    pages = [lines[start : start + 50] for start in range(0, len(lines), 50)]
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        shown = "".join(f"<{line.encode('cp1252', 'replace').hex()}>'" for line in page)
        stream = f"BT/F 10 Tf 14 TL 60 760 Td{shown} ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<{font}>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{i} 0 obj\n{each}\nendobj\n" for i, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()


def _recombined(real: Sequence[Article]) -> Iterator[Article]:
    """Articles whose sentences each join the first half of one to the second half of another."""
    seen = {sentence for article in real for sentence in article}
    words = [sentence.split() for sentence in sorted(seen)]
    draw = random.Random(0)
    while True:
        article: Article = []
        while len(article) < 25:
            head, tail = draw.sample(words, 2)
            cut, resume = draw.randint(1, len(head)), draw.randrange(len(tail))
            sentence = " ".join(word.strip('"“”') for word in head[:cut] + tail[resume:])
            if sentence not in seen and cut < len(head) and sentence[0].isupper():
                seen.add(sentence)
                article.append(sentence)
        yield article
