"""These are the parts of an interaction that the ledger reads. Discord sends much more."""

from typing import Annotated

from pydantic import ConfigDict, Field

from sixone_events.values import MAX_NAME, Frozen
from sixone_functions.formats.spacing import one_line

PING, PRESS, TYPING = 1, 3, 4  # Discord's other types are a command and a form's answer.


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


class Interaction(InteractionPart):
    type: int
    id: Annotated[str, Field(max_length=100)] = ""
    application_id: str = ""
    token: str = ""
    guild_id: str | None = None
    member: Member | None = None
    data: InteractionData | None = None
    message: InteractionPart | None = None

    @property
    def is_on_a_message(self) -> bool:
        return self.type == PRESS or self.message is not None

    @property
    def target(self) -> str:
        """Return `/NAME` for a command, or a button's id. A form has the id of whatever asked for it."""
        data = self.data or InteractionData()
        return data.custom_id or f"/{data.name}"

    @property
    def focused(self) -> str | None:
        return next((option.name for option in (self.data or InteractionData()).options if option.focused), None)

    @property
    def given(self) -> dict[str, str]:
        """Return the options or the form's fields that are not blank. Several choices come one to a line."""
        data = self.data or InteractionData()
        inputs = [field.component for field in data.components]
        given = {option.name: str(option.value) for option in data.options}
        given |= {each.custom_id: "\n".join(each.values) or each.value for each in inputs}
        return {name: text.strip() for name, text in given.items() if text.strip()}
