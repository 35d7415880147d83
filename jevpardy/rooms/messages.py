"""What a browser may say on a room's socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

LONGEST_RESPONSE = 200


class Message(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class Start(Message):
    type: Literal["start"]


class AboutSquare(Message):
    """Bound to its clue, so that one sent late cannot land on the next."""

    square: int


class Pick(AboutSquare):
    type: Literal["pick"]


class Buzz(AboutSquare):
    type: Literal["buzz"]
    heat: int
    reaction: float


class Answer(AboutSquare):
    type: Literal["answer"]
    response: str = Field(max_length=LONGEST_RESPONSE, pattern=r"^[^\x00-\x1f]*$")


class Pass(AboutSquare):
    type: Literal["pass"]


class Next(AboutSquare):
    type: Literal["next"]


Action = Start | Pick | Buzz | Answer | Pass | Next
ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="type")])
