"""These are the parts of an interaction that the ledger reads. Discord sends much more."""

import json
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from sixone_events.values import MAX_NAME, Frozen
from sixone_functions.formats.spacing import one_line

PING, PRESS, TYPING, FILLED = 1, 3, 4, 5  # Discord's other type is a command.
ANSWER = "answer"  # The id of a question's button has this, the command's first interaction, an option and its value.
_IN_A_GROUP = 1, 2  # An option of these types is really the next word of the command's name.


class InteractionPart(Frozen):
    model_config = ConfigDict(extra="ignore")


class User(InteractionPart):
    id: str
    username: str = ""
    global_name: str | None = None


class Member(InteractionPart):
    user: User
    nick: str | None = None
    roles: list[str] = Field(default=[])

    @property
    def name(self) -> str:
        return one_line(self.nick or self.user.global_name or self.user.username)[:MAX_NAME] or "a member"


class GivenOption(InteractionPart):
    name: str
    value: str | int = ""
    focused: bool = False
    type: int = 3
    options: list["GivenOption"] = Field(default=[])


class FormInput(InteractionPart):
    custom_id: str
    value: str = ""
    values: list[str] = Field(default=[])


class FormField(InteractionPart):
    component: FormInput


class InteractionData(InteractionPart):
    name: str = ""
    options: list[GivenOption] = Field(default=[])
    custom_id: str = ""
    components: list[FormField] = Field(default=[])


class Footer(InteractionPart):
    text: str = ""


class Embed(InteractionPart):
    footer: Footer = Footer()


class Message(InteractionPart):
    id: str = ""
    flags: int = 0
    embeds: list[Embed] = Field(default=[])


class Channel(InteractionPart):
    parent_id: str | None = None


class Interaction(InteractionPart):
    type: int
    id: Annotated[str, Field(max_length=100)] = ""
    application_id: str = ""
    token: str = ""
    guild_id: str | None = None
    channel_id: str | None = None
    channel: Channel | None = None
    member: Member | None = None
    data: InteractionData | None = None
    message: Message | None = None

    @property
    def is_on_a_message(self) -> bool:
        return self.type == PRESS or self.message is not None

    @property
    def answers_a_question(self) -> bool:
        return self._data.custom_id.startswith(f"{ANSWER} ")

    @property
    def focused(self) -> str | None:
        return next((option.name for option in self._typed()[1] if option.focused), None)

    def asking(self) -> "Asking":
        if self.answers_a_question:
            _, origin, option, value = self._data.custom_id.split(" ", 3)
            command, given = _read_small_print(self.message)
            return Asking(command, given | {option: value}, origin)
        name, options = self._typed()
        given = {option.name: str(option.value) for option in options}
        for field in self._data.components:
            given[field.component.custom_id] = "\n".join(field.component.values) or field.component.value
        given = {name: text.strip() for name, text in given.items() if text.strip()}
        return Asking(self._data.custom_id or f"/{name}", given, self.id)

    @property
    def _data(self) -> InteractionData:
        return self.data or InteractionData()

    def _typed(self) -> tuple[str, list[GivenOption]]:
        name, options = self._data.name, self._data.options
        while options and options[0].type in _IN_A_GROUP:
            name, options = f"{name} {options[0].name}", options[0].options
        return name, options


class Asking(NamedTuple):
    command: str  # This is `/NAME`, or a button's id. A form has the id of whatever asked for it.
    given: dict[str, str]  # These are the options or the form's fields that are not blank, a choice to a line.
    origin: str  # This interaction began it, however many questions have been answered since.


def small_print(command: str, given: Mapping[str, str]) -> str:
    return "\n".join([command, *(f"{name}: {json.dumps(text, ensure_ascii=False)}" for name, text in given.items())])


def _read_small_print(message: Message | None) -> tuple[str, dict[str, str]]:
    if not (message and message.embeds):
        return "", {}
    command, *lines = message.embeds[0].footer.text.split("\n")
    return command, {name: json.loads(text) for name, _, text in (line.partition(": ") for line in lines)}
