"""Lists of English words that several rules share."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def word_classes(**classes: str) -> dict[str, str]:
    """Each word, with the name of the class that lists it."""
    return {word: name for name, words in classes.items() for word in words.split()}


EVENTS = word_classes(
    earthquake="earthquake quake temblor tremor aftershock",
    tsunami="tsunami",
    storm="storm hurricane typhoon cyclone tornado twister thunderstorm blizzard snowstorm",
    flood="flood flooding floodwater downpour monsoon",
    landslide="landslide mudslide avalanche snowslide rockslide",
    eruption="eruption erupt volcano",
    fire="fire blaze wildfire bushfire inferno",
    explosion="explosion blast explode bomb bombing bomber detonate",
    crash="crash collision collide wreck derail derailment",
    sinking="sinking sink capsize shipwreck",
    collapse="collapse",
    shooting="shooting gunman massacre rampage shootout",
    fighting="fighting clash battle gunbattle riot rioting offensive airstrike war",
    stampede="stampede",
    outbreak="outbreak epidemic pandemic",
    spill="spill leak",
    outage="outage blackout",
)
"""The words for each kind of incident."""
SUDDEN = word_set("earthquake tsunami landslide fire explosion crash sinking collapse shooting fighting stampede")
"""The kinds that have one day and one place, so that another day means another incident."""
INCIDENTS = word_set("accident disaster tragedy incident attack catastrophe")
"""Words that stand for an incident of any kind."""
VEHICLES = word_set("plane aircraft jet airliner flight helicopter ship ferry boat vessel tanker train bus")
SPEECH = word_set(
    """say tell report announce add confirm state claim estimate warn note declare insist acknowledge admit
    believe think suggest indicate quote write"""
)
