"""Lists of English words that several rules share."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def word_classes(**classes: str) -> dict[str, str]:
    """Each word, with the name of the class that lists it."""
    return {word: name for name, words in classes.items() for word in words.split()}


FUNCTION_WORDS = word_set(
    """a about above after against all also am among an and any are as at be because been before being between both
    but by can could did do does done during each either else for from had has have he her his how i if in including
    into is it its many may me might more most much must my no nor not of on or other others our over s shall she
    should so some such t than that the their them then there these they this those through to under up upon us very
    was we were what when where whether which while who whom whose why will with within without would you your toward
    towards across along around per since until versus via vs
    的 了 和 与 及 或 是 在 有 对 吗 呢 请 关于 什么 哪些 如何 怎样 怎么 为什么 以及"""
)
"""The words that say nothing of a topic, with their Chinese counterparts."""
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
