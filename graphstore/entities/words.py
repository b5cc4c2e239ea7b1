"""The English words that show where a name starts and what kind of thing bears it."""

from graphstore.text.english import word_classes, word_set

HONORIFICS = word_set("mr mrs ms miss messrs sir dame lord lady dr sheik sheikh madame")
"""Titles that say nothing of a person's role."""
FEMALE_HONORIFICS = word_set("mrs ms miss dame lady madame")
SHORT_TITLES = {
    short: full
    for short, _, full in (
        pair.partition(":")
        for pair in """prof:professor rev:reverend gen:general lt:lieutenant col:colonel maj:major capt:captain
        cmdr:commander adm:admiral sgt:sergeant cpl:corporal sen:senator rep:representative gov:governor
        supt:superintendent insp:inspector det:detective pvt:private pfc:private spc:specialist brig:brigadier
        cllr:councillor spec:specialist atty:attorney""".split()
    )
}
TITLES = word_set(
    """president minister chancellor premier secretary undersecretary governor mayor senator representative chairman
    chairwoman chair director commissioner chief officer spokesman spokeswoman spokesperson judge justice magistrate
    ambassador professor captain inspector sheriff attorney prosecutor solicitor counsel leader manager coach pope
    superintendent commander general admiral colonel lieutenant sergeant corporal detective constable marshal king queen
    prince princess emperor sultan cardinal archbishop bishop reverend rabbi imam ayatollah mullah father speaker
    congressman congresswoman councilman councilwoman councillor assemblyman administrator executive ceo cfo editor
    treasurer coroner agent adviser advisor envoy deputy principal secretary-general director-general president-elect
    vice-president vice-premier vice-chairman vice-admiral vice-minister vice-governor mp clerk founder
    analyst specialist juror
    lawyer legislator lawmaker officers senators councillors cllrs judges detectives"""
).union(HONORIFICS, SHORT_TITLES)
TITLE_MODIFIERS = word_set(
    """prime vice deputy chief foreign defense defence finance interior home health justice district assistant acting
    former senior executive managing financial operating crown majority minority state federal circuit superior supreme
    court police fire security national treasury press trade transport transportation information energy economic
    environment environmental agriculture education labor labour commerce special independent first staff major lead
    county city associate presiding the medical then late regional provincial"""
)
PEOPLE = (TITLES - HONORIFICS - {"agent", "leader", "principal", "general", "justice"}) | word_set(
    """lawyer barrister defendant plaintiff witness victim suspect student teacher scientist researcher economist
    engineer doctor physician surgeon nurse author writer journalist reporter actor actress singer filmmaker artist
    wife husband mother son daughter brother sister widow friend girlfriend boyfriend aide official diplomat
    businessman businesswoman man woman immigrant soldier pilot activist historian lawmaker politician
    dictator"""
)
PARTICLES = word_set("van von de der den del della di da dos du la le bin ibn ben al el abu ter")
GENERATIONS = word_set("jr sr ii iii iv")
COMPANY_FORMS = word_set(
    "inc corp corporation co cos company ltd limited plc llc llp lp ag sa nv gmbh spa ab asa pty incorporated"
)
BODIES = COMPANY_FORMS | word_set(
    """academy administration agency airlines airways alliance army assembly association authority bank board bureau
    cabinet center centers centre church club coalition college commission committee congress corps council court
    department exchange federation force forces foundation front fund government group guard holdings hospital
    industries institute institutes institution journal laboratories laboratory league ministry movement museum navy
    network news office organisation organization parliament partners party police press school senate service services
    society systems technologies times tribunal trust union university fleet nations motors embassy panel assn bhd"""
)
"""Words that make a name an organisation's."""
LANDMARKS = word_set(
    """airport avenue bay beach boulevard bridge canal city coast county creek desert district forest gulf harbor
    harbour highway island islands isle kingdom lake mountain mountains ocean park peninsula prefecture province
    region republic river road sea square strait street township valley viaduct village lane ranch
    prison castle temple stadium tower"""
)
THINGS = word_set(
    """act amendment bill law code treaty accord agreement convention protocol constitution prize award awards cup
    games olympics war day eve festival revolution flight index report plan program programme project syndrome disease
    championship championships bowl bowls resolution proposal"""
)
BEFORE_THINGS = word_set("hurricane typhoon cyclone storm tropical operation project uss hms")
BEFORE_PLACES = word_set("mount mt lake fort cape port")
JOINED_BY_OF = (BODIES - COMPANY_FORMS - {"times", "news", "press", "police", "group"}) | word_set(
    "chamber house republic states kingdom gulf sea bay isle strait district tigers friends"
)
JOINED_BY_AND = word_set(
    """food securities health science space aeronautics oceanic alcohol tobacco immigration fish trade industry
    control prevention drug exchange human technology commerce savings loan research development ways safety
    cooperation security arts gas electric telephone telegraph wildlife parks naturalization
    game education law medicine economic"""
)
"""Words that "and" joins inside the name of a body, where it would otherwise join two names."""
KIND_OF_NOUN = word_classes(
    person=" ".join(PEOPLE),
    organisation="""company firm maker manufacturer drugmaker group agency organisation organization bank insurer
    airline retailer subsidiary conglomerate party newspaper broadcaster regulator charity union thrift brokerage""",
    place="city town village capital province island county suburb port country republic resort prison",
    other="""drug painkiller medicine medication pill vaccine inhibitor reliever submarine sub ship vessel tanker ferry
    spacecraft probe rocket satellite shuttle film movie book novel album song software processor chip virus storm
    hurricane typhoon missile product program currency""",
)
NOT_NAMES = word_set(
    """i god internet web tv dna aids hiv ceo cfo mp ok christmas easter thanksgiving gmt utc bst cet cctv euro usd
    est edt pst a.m. p.m. no.
    democrat democrats republican republicans muslim muslims jew jews christian christians islam english
    british french dutch danish swiss swedish spanish finnish polish irish scottish welsh greek thai soviet arab
    western cypriot filipino afghan czech flemish sikh sikhs hindu hindus sunni sunnis shiite shiites catholic
    catholics protestant protestants buddhist buddhists jewish islamic kurd kurds kurdish"""
)
SAME_NAMES = word_classes(
    **{
        "united states": "us usa america united_states_of_america",
        "united kingdom": "uk britain great_britain",
        "united nations": "un",
        "european union": "eu",
        "soviet union": "ussr",
        "netherlands": "holland",
        "washington": "washington_dc",
        "los angeles": "la",
        "new york": "ny",
        "federal reserve": "fed federal_reserve_board",
        "senate": "us_senate united_states_senate",
        "congress": "us_congress united_states_congress",
    }
)
"""Usual forms of a name that no rule derives from it. An underscore stands for a space."""
STATES = {
    short: full.replace("_", " ")
    for short, _, full in (
        pair.partition(":")
        for pair in """Ala.:alabama Ariz.:arizona Ark.:arkansas Calif.:california Colo.:colorado Conn.:connecticut
        Del.:delaware Fla.:florida Ga.:georgia Ill.:illinois Ind.:indiana Kan.:kansas Ky.:kentucky La.:louisiana
        Md.:maryland Mass.:massachusetts Mich.:michigan Minn.:minnesota Mo.:missouri Mont.:montana Neb.:nebraska
        Nev.:nevada N.H.:new_hampshire N.J.:new_jersey N.M.:new_mexico N.C.:north_carolina N.D.:north_dakota
        Okla.:oklahoma Ore.:oregon Pa.:pennsylvania R.I.:rhode_island S.C.:south_carolina S.D.:south_dakota
        Tenn.:tennessee Vt.:vermont Va.:virginia W.Va.:west_virginia Wis.:wisconsin Wyo.:wyoming""".split()
    )
}
NICKNAMES = word_classes(
    william="bill billy",
    robert="bob bobby",
    richard="dick rick",
    james="jim jimmy",
    joseph="joe",
    michael="mike",
    thomas="tom tommy",
    anthony="tony",
    theodore="ted",
    edward="eddie ned",
    charles="chuck charlie",
    david="dave",
    steven="steve",
    elizabeth="liz betty beth",
    margaret="maggie peggy",
    katherine="kate kathy",
    lawrence="larry",
    andrew="andy",
    nicholas="nick",
    gerald="jerry",
    rudolph="rudy",
)
"""Short given names that are not simply the start of the long one."""
OF_EVERY_STATE = word_set("court ministry embassy police government parliament army navy force department office bank")
"""Many states have a body of such a name, so a "Foreign Ministry" in one report need not be that of another."""
KIN = word_set("wife husband mother father son daughter brother sister widow girlfriend boyfriend uncle aunt cousin")
OFFICES = word_set("president king queen pope minister chancellor governor senator mayor")
"""Those who hold these are often named by title and surname alone, and their relatives in full."""
