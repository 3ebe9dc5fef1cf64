"""What makes a summary read well, tested on invented stories."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum import Document
from casum.selection.coverage import Offer, cover, worth

SAMPLES = Path(__file__).parents[1] / "sample_topics"
LEAD = "A ferry sank in a storm off Cape Orrin on Monday."
SEARCH = "A salvage firm from Saltgate has begun to look for a boat that is lost at sea."


def summary(*texts, dated=False, **options):
    documents = [
        Document(f"{i}.txt", text, date=f"2024-03-{i + 1:02}" if dated else None)
        for i, text in enumerate(texts)
    ]
    return casum.summarize(documents, **options)


def without_its_context(sentence):
    """Whether `sentence` is printed when there is room, but the one before it is excluded."""
    context = "Gulls circled. Rain fell all night. Captain Joss Ardley faces a trial in the spring."
    result = summary(f"{LEAD} {context} {sentence}", epsilon=0, excluded=[1, 2, 3])
    return result.text == f"{LEAD}\n{sentence}"


@pytest.mark.parametrize(
    "sentence",
    [
        "He steered the boat towards the rocks.",
        "They were picked up by a trawler.",
        "It will last for three weeks.",
        "This surprised the harbour board.",
        "These charges carry a long prison term.",
        "However, divers found no damage to the hull.",
        "Another boat was lost in the same gale.",
        "All were wearing life jackets.",
        "The trial will be held in Saltgate.",
        "Ardley steered the boat towards the rocks.",
        '"Nobody in Saltgate saw the wave," he said.',
        '"Nobody in Saltgate saw the wave coming."',
        "Divers reached the wreck yesterday.",
        "We visited the harbour after the storm.",
        "Who will pay for the salvage?",
        "A view of the harbour at Saltgate before the storm.",
    ],
)
def test_a_sentence_that_points_at_nothing_is_left_out(sentence):
    assert not without_its_context(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Divers found no damage to the hull.",
        "The ferry was built in Saltgate.",
        "Mayor Petra Quill said she would open an inquiry.",
        "It is unclear whether anyone drowned.",
        "In her first statement, Petra Quill praised the lifeboat crew.",
        '"Nobody saw the wave," skipper Osric Hale said.',
    ],
)
def test_a_sentence_that_stands_alone_is_printed(sentence):
    assert without_its_context(sentence)


def test_a_pronoun_comes_straight_after_the_sentence_that_it_points_at():
    pair = "Captain Joss Ardley swam ashore at dawn.\nHe raised the alarm from a farmhouse."
    result = summary(f"{LEAD} {pair}", "Divers reached the wreck of a ferry off Cape Orrin.")
    assert pair in result.text


def test_a_name_is_given_in_full_before_the_surname_is_used():
    result = summary(
        f"{LEAD} Captain Joss Ardley swam ashore. Ardley blamed a faulty pump in the engine room.",
        "Divers reached a ferry wreck off Cape Orrin. Police questioned Joss Ardley on Friday.",
        dated=True,
    )
    assert "Ardley blamed" not in result.revise(excluded=[1]).text
    assert result.text.index("Joss Ardley") < result.text.index("Ardley blamed")


@pytest.mark.parametrize(("opens", "closes"), ['""', "“”", ("``", "''")])
def test_a_sentence_inside_a_quotation_is_never_printed(opens, closes):
    quotation = (
        f"{opens}The owners knew. The ferry was rotten from keel to mast. Nobody cared,{closes} "
        "skipper Osric Hale said."
    )
    assert summary(f"{LEAD} {quotation}").text == LEAD


def test_no_fact_is_given_twice():
    result = summary(LEAD, "Off Cape Orrin, a passenger ferry sank on Monday in a heavy storm.")
    assert len(result.summary) == 1
    assert result.analysis.facts.said_elsewhere(0) == [1]


def test_sharing_a_long_name_is_not_saying_the_same():
    result = summary(
        "The Halvern Deep Water Port Authority raised its fees.",
        "Thieves stole a crane from the Halvern Deep Water Port Authority.",
        "Fees were raised by the Port Authority.",
    )
    assert result.analysis.facts.said_elsewhere(0) == [2]


@pytest.mark.parametrize(
    ("earlier", "later", "about"),
    [
        (
            "At least 12 people were killed in the disaster.",
            "The death toll has risen to 90.",
            "deaths",
        ),
        ("The sinking killed twelve people.", "Officials now count 90 dead.", "deaths"),
        (
            "Rescuers said 12 people were missing.",
            "Some 90 people are still missing at sea.",
            "missing",
        ),
        (
            "Waves destroyed 12 homes on the quay.",
            "In all, 90 homes were destroyed by floods.",
            "homes destroyed",
        ),
    ],
)
def test_the_latest_figure_is_printed_and_the_disagreement_recorded(earlier, later, about):
    result = summary(f"{LEAD} {earlier}", f"Divers searched a wreck at sea. {later}", dated=True)
    assert "90" in result.text and "12" not in result.text and "twelve" not in result.text
    [disagreement] = result.disagreements
    assert (disagreement.about, disagreement.printed.text) == (about, "90")
    assert [figure.text for figure in disagreement.others] in (["12"], ["twelve"])


def test_undated_sources_that_disagree_give_one_figure():
    result = summary(f"{LEAD} At least 12 people died.", "Officials counted 90 dead by nightfall.")
    assert ("12" in result.text) != ("90" in result.text) and result.disagreements


@pytest.mark.parametrize(
    "other",
    [
        "Two firefighters were killed during the rescue.",
        "A collision killed 31 people in 1987.",
        "A landslide killed 5 people in Dorvash.",
        "About 200 people died when a ferry went down.",
    ],
)
def test_a_count_of_something_else_or_a_rounding_is_no_disagreement(other):
    result = summary(f"{LEAD} Officials counted 204 dead.", other, dated=True)
    assert "204" in result.text and not result.disagreements


def test_attribution_goes_only_where_another_source_says_the_same():
    said = "A lorry overturned on the Halvern ring road, police said."
    assert summary(said, "Shops in the town closed early.", words=8 + 2, pinned=[0]).text == said
    echo = "Traffic stopped for hours after a lorry overturned on the Halvern ring road."
    assert summary(said, echo, words=8).text == "A lorry overturned on the Halvern ring road."


def test_a_relative_day_is_dropped():
    assert summary("A ferry sank off Cape Orrin yesterday.").text == "A ferry sank off Cape Orrin."


def test_a_query_steers_attention_and_finds_a_fact_that_one_document_has():
    general = casum.summarize([SAMPLES / "haiti-earthquake"], words=60)
    focused = general.revise(query="What did the Inter-American Development Bank grant?")
    [answer] = [i for i, text in enumerate(general.topic.texts) if "Bank said" in text]
    assert "Development Bank" in focused.text and "Development Bank" not in general.text
    attention = (result.salience.attention[:, answer].sum() for result in (focused, general))
    assert next(attention) > 5 * next(attention)


def test_a_topics_query_file_is_used_unless_overridden():
    topic = SAMPLES / "air-france-flight-447"
    assert "black boxes" in casum.summarize([topic], words=60).text
    assert casum.summarize([topic], query="").settings.query == ""


def test_reviews_are_noticed_and_may_speak_in_the_first_person():
    result = summary(
        "I bought it in May. I love the quiet motor.",
        "My old one broke. I love the quiet motor too.",
        "We use ours daily. The lid is stiff.",
        words=6,
    )
    assert result.genre == "opinions" and "love the quiet motor" in result.text
    assert casum.summarize([SAMPLES / "london-bombings"]).genre == "news"


OFFERS = st.builds(
    Offer,
    sentence=st.integers(0, 4),
    words=st.integers(1, 9),
    concepts=st.frozensets(st.integers(0, 7), max_size=4),
    needs=st.frozensets(st.sampled_from("ab"), max_size=1),
    gives=st.frozensets(st.sampled_from("ab")),
)


@given(st.lists(OFFERS, min_size=1, max_size=8), st.integers(1, 25))
def test_the_coverage_ilp_matches_brute_force(offers, budget):
    weights = np.arange(1.0, 9)

    def is_allowed(chosen):
        sentences = [offer.sentence for offer in chosen]
        return (
            len(set(sentences)) == len(chosen)
            and not {0, 1} <= set(sentences)
            and sum(offer.words for offer in chosen) <= budget
            and all(
                any(need in other.gives for other in chosen if other is not offer)
                for offer in chosen
                for need in offer.needs
            )
        )

    subsets = (s for n in range(6) for s in itertools.combinations(offers, n))
    best = max(worth(subset, weights) for subset in subsets if is_allowed(subset))
    indices, in_time = cover(offers, weights, budget, 10, conflicts=[(0, 1)])
    chosen = [offers[i] for i in indices]
    assert in_time and is_allowed(chosen) and worth(chosen, weights) == best


@pytest.mark.parametrize(
    ("fact", "query", "wanted"),
    [
        (
            "Cholera broke out in Leogane.",
            "Was there cholera after the Haiti earthquake in the capital Port-au-Prince?",
            "Cholera",
        ),
        (
            "Marie Joseph runs a clinic. She said that vaccines were ruined.",
            "vaccines",
            "clinic.\nShe said",
        ),
        (
            "Marie Lafleur runs a clinic. Rain fell. Lafleur lost every vaccine.",
            "vaccines",
            "Marie Lafleur",
        ),
        ("A café in Pétionville collapsed.", "cafe", "café"),
        ("Aid workers opened a shelter (run by Rotary) for Haiti.", "Rotary", "Rotary"),
        ("Rain fell.", "How many people died?", "222,570"),
    ],
)
def test_a_query_finds_its_answer_with_the_context_that_it_needs(fact, query, wanted):
    note = Document("note", f"Aid has begun to reach the towns west of the capital. {fact}")
    assert (
        wanted in casum.summarize([SAMPLES / "haiti-earthquake", note], query=query, words=80).text
    )


def test_a_framing_word_is_an_answer_only_when_it_is_the_whole_query():
    note = Document("note", "Aid has begun to reach the towns. A baker proceeded to buy a hat.")
    query = (
        "Describe the casualties, the rescue, the evacuations, the arrests and how aid proceeded."
    )
    result = casum.summarize([SAMPLES / "haiti-earthquake", note], query=query, words=100)
    assert "baker" not in result.text
    assert "baker" in result.revise(query="Who proceeded?").text


def test_one_stray_word_of_a_broad_query_is_not_an_answer():
    stray = "A baker in a distant village bought a very large hat and two blankets for his aunt."
    note = Document("note", f"Aid has begun to reach the towns. {stray}")
    query = "Describe the casualties, the rescue, the evacuations, the arrests, aid and blankets."
    result = casum.summarize([SAMPLES / "haiti-earthquake", note], query=query, words=60)
    assert "baker" not in result.text
    assert "baker" in result.revise(query="blankets").text


def test_an_answer_that_cannot_be_printed_is_named():
    story = (
        f'{LEAD} "We sailed late. The pumps were broken. Nobody cared," skipper Osric Hale said.'
    )
    assert 'broken.\nNobody cared," skipper Osric Hale said.' in summary(story, query="pumps").text
    result = summary(story, query="pumps", words=11)
    assert "pumps" not in result.text and "inside a longer quotation" in result.notices[0]


def test_a_query_steers_the_paper_preset_too():
    options = {"preset": "paper", "epochs": 2, "hidden": 8, "words": 60}
    result = casum.summarize([SAMPLES / "haiti-earthquake"], query="missionaries", **options)
    assert "missionaries" in result.text


def test_the_only_lead_keeps_a_day_that_cannot_be_cut_and_a_notice_places_it():
    lead = "Lenton's rail workers will strike tomorrow over pay."
    result = summary(f"{lead} Buses will run as normal.", dated=True)
    assert result.text.startswith(lead) and "dated 2024-03-01" in result.notices[0]


def test_an_opening_whose_stale_toll_is_cut_goes_with_the_new_toll():
    result = summary(
        "A ferry capsized off Marovia, killing 12 people. Rescue boats searched the water.",
        "The death toll from the Marovia ferry rose to 31 on Saturday.",
        dated=True,
    )
    assert result.text.startswith("A ferry capsized off Marovia.") and "31" in result.text


def test_an_event_retold_in_other_words_is_given_once():
    result = summary(
        "A strong earthquake struck Ostrey shortly after dawn, according to seismologists.",
        "An earthquake struck the mountains of northern Ostrey and toppled several old churches.",
    )
    assert len(result.summary) == 1


def test_terse_reviews_need_no_subject():
    rows = ["Boils fast", "Boils fast but leaks", "Lid broke after a week", "Too loud", "Lid broke"]
    text = summary(*rows).text
    assert "Boils fast" in text and "Lid broke" in text


def test_in_a_review_it_stays_with_the_part_that_it_stands_for():
    reviews = ["I like my phone. The charger is bad. It caught fire.", "I find my screen dim."]
    assert "caught fire" not in summary(*reviews, excluded=[1]).text


def test_a_live_story_keeps_its_opening_and_its_last_toll():
    opening = "A ferry capsized off Marovia, killing 12 people."
    text = summary(
        f"{opening} Boats searched all night. The death toll rose to 31 on Saturday."
    ).text
    assert text.startswith("A ferry capsized off Marovia.") and "31" in text


def test_a_bulletin_in_capitals_is_made_of_sentences():
    toll = "THE DEATH TOLL FROM THE MAROVIA FERRY ROSE TO 31 ON SATURDAY."
    assert toll in summary(f"{toll} RESCUE BOATS RETURNED TO PORT.").text


def over_time(first, later, day, **options):
    documents = [Document("a", first, date="2024-03-04"), Document("b", later, date=day)]
    return casum.summarize(documents, epsilon=0, **options)


@pytest.mark.parametrize(
    ("when", "day", "printed"),
    [
        ("last week", "2024-03-05", True),
        ("last week", "2024-03-20", False),
        ("this weekend", "2024-03-20", False),
        ("eleven days ago", "2024-03-20", False),
        ("over the past two days", "2024-03-20", False),
        ("last month", "2024-03-20", True),
        ("last month", "2024-05-20", False),
        ("on this day in 1990", "2024-03-04", False),
        ("in the last week of April", "2024-05-20", True),
    ],
)
def test_a_relative_time_is_printed_only_if_all_sources_mean_the_same_by_it(when, day, printed):
    assert (
        when in over_time(LEAD, f"{SEARCH} Divers reached a wreck {when}.", day).text
    ) == printed


@pytest.mark.parametrize("day", ["2024-03-05", "2024-05-20"])
def test_a_later_events_details_are_not_printed_as_the_first_ones(day):
    first = "A huge quake destroyed much of Ostrey."
    later = "Rain fell on Ostrey. Another quake shook Saltgate at noon. The quake caused no damage."
    assert "no damage" not in over_time(first, later, day, excluded=[2]).text
    assert over_time(first, later, day).text.endswith("noon.\nThe quake caused no damage.")


def test_a_story_opens_with_its_toll_rather_than_a_side_issue():
    toll = "Floods have killed 120 people in Ostrey."
    side = "Ostrey's flood victims may delay their tax returns."
    assert summary(side, toll).text.startswith(toll)


def test_a_review_that_trails_off_is_a_fragment():
    result = summary("I love the quiet motor but...", "My old one broke. I like the long cord.")
    assert "but" not in result.text


@pytest.mark.parametrize(("day", "sentences"), [("2024-03-04", 1), (None, 1), ("2024-04-20", 2)])
def test_two_reports_of_one_day_do_not_both_open_with_the_same_news(day, sentences):
    first = "A volcano off Ostrey has created a large new island, geologists announced."
    later = "An eruption near Ostrey created a new island that waves could soon wash away entirely."
    assert len(over_time(first, later, day).summary) == sentences


def test_a_figure_retold_in_other_words_is_given_once():
    result = summary(
        f"{LEAD} Divers located a wreck 65 kilometres northwest of Saltgate harbour at dawn.",
        "Rain fell. Sonar crews spotted debris drifting 65 kilometres northwest of Saltgate.",
    )
    assert result.text.count("65") == 1


def test_a_surname_with_an_inner_capital_needs_its_full_name_too():
    result = summary(f"{LEAD} Karen McComb owns a tug. McComb steered a rescue boat.", excluded=[1])
    assert "McComb" not in result.text
