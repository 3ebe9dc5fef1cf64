"""Figures in developing stories. The stories are invented, and the verdicts model-labelled."""

import pytest
from stages import analyse

import casum
from casum import Document

GAS = "A gas explosion destroyed an apartment block in Lenton on Monday, killing 12 people."
BOMB = "A bomb exploded at a market in Lenton on Monday, killing 45 people."
QUAKE = "An earthquake struck Lenton on Monday, killing 45 people."
FIRE = "A wildfire swept through the hills above Lenton on Monday."
FERRY = "A ferry sank off Marovia on Friday."
RIOT = "Riots broke out in Lenton on Saturday."
LATER = "Work went on in Lenton on Wednesday."


def documents(*texts, days=(1, 3, 5)):
    return [
        Document(f"{i}.txt", text, date=day and f"2024-01-{day:02}")
        for i, (text, day) in enumerate(zip(texts, days, strict=False))
    ]


def verdict(*texts, **options):
    """The numbers that are outdated, and whether any two sources are said to disagree."""
    figures = analyse(documents(*texts, **options)).facts.figures
    topic = figures.topic
    counts = [count for index in range(len(topic.texts)) for count in figures.mentions(index)]
    outdated = [
        topic.texts[c.sentence][slice(*c.quantity.span)] for c in counts if figures.updates(c)
    ]
    disputed = any(map(figures.differing, counts))
    return outdated, disputed


@pytest.mark.parametrize(
    "later",
    [
        "The death toll from the gas explosion in Lenton rose to 31 Wednesday.",
        "The death toll from the Lenton gas explosion has risen from 12 to 31.",
        "The death toll in the Lenton gas explosion climbed to 31, including four children.",
        "The gas explosion in Lenton killed 31 residents, officials said.",
        "At least 31 residents died in the Lenton gas explosion.",
        "Thirty-one people are now known to have died in the Lenton gas explosion.",
        "Rescuers have recovered 31 bodies after the gas explosion in Lenton.",
        "At least 31 people have been killed and another 40 injured by the blast.",
        "The death toll from the explosion stands at 31 following a night of digging.",
        "The death toll rose to 31 after rescuers in Oakfield found more bodies.",
        "The blast left 31 dead and 40 injured.",
        "The disaster claimed 58 lives, including nine children.",
        "THE DEATH TOLL ROSE TO 31 ON WEDNESDAY.",
        "The death toll from the gas explosion that tore through a crowded apartment block on the "
        "edge of Lenton as families slept continues to rise, passing 31.",
        "The death toll, as of Friday, is estimated to be 31.",
        "The explosion brought down the block, killing all 31 residents.",
        "The explosion killed approximately 31 people.",
        "The initial explosion killed 31 people.",
        "Some 31 people were killed when the blast tore through three separate floors.",
    ],
)
def test_a_later_toll_replaces_the_first_however_it_is_worded(later):
    assert verdict(GAS, later) == (["12"], True)


