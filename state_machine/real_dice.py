"""The faces of real dice, from the numbers that a player reads off them."""

from state_machine import reasons
from state_machine.commands import Faces
from state_machine.messages import require
from state_machine.state import PendingRoll

_PERCENTILE = 100


def faces_meant(roll: PendingRoll, command: Faces) -> list[int]:
    require(command.fate == roll.is_fate, reasons.SignsNeeded() if roll.is_fate else reasons.NumbersNeeded())
    faces = command.faces
    if roll.sides == _PERCENTILE and faces[:2] == [0, 0] and len(faces) == 3:
        faces = faces[1:]  # The tens die shows a double zero.
    if roll.sides == _PERCENTILE and len(faces) == 2 * roll.count:
        pairs = list(zip(faces[::2], faces[1::2], strict=True))
        if all((tens < 10 or tens % 10 == 0) and units < 10 for tens, units in pairs):
            faces = [(tens * 10 if tens < 10 else tens % _PERCENTILE) + units for tens, units in pairs]
    elif roll.sides == 20 and len(faces) < roll.count:
        # "Twenty, three" is heard as twenty-three.
        faces = [one for face in faces for one in ((20, face - 20) if 20 < face < 30 else (face,))]
    require(len(faces) == roll.count, reasons.WrongFaceCount(heard=len(faces), count=roll.count))
    # Ten-sided dice print a 0 for their highest face.
    faces = [roll.sides if face == 0 and roll.sides in (10, _PERCENTILE) else face for face in faces]
    for face in faces:
        require(1 <= face <= roll.sides, reasons.WrongFace(face=face, sides=roll.sides))
    return faces
