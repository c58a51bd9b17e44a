from dataclasses import dataclass


@dataclass(slots=True)
class Name:
    value: str