DEVELOPING = [
    (f"{FERRY} It killed 12 people.", "The 31 people on board the boat are presumed dead.", "12"),
    (GAS, "Two more bodies were found on Tuesday, bringing the death toll to 14.", "12"),
    (GAS, "The death toll from a gas blast in northern Marovia rose to 31 on Tuesday.", "12"),
    (GAS, "The number of people killed in the explosion has reached 31.", "12"),
    (GAS, "Officials in Oakfield said 31 people had died.", "12"),
    (GAS, "The blast, the worst since 1976, killed 31 people.", "12"),
    (GAS, "The death toll from Monday's building collapse now stands at 31.", "12"),
    (GAS, "Authorities raised the death toll to 31 late Tuesday.", "12"),
    (GAS, "The explosion on Jan. 1, 2024 killed 31 people.", "12"),
    (GAS, "A man died in hospital on Tuesday, raising the number of dead to 13.", "12"),
    (BOMB, "Police lowered the death toll to 38, saying some victims were counted twice.", "45"),
    (BOMB, "A bomb exploded at a market in Lenton on Monday, killing 38 people.", "45"),
    (BOMB, "The coroner said 38 people died in the bombing, not the 45 first reported.", "45"),
    (GAS, "Twenty-four people, including three children, were killed in the accident.", "12"),
    ("A bus crashed on Sunday, killing 18.", "The crash killed 24 of the 50 on board.", "18"),
    (BOMB, "Police said 15 people were killed, revising an earlier toll of 45.", "45"),
    (f"{FIRE} Some 200 homes were without power.", "Now 550 homes are without power.", "200"),
    (BOMB, "Officials now say 38 people died.", "45"),
    (BOMB, "The toll was initially put at forty-five but revised to twelve.", "45"),
    (BOMB, "At first 45 people were reported dead, but police revised the figure to 12.", "45"),
    ("A mine blast killed 20 miners on Monday.", "The mine's death toll rose to 21.", "20"),
    ("A bomb killed nine soldiers on Monday.", "The toll from the bombing rose to 14.", "nine"),
    ("A train derailed on Monday, injuring 40.", "Some 75 people were hurt in the crash.", "40"),
    (f"{FERRY} Forty people were injured.", "The number of injured rose to 75 Sunday.", "Forty"),
    (f"{FERRY} Forty people are missing.", "Nine passengers remain unaccounted for.", "Forty"),
    (f"{FERRY} Forty people are missing.", "The number of people missing fell to six.", "Forty"),
    (f"{FIRE} About 500 people were evacuated.", "Police evacuated 2,000 residents.", "500"),
    (f"{FIRE} It forced 500 people to flee.", "Some 2,000 people have been evacuated.", "500"),
    (f"{FIRE} It destroyed 30 homes.", "At least 85 houses have been destroyed.", "30"),
    (f"{FIRE} It destroyed 30 homes.", "The number of homes destroyed rose to 85.", "30"),
    (f"{FIRE} The fire has burned 2,000 acres.", "The blaze grew to 9,500 acres.", "2,000"),
    (f"{FIRE} It has burned 2,000 acres.", "Crews fought the 9,500-acre fire.", "2,000"),
    (f"{RIOT} Police arrested 25 people.", "Police have made 140 arrests.", "25"),
    (f"{RIOT} Police detained 25 protesters.", "The number of arrests climbed to 140.", "25"),
    (
        f"{FIRE} Damage was estimated at $20 million.",
        "The fire caused $75 million in damage, insurers said.",
        "$20 million",
    ),
    (
        "The new Lenton bridge will cost $40 million, the council said.",
        "The cost of the Lenton bridge has risen to $65 million.",
        "$40 million",
    ),
    (
        "A magnitude 6.8 earthquake struck Lenton on Monday.",
        "Seismologists revised the quake's magnitude to 7.1.",
        "6.8",
    ),
    (
        "A 7.1-magnitude earthquake struck Lenton on Monday.",
        "Lenton began to clear up after the magnitude-6.8 quake.",
        "7.1",
    ),
    (
        "Health officials have confirmed 40 cases of measles in Lenton.",
        "Health officials have confirmed 95 cases of measles in Lenton since May.",
        "40",
    ),
]


# The words for what is counted are too unlike, or the place is named differently.
NOT_MATCHED = (
    "northern Marovia",
    "revising an",
    "unaccounted",
    "to flee",
    "9,500-acre",
    "detained",
)


def expecting(case):
    missed = any(words in " ".join(case) for words in NOT_MATCHED)
    return pytest.param(*case, marks=[pytest.mark.xfail(strict=True)] * missed)


