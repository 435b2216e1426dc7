"""The Committee's table file, in and out."""

from typing import Any

from assistant.files.table_file import Fields, suggestion
from assistant.games import seating
from state_machine.clock import LONGEST_HOURGLASS
from state_machine.committee import answers, characters, ideas, interview
from state_machine.committee.corrections import LONGEST_ACCLAIM_TABLE, MOST_RATING
from state_machine.committee.reasons.set_up import AttributeNeedsADie, NoHighestAttribute, TooFewDice, TooManyDice
from state_machine.committee.state import ALLOWED, ATTRIBUTES, RESOURCES, TRAITS, Explorer, Tale
from state_machine.messages import Reason
from state_machine.roster import name_key

_TEXTS = ("concept", "background", "desire")
_RATING = range(MOST_RATING + 1)
_DICE_PROBLEMS: dict[type[Reason], str] = {
    AttributeNeedsADie: "{attribute} needs at least one die",
    TooManyDice: "the attributes come to {total} dice and must come to 11; take {extra} away",
    TooFewDice: "the attributes come to {total} dice and must come to 11; add {missing}",
    NoHighestAttribute: "the highest attributes are tied; move a die so that one is above the rest",
}


def read(fields: Fields) -> Tale:
    fields.only(*seating.TABLE_KEYS, "era", "site", "secret", "nemesis", "route", "scenes", "evenings", "hazards")
    tale = Tale()
    seating.read_agreements(fields, tale)
    _read_settings(fields.table("settings"), tale)
    _read_expedition(fields, tale)
    keys = (*_TEXTS, *TRAITS, "descriptors", "opposition", "hourglass")
    tables = []
    for seat, name, table in seating.player_tables(fields, tale, *keys):
        tale.players.append(_read_explorer(table, tale, seat, name))
        tables.append(table)
    for player, table in zip(tale.players, tables, strict=True):
        if name := table.text("opposition"):
            others = [other for other in tale.players if other is not player]
            named = [other.id for other in others if name_key(other.name) == name_key(name)]
            if not named:
                table.fail(f"opposition must be another player{suggestion(name, [o.name for o in others])}")
            player.opposition = named[0]
    tale.step = "introductions" if tale.players else "names"
    return tale


def _read_settings(fields: Fields, tale: Tale) -> None:
    seating.read_settings(fields, tale.settings, ALLOWED, "resources", "acclaim_for_dice")
    points = fields.items("acclaim_for_dice", LONGEST_ACCLAIM_TABLE)
    tale.settings.acclaim_for_dice = [fields.as_number(one, "acclaim_for_dice", range(1000)) for one in points]
    resources = fields.table("resources")
    resources.only(*ATTRIBUTES)
    for attribute in filter(resources.__contains__, ATTRIBUTES):
        pair = [resources.as_number(one, attribute, _RATING) for one in resources.items(attribute)]
        if len(pair) != len(RESOURCES):
            resources.fail(f"{attribute} needs two numbers, for Gear and Associations, such as [3, 1]")
        tale.settings.resources[attribute] = pair


def _read_expedition(fields: Fields, tale: Tale) -> None:
    expedition = tale.expedition
    route, scenes = fields.texts("route"), fields.number("scenes", 0, range(1, 5))
    too_long = len(route) > interview.ROUTE_LENGTH["one"][1] or scenes > interview.SCENES_EACH["one"][1]
    if str(fields.raw("evenings")).strip() == "1":
        evenings = "one"
    else:
        evenings = fields.choice("evenings", "several" if too_long else "one", interview.ROUTE_LENGTH)
    span = "one evening" if evenings == "one" else "several evenings"
    fewest, most = interview.ROUTE_LENGTH[evenings]
    if route and not fewest <= len(route) <= most:
        fields.fail(f"a tale of {span} needs a route of {fewest} to {most} locations, not {len(route)}")
    expedition.evenings, expedition.route = evenings, route or [""] * fewest
    fewest, most = interview.SCENES_EACH[evenings]
    if scenes and not fewest <= scenes <= most:
        fields.fail(f"a tale of {span} needs scenes to be from {fewest} to {most}, not {scenes}")
    expedition.scenes = scenes or fewest
    expedition.era = fields.choice("era", expedition.era, ("Victorian", "1930s"))
    expedition.site = fields.text("site")
    expedition.ideas = fields.texts("hazards", ideas.MOST_IDEAS)
    answers.name_element(tale, "secret", fields.text("secret"))
    if nemesis := fields.text("nemesis"):
        answers.name_element(tale, "nemesis", nemesis)


def _read_explorer(table: Fields, tale: Tale, seat: int, name: str) -> Explorer:
    player = characters.deal(tale, seat, name)
    seating.read_player(table, player)
    for key in _TEXTS:
        setattr(player, key, table.text(key))
    if any(attribute in table for attribute in ATTRIBUTES):
        if missing := [attribute for attribute in ATTRIBUTES if attribute not in table]:
            table.fail(f"{missing[0]} is missing; give all four attributes, adding up to 11, or none")
        dice = {attribute: table.number(attribute, 0, _RATING) for attribute in ATTRIBUTES}
        if problem := characters.problem_with(dice):
            table.fail(_DICE_PROBLEMS[type(problem)].format(**problem.as_told().facts))
        characters.give_attributes(tale, player, dice)
    player.own_resources = any(resource in table for resource in RESOURCES)
    player.ratings |= {one: table.number(one, player.ratings[one], _RATING) for one in RESOURCES}
    descriptors = table.table("descriptors")
    descriptors.only(*TRAITS)
    player.descriptors = {trait: descriptors.text(trait) for trait in TRAITS if descriptors.text(trait)}
    if "hourglass" in table:
        player.hourglass = table.number("hourglass", 0, range(LONGEST_HOURGLASS + 1))
    return player


def write(tale: Tale) -> dict[str, Any]:
    expedition = tale.expedition
    given = {element.key: element.name for element in tale.elements if element.creator is None}
    return seating.written(
        {"era": expedition.era, "evenings": expedition.evenings, "site": expedition.site}
        | given
        | {
            "route": expedition.route if any(expedition.route) else [],
            "scenes": expedition.scenes,
            "hazards": expedition.ideas,
            "settings": seating.changed_settings(tale),
            "players": [_written_explorer(tale, player) for player in tale.members()],
        }
    )


def _written_explorer(tale: Tale, player: Explorer) -> dict[str, Any]:
    # Attributes raised in play no longer make a legal starting character, so those are left to the default.
    attributes = {name: player.ratings[name] for name in ATTRIBUTES}
    opponents = [other.name for other in tale.members() if other.id == player.opposition]
    return seating.written(
        {key: getattr(player, key) for key in (*seating.PLAYER_KEYS, *_TEXTS, "hourglass")}
        | ({} if characters.problem_with(attributes) else attributes)
        | {name: player.ratings[name] for name in RESOURCES if player.own_resources}
        | {"opposition": "".join(opponents), "descriptors": player.descriptors}
    )