@pytest.mark.parametrize(("earlier", "later", "stale"), list(map(expecting, DEVELOPING)))
def test_a_later_figure_replaces_an_earlier_one(earlier, later, stale):
    assert verdict(earlier, later) == ([stale], True)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (BOMB, "Police raided a house on Wednesday. Two people were killed in the raid."),
        (BOMB, f"{LATER} Two people died during a search of the suspect's flat."),
        (BOMB, f"{LATER} Two firefighters were killed."),
        (BOMB, f"{LATER} Four Brazilian soldiers died in the blast."),
        (BOMB, f"{LATER} Among the dead were six children."),
        (BOMB, f"{LATER} Three more people died on Tuesday."),
        (BOMB, f"{LATER} Thirty people died at the scene of the blast."),
        (BOMB, f"{LATER} A second bomb killed three people."),
        (BOMB, f"{LATER} A bombing in Dorvash killed 80 people."),
        (BOMB, f"{LATER} The war has killed 9,000 people."),
        (BOMB, "A fire at a factory killed 80 people on Tuesday."),
        (QUAKE, f"{LATER} The region's 1976 earthquake killed 3,000 people."),
        (QUAKE, f"{LATER} It was the worst quake since 1976, when 3,000 people died."),
        (QUAKE, f"{LATER} Ten years ago, a quake killed 3,000 people."),
        (BOMB, f"{LATER} Last week, 60 people died in a bombing on the same road."),
        (QUAKE, f"{LATER} Three people died when the quake brought down a wall."),
        ("A magnitude 8.8 quake hit Lenton.", "A magnitude 5.6 quake shook Lenton on Wednesday."),
        (BOMB, f"{LATER} More than 6,000 people have been killed since the president fled."),
        (QUAKE, f"{LATER} An aftershock killed three people."),
        (QUAKE, f"{LATER} Officials fear the death toll could rise to 500."),
        (QUAKE, f"{LATER} Earthquakes kill 900 people a year."),
        (QUAKE, "The quake killed 45 people. Three people died when a wall gave way."),
        (QUAKE, f"{LATER} The toll on the coast road rose to 60 cents."),
        ("A quake killed 204 people on Monday.", "About 200 people died in the quake."),
        ("A quake killed 52 people on Monday.", "More than 50 people died in the quake."),
        (
            "Floods hit Lenton and Dorvash on Monday. They killed 20 people in Lenton.",
            f"{LATER} The floods killed 35 people in Dorvash.",
        ),
        (
            "A magnitude 6.8 earthquake struck Lenton on Monday.",
            "A magnitude 5.1 aftershock shook Lenton on Tuesday.",
        ),
        (f"{FIRE} It destroyed 30 homes.", "The fire damaged 85 homes."),
        ("The bridge will cost $40 million.", "The cost of the stadium rose to $65 million."),
    ],
)
def test_another_event_a_part_history_or_a_rounding_is_no_disagreement(earlier, later):
    assert verdict(earlier, later) == ([], False)


@pytest.mark.parametrize("days", [(1, 1), (None, None), (1, None)])
@pytest.mark.parametrize(
    ("stale", "current", "number"),
    [
        (GAS, "The death toll from the Lenton blast rose to 31 on Monday night.", "12"),
        (GAS, "The death toll in Lenton climbed to 31 from 12.", "12"),
        (BOMB, "Police revised the death toll to 38.", "45"),
        ("The toll from a bomb rose to 45.", "The death toll was revised down to 38.", "45"),
        ("The toll from a bomb rose to 45.", "The death toll has risen to 60.", "45"),
    ],
)
def test_wording_decides_where_dates_do_not(stale, current, number, days):
    assert verdict(stale, current, days=days) == ([number], True)
    assert verdict(current, stale, days=days) == ([number], True)
    assert verdict(f"{stale} {current}", days=days) == ([number], True)


def test_nothing_is_outdated_where_neither_dates_nor_wording_decide():
    assert verdict(GAS, "The blast killed 31 people.", days=(None, None)) == ([], True)
    assert verdict(BOMB, "The death toll rose to 31.", days=(None, None)) == ([], True)


def test_a_detail_is_not_outdated_by_its_own_documents_toll():
    report = "The toll from a quake rose to 31. Three people died when a wall gave way."
    assert verdict(report) == ([], False)


def test_each_toll_of_a_sentence_is_compared():
    earlier = "A blast killed 12 people and injured 25 in Lenton on Monday."
    assert verdict(earlier, "The blast left 31 dead and 40 injured.") == (["12", "25"], True)
    later = "The death toll rose to 31 and the number of injured to 40."
    assert verdict(earlier, later) == (["12", "25"], True)


def test_a_summary_gives_the_last_of_three_tolls():
    last = "The Lenton gas explosion claimed 58 lives, including nine children."
    result = casum.summarize(documents(GAS, "The death toll rose to 31 Wednesday.", last))
    assert "58" in result.text and "31" not in result.text and "12" not in result.text
    [disagreement] = result.disagreements
    assert [figure.text for figure in disagreement.others] == ["31", "12"]
